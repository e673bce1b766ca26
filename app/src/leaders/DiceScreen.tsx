import { Dices } from 'lucide-preact';
import { useAsk } from '../campaign/ask';
import type { Amount, Chance, Name } from '../campaign/values';
import { Action } from '../ui/Action';
import { Histogram } from '../ui/bars';
import { Badge, Card, Empty, Loaded, Screen } from '../ui/layout';
import { NameLink } from '../ui/Prose';
import { Table } from '../ui/Table';
import { count, figure } from '../ui/words';

interface Die {
  sides: number;
  table: boolean;
}

interface Statistics {
  dice: (Die & { rolls: number; p: Chance | null; verdict: string })[];
  faces: (Die & { face: number; count: number; expected: Amount })[];
  luck: { name: Name; table: boolean; dice: number; luck: Amount; verdict: string }[];
}

export function DiceScreen() {
  const asked = useAsk<Statistics>('dice-stats');
  return (
    <Screen title="Have the dice been fair?" actions={<Action command="roll" Icon={Dices} />}>
      <Loaded asked={asked}>
        {({ dice, faces, luck }) =>
          dice.length === 0 ? (
            <Card>
              <Empty>No dice have been rolled yet. Each one will be counted here.</Empty>
            </Card>
          ) : (
            <>
              <p class="lead">
                Each bar is how often a face came up. The line is what fair dice would give on
                average. Voided rolls are counted, and sealed ones are not.
              </p>
              <div class="tiles wide">
                {dice.map(({ sides, table, rolls, p, verdict }) => (
                  <Card
                    key={`${sides} ${table}`}
                    title={
                      <>
                        d{sides} {table && <Badge>real dice</Badge>}
                      </>
                    }
                    aside={<small>{count(rolls, 'roll')}</small>}
                  >
                    <Histogram
                      title={`${verdict}${p ? ` Fair dice would be this uneven ${p.text} of the time.` : ''}`}
                      bars={faces
                        .filter((row) => row.sides === sides && row.table === table)
                        .map((row) => ({
                          label: `${row.face}${sides > 20 ? '+' : ''}`,
                          value: row.count,
                          text: figure(row.count),
                          expected: row.expected.hundredths / 100,
                        }))}
                    />
                  </Card>
                ))}
              </div>
              {luck.length > 0 && (
                <Card title="Who has been lucky">
                  <Table
                    rows={luck}
                    page={20}
                    columns={[
                      {
                        label: 'Whose',
                        cell: ({ name, table }) => (
                          <>
                            <NameLink of={name} /> {table && <Badge>real dice</Badge>}
                          </>
                        ),
                      },
                      { label: 'Dice', look: 'number', cell: (row) => figure(row.dice) },
                      { label: 'Luck', look: 'number', cell: (row) => row.luck.text },
                      { label: 'Verdict', cell: ({ verdict }) => verdict },
                    ]}
                  />
                </Card>
              )}
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}
