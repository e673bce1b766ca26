import { useAsk } from '../campaign/ask';
import type { Day, EntryLink, Name } from '../campaign/values';
import { href } from '../shell/address';
import { Missing } from '../subjects/SubjectScreen';
import { Action } from '../ui/Action';
import { Card, Facts, Screen } from '../ui/layout';
import { NameLink } from '../ui/Prose';
import { capital, count } from '../ui/words';

interface Service {
  name: string;
  army: Name;
  level: number;
  joined: Day;
  months_trained: number;
  battles: Name[];
  kills: number;
  fate: string;
  left: Day | null;
  entry: EntryLink | null;
}

export function SoldierScreen({ army, number }: { army: number; number: number }) {
  const asked = useAsk<Service>('status', { NAME: { id: army }, '--soldier': number });
  const soldier = asked.data;
  if (!soldier) return <Missing asked={asked} />;
  const ARMY = soldier.army.text;
  const actions = !soldier.left && (
    <>
      <Action command="train" with={{ ARMY, '--soldiers': `${number}` }}>
        Train
      </Action>
      <Action command="group command" with={{ ARMY, '--soldier': `${number}` }}>
        Promote
      </Action>
      <Action command="soldier name" with={{ ARMY, NUMBER: `${number}` }}>
        Rename
      </Action>
      <Action command="soldier dismiss" with={{ ARMY, NUMBERS: `${number}` }}>
        Dismiss
      </Action>
    </>
  );
  return (
    <Screen
      title={soldier.name}
      over={
        <>
          Soldier {number} of <NameLink of={soldier.army} />
        </>
      }
      actions={actions}
    >
      <Card>
        <Facts
          large
          of={{
            Level: soldier.level,
            Kills: soldier.kills,
            Trained: count(soldier.months_trained, 'month'),
            Now: soldier.left ? 'Gone' : 'Serving',
          }}
        />
      </Card>
      <Card title="Service">
        <ol class="service">
          <li>Joined on {soldier.joined.text}.</li>
          {soldier.battles.map((battle, place) => (
            <li key={place}>
              Fought at <NameLink of={battle} />.
            </li>
          ))}
          {soldier.entry && (
            <li>
              <a href={href(`/entry/${soldier.entry.entry}`)}>{capital(soldier.fate)}</a>, on{' '}
              {soldier.left?.text}.
            </li>
          )}
        </ol>
      </Card>
    </Screen>
  );
}
