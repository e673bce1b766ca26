import { Plus, Store } from 'lucide-preact';
import { isReferee } from '../campaign/identity';
import { href } from '../shell/address';
import type { Subject } from '../subjects/subject';
import { Action, mayDo } from '../ui/Action';
import { Badge, Card, Empty } from '../ui/layout';
import { ItemLink } from '../ui/Prose';
import { usePaged } from '../ui/Table';
import { figure } from '../ui/words';

/** With `own`, it is the reader's to use. A referee can use anyone's. */
export function Inventory({ of, own = false }: { of: Subject; own?: boolean }) {
  const { name: holder, items, items_worth: worth } = of;
  const haul = of.kind === 'game session';
  const theirs = own || isReferee();
  const [drawn, more] = usePaged(items, 20);
  const aside = theirs && (
    <>
      {!haul && mayDo('item buy') && (
        <a class="live button small" href={href('/items', { for: holder })}>
          <Store aria-hidden />
          Shop
        </a>
      )}
      <Action command="item add" with={{ '--to': holder }} Icon={Plus} look="small" orAsk>
        Add
      </Action>
    </>
  );
  return (
    <Card title={haul ? 'The haul' : 'Inventory'} aside={aside}>
      {items.length === 0 && (
        <Empty>
          {haul ? 'No treasure is waiting to be sold or handed out.' : 'There is nothing in it.'}
        </Empty>
      )}
      <ul class="settings">
        {drawn.map(({ name, count, value, truly }) => {
          const which = { ITEM: name.text };
          return (
            <li key={name.text}>
              <div>
                <ItemLink of={name} /> {count > 1 && <Badge>× {figure(count)}</Badge>}
                <small class="under">
                  {[value && `Worth ${value.text}${count > 1 ? ' each' : ''}`, truly]
                    .filter(Boolean)
                    .join('. ')}
                </small>
              </div>
              {(theirs || haul) && (
                <div class="buttons small">
                  {!haul && (
                    <Action command="item use" with={{ ...which, HOLDER: holder }}>
                      Use
                    </Action>
                  )}
                  <Action
                    command="item give"
                    with={{ ...which, FROM: holder, ask: theirs ? undefined : true }}
                  >
                    {theirs ? 'Give' : 'Claim'}
                  </Action>
                  <Action command="item sell" with={{ ...which, HOLDER: holder }} orAsk>
                    Sell
                  </Action>
                </div>
              )}
            </li>
          );
        })}
      </ul>
      {more}
      {worth.hundredths > 0 && <small>It is worth {worth.text} in all.</small>}
    </Card>
  );
}
