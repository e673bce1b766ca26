import { Coins, Dices, Feather, Gem, Swords } from 'lucide-preact';
import type { Amount, Day, Entry, EntryLink, Name } from '../campaign/values';
import { Entries } from '../chronicle/Entries';
import { Inventory } from '../items/Inventory';
import { Holdings, Manage } from '../subjects/cards';
import { linkTo } from '../subjects/screens';
import type { Subject } from '../subjects/subject';
import { Action, mayDo } from '../ui/Action';
import { Badge, Card, Columns, Facts, Screen, Stack } from '../ui/layout';
import { Markdown } from '../ui/Markdown';
import { CloseForm, type Shares, SharesTable } from './forms';

interface Session extends Subject, Shares {
  opened: Day;
  ended: boolean;
  days: number;
  referee: string;
  played: string;
  place: Name | null;
  xp: Amount;
  loot: Amount;
  story: Entry[];
  report: string;
  closed_in: EntryLink | null;
}

export function SessionScreen({ of }: { of: Session }) {
  const { name, ended } = of;
  const actions = (
    <>
      {!ended && (
        <Action command="roll" Icon={Dices}>
          Roll
        </Action>
      )}
      <Action command="note" with={{ '--about': name }} Icon={Feather}>
        {ended ? 'Write a report' : 'Note'}
      </Action>
      <Action command="award" with={{ NAME: [name] }} Icon={Coins}>
        Add loot or XP
      </Action>
      <Action command="item add" with={{ '--to': name }} Icon={Gem}>
        Add treasure
      </Action>
      {!ended && <Action command="battle start" Icon={Swords} />}
    </>
  );
  return (
    <Screen
      title={name}
      over={<>Game session {!ended && <Badge look="good">under way</Badge>}</>}
      actions={actions}
    >
      <Card>
        <Facts
          of={{
            Opened: of.opened.text,
            [ended ? 'Days' : 'Days so far']: of.days,
            Place: linkTo(of.place),
            'Run by': of.referee,
            Played: of.played,
          }}
        />
      </Card>
      <Columns even>
        <Stack>
          <Card
            title={ended ? 'What each took home' : 'Who came, and their parts so far'}
            aside={
              of.closed_in ? (
                <Action command="amend" with={{ ENTRY: of.closed_in.text }} look="small">
                  Correct
                </Action>
              ) : (
                <>
                  <Action command="session join" with={{ SESSION: name }} look="small">
                    Someone joins
                  </Action>
                  <Action command="session leave" with={{ SESSION: name }} look="small">
                    Someone leaves
                  </Action>
                </>
              )
            }
          >
            <SharesTable {...of} />
          </Card>
          <Inventory of={of} />
          {!ended && mayDo('session close') && (
            <Card title="Close the game" look="live narrow">
              <CloseForm words="session close" given={{ SESSION: name }} />
            </Card>
          )}
          <Holdings of={of} />
        </Stack>
        <Stack>
          {of.report && (
            <Card title="The report">
              <div class="written">
                <Markdown text={of.report} />
              </div>
            </Card>
          )}
          <Card title={ended ? 'What happened' : 'So far'}>
            <Entries of={of.story} page={30} empty="Nothing has happened yet." />
          </Card>
          <Manage of={of} />
        </Stack>
      </Columns>
    </Screen>
  );
}
