import { Coins } from 'lucide-preact';
import { isReferee } from '../campaign/identity';
import { useGlance, useOwn } from '../campaign/overview';
import type { Debt } from '../subjects/subject';
import { Action } from '../ui/Action';
import { Card, Empty } from '../ui/layout';
import { NameLink } from '../ui/Prose';
import { usePaged } from '../ui/Table';

export function Debts({ of }: { of: Debt[] }) {
  const own = useOwn();
  const characters = useGlance().data?.characters ?? [];
  const payable = ({ name, amount, tally }: Debt) => {
    const purse = tally === 'money' && characters.find((one) => one.name.id === name.id)?.money;
    return Math.min(amount.hundredths, purse ? purse.hundredths : Infinity) / 100;
  };
  const [drawn, more] = usePaged(of, 20);
  return (
    <Card title="Debts">
      {of.length === 0 && <Empty>Nobody owes anything.</Empty>}
      <ul class="settings">
        {drawn.map(({ name, amount, to, tally }, place) => (
          <li key={place}>
            <p>
              <NameLink of={name} /> owes <strong class="bad">{amount.text}</strong>
              {to && (
                <>
                  {' '}
                  to <NameLink of={to} />
                </>
              )}
            </p>
            {(isReferee() || own?.some(({ value }) => value === name.text)) && (
              <Action
                command="repay"
                with={{
                  NAME: name.text,
                  AMOUNT: String(payable({ name, amount, to, tally }) || ''),
                  owes: amount.text,
                  '--to': to?.text,
                  '--tally': tally,
                }}
                Icon={Coins}
                look="small"
              >
                Repay
              </Action>
            )}
          </li>
        ))}
      </ul>
      {more}
    </Card>
  );
}
