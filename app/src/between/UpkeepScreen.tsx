// Upkeep, debts and what falls due.
import { AlarmClock, Plus } from 'lucide-preact';
import { useAsk } from '../campaign/ask';
import { type DueRow, useOwn } from '../campaign/overview';
import type { Amount, Day, Name } from '../campaign/values';
import { Due } from '../home/cards';
import { Manage, Notes, Records } from '../subjects/cards';
import { linkTo } from '../subjects/screens';
import type { Debt, Subject } from '../subjects/subject';
import { Action } from '../ui/Action';
import { Badge, Card, Columns, Empty, Facts, Loaded, Screen, Stack } from '../ui/layout';
import { NameLink, NameLinks } from '../ui/Prose';
import { Table } from '../ui/Table';
import { capital } from '../ui/words';
import { Debts } from './Debts';

interface AllUpkeep {
  upkeep: { name: Name; terms: string; every: string; next: Day }[];
  debts: Debt[];
}

export const useDue = () => useAsk<{ due: DueRow[] }>('due', { '--all': true });

export function AllUpkeepScreen() {
  const asked = useAsk<AllUpkeep>('upkeep', { '--all': true });
  const due = useDue().data;
  useOwn(); // The debts need it, so it comes in the same round trip.
  const actions = (
    <>
      <Action command="upkeep add" Icon={Plus} look="primary" />
      <Action command="remind" Icon={AlarmClock} />
      <Action command="downtime" orAsk />
    </>
  );
  return (
    <Screen title="Upkeep and debts" actions={actions}>
      <Loaded asked={asked}>
        {({ upkeep, debts }) => (
          <Columns even>
            <Stack>
              <Card title="Upkeep">
                {upkeep.length === 0 ? (
                  <Empty>
                    No upkeep is running. Rent, wages and income are paid by themselves as time
                    moves on.
                  </Empty>
                ) : (
                  <Table
                    rows={upkeep}
                    columns={[
                      {
                        label: 'Upkeep',
                        cell: ({ name, terms, every }) => (
                          <>
                            <NameLink of={name} />
                            <small class="under">
                              {terms}, {every}
                            </small>
                          </>
                        ),
                      },
                      { label: 'Next due', cell: ({ next }) => next.text },
                    ]}
                  />
                )}
              </Card>
              <Debts of={debts} />
            </Stack>
            {due && <Due of={due} page={15} />}
          </Columns>
        )}
      </Loaded>
    </Screen>
  );
}

interface Upkeep extends Subject {
  amount: Amount;
  per_head: Name | null;
  every: string;
  period: number;
  unit: string;
  from: Name[];
  to: Name | null;
  next: Day | null;
  ended: boolean;
}

export function UpkeepScreen({ of }: { of: Upkeep }) {
  const { name, ended, from } = of;
  const terms = {
    NAME: name,
    period: of.period,
    unit: of.unit,
    '--amount': String(of.amount.hundredths / 100),
    '--from': from.map(({ text }) => text),
    '--to': of.to?.text,
  };
  const actions = (
    <>
      <Action command="upkeep set" with={terms}>
        {ended ? 'Begin it again' : 'Change it'}
      </Action>
      {!ended && (
        <Action command="upkeep end" with={{ NAME: name }}>
          End it
        </Action>
      )}
    </>
  );
  return (
    <Screen
      title={name}
      over={
        <>
          {from.length > 0 ? 'Upkeep' : 'Income'} {ended && <Badge>ended</Badge>}
        </>
      }
      actions={actions}
    >
      <Card>
        <Facts large of={{ [capital(of.every)]: of.amount.text, 'Next due': of.next?.text }} />
        <Facts
          of={{
            'For each soldier of': linkTo(of.per_head),
            'From each of': from.length > 0 && <NameLinks of={from} />,
            To: linkTo(of.to),
          }}
        />
      </Card>
      <Columns>
        <Records of={of} />
        <Stack>
          <Notes of={of} />
          <Manage of={of} />
        </Stack>
      </Columns>
    </Screen>
  );
}
