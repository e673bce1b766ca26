import { FIRST_BATTLES, FIRST_ROWS } from '../campaign/pages';
import { Flag, Swords, Users } from 'lucide-preact';
import { useAsk } from '../campaign/ask';
import type { Day, EntryLink } from '../campaign/values';
import { href, query, refine } from '../shell/address';
import { Holdings, Manage, Notes, Records, Trend } from '../subjects/cards';
import { linkTo } from '../subjects/screens';
import { Inventory } from '../items/Inventory';
import { Action, mayDo } from '../ui/Action';
import {
  Card,
  Columns,
  Empty,
  Facts,
  Loaded,
  Screen,
  ShowAll,
  Stack,
  Tabs,
  showsAll,
  tabIn,
} from '../ui/layout';
import { NameLink } from '../ui/Prose';
import { Table } from '../ui/Table';
import { capital, count, figure, numbersIn } from '../ui/words';
import type { Army } from './army';
import { Ranks, Soldiers } from './Roster';

interface Fallen {
  number: number | null;
  name: string;
  level: number;
  kills: number;
  left: Day;
  entry: EntryLink;
  fate: string;
}

function TheFallen({ of }: { of: Army }) {
  const asked = useAsk<{ fallen: Fallen[] }>('status', {
    NAME: { id: of.id },
    '--fallen': true,
    '--all': showsAll(),
  });
  return (
    <Loaded asked={asked}>
      {({ fallen }) =>
        fallen.length === 0 ? (
          <Empty>Nobody has died or gone.</Empty>
        ) : (
          <>
            <Table
              rows={showsAll() ? fallen : fallen.slice(0, FIRST_ROWS)}
              columns={[
                {
                  label: 'Soldier',
                  cell: ({ number, name }) =>
                    number ? <a href={href(`/s/${of.id}/soldier/${number}`)}>{name}</a> : name,
                },
                {
                  label: 'Fate',
                  cell: ({ fate, left, entry }) => (
                    <>
                      <a href={href(`/entry/${entry.entry}`)}>{capital(fate)}</a>
                      <small class="under">{left.text}</small>
                    </>
                  ),
                },
                { label: 'Level', look: 'number minor', cell: ({ level }) => level },
                { label: 'Kills', look: 'number', cell: ({ kills }) => kills },
              ]}
            />
            {!showsAll() && of.dead + of.departed > FIRST_ROWS && (
              <ShowAll>Show all of them</ShowAll>
            )}
          </>
        )
      }
    </Loaded>
  );
}

function Roster({ of }: { of: Army }) {
  const chosen = query.value.get('chosen') ?? '';
  const numbers = numbersIn(chosen);
  const onChoose = mayDo('train') ? (ranges: string) => refine({ chosen: ranges }) : undefined;
  const these = { ARMY: of.name, '--soldiers': chosen };
  return (
    <>
      {onChoose && <p class="lead live">Choose soldiers to train, group or promote.</p>}
      <Ranks army={of} chosen={chosen} onChoose={onChoose} />
      <Soldiers
        army={of}
        chosen={chosen}
        onChoose={onChoose}
        all={showsAll()}
        more={<ShowAll>Show every soldier</ShowAll>}
      />
      {onChoose && numbers.length > 0 && (
        <div class="chosen buttons small">
          <strong>{figure(numbers.length)} chosen</strong>
          <Action command="train" with={these} look="primary">
            Train
          </Action>
          <Action command="group form" with={these}>
            Group
          </Action>
          {numbers.length === 1 && (
            <Action command="group command" with={{ ARMY: of.name, '--soldier': chosen }}>
              Promote
            </Action>
          )}
          <Action command="soldier dismiss" with={{ ARMY: of.name, NUMBERS: chosen }}>
            Dismiss
          </Action>
          <button class="quiet" onClick={() => onChoose('')}>
            Choose none
          </button>
        </div>
      )}
    </>
  );
}

export function ArmyScreen({ of }: { of: Army }) {
  const army = { ARMY: of.name };
  const tabs = { roster: 'Roster', fallen: `Fallen and gone (${figure(of.dead + of.departed)})` };
  const battles = showsAll() ? of.battles : of.battles.slice(0, FIRST_BATTLES);
  const actions = of.doing !== 'disbanded' && (
    <>
      <Action command="battle start" with={{ '--army': [of.name] }} Icon={Swords} />
      <Action command="march" with={army} Icon={Flag} />
      <Action command="train" with={army}>
        Train
      </Action>
      {of.rerolls > 0 && (
        <Action command="recruit" with={army} Icon={Users}>
          Recruit ({count(of.rerolls, 'roll')})
        </Action>
      )}
    </>
  );
  return (
    <Screen title={of.name} over="Army" actions={actions}>
      <Card>
        <Facts
          large
          of={{
            Soldiers: figure(of.size),
            Morale: of.morale,
            'When led': of.morale_led,
            Kills: of.kills.text,
            Victories: of.victories.text,
          }}
        />
        <Facts
          of={{
            Now: capital(of.doing),
            'Its date': of.date.text,
            General: linkTo(of.general),
            Stronghold: linkTo(of.stronghold),
          }}
        />
      </Card>
      <Columns>
        <Stack>
          <Trend title="Strength over time" of={of} />
          <Card>
            <h2 class="unseen">Soldiers</h2>
            <Tabs tabs={tabs} label="Soldiers" />
            {tabIn(tabs) === 'roster' ? <Roster of={of} /> : <TheFallen of={of} />}
          </Card>
          <Records of={of} />
        </Stack>
        <Stack>
          {of.courses.length > 0 && (
            <Card
              title="In training"
              aside={
                <Action command="train" with={{ ...army, '--cancel': true }} look="small">
                  Stop it
                </Action>
              }
            >
              {of.courses.map(({ entry, trainees, target, due, ends }) => (
                <p key={entry.entry}>
                  {count(trainees, 'soldier')}, {target ? `to level ${target}` : 'a level each'}.{' '}
                  <small class="under">
                    The next month falls due on {due.text}, and it ends on {ends.text}.
                  </small>
                </p>
              ))}
            </Card>
          )}
          <Card title="Battles">
            {battles.length === 0 ? (
              <Empty>It has not fought yet.</Empty>
            ) : (
              <Table
                rows={battles}
                columns={[
                  { label: 'Battle', cell: ({ name }) => <NameLink of={name} /> },
                  { label: 'Date', cell: ({ date }) => date.text },
                ]}
              />
            )}
            {!showsAll() && battles.length === FIRST_BATTLES && (
              <ShowAll>Show any earlier ones</ShowAll>
            )}
          </Card>
          <Holdings of={of} />
          {of.items.length > 0 && <Inventory of={of} />}
          <Notes of={of} />
          <Manage of={of}>
            <Action command="group command" with={army}>
              Appoint a commander
            </Action>
            <Action command="army experience" with={army} />
            <Action command="army transfer" with={army}>
              Hand it on
            </Action>
            <Action command="army disband" with={army}>
              Disband it
            </Action>
          </Manage>
        </Stack>
      </Columns>
    </Screen>
  );
}
