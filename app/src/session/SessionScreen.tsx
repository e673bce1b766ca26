import { Coins, Dices, Feather, Swords } from 'lucide-preact';
import type { Amount, Day, Entry, Name } from '../campaign/values';
import { Entries } from '../chronicle/Entries';
import { Holdings, Manage } from '../subjects/cards';
import { linkTo } from '../subjects/screens';
import type { Subject } from '../subjects/subject';
import { Action, mayDo } from '../ui/Action';
import { Badge, Card, Columns, Facts, Screen, Stack } from '../ui/layout';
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
          <Card title={ended ? 'What each took home' : 'Who came, and their parts so far'}>
            <SharesTable {...of} />
          </Card>
          {!ended && mayDo('session close') && (
            <Card title="Close the game" look="live narrow">
              <CloseForm words="session close" given={{ SESSION: name }} />
            </Card>
          )}
          <Holdings of={of} />
        </Stack>
        <Stack>
          <Card title={ended ? 'The report' : 'So far'}>
            <Entries of={of.story} page={30} empty="Nothing has happened yet." />
          </Card>
          <Manage of={of} />
        </Stack>
      </Columns>
    </Screen>
  );
}
