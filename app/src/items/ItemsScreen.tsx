// The shop, who has what, and every kind of item.
import { Plus } from 'lucide-preact';
import { useAsk } from '../campaign/ask';
import { query, refine } from '../shell/address';
import { Action } from '../ui/Action';
import { Card, Empty, Loaded, Screen, Tabs, tabIn } from '../ui/layout';
import { ItemLink, NameLink } from '../ui/Prose';
import { Table } from '../ui/Table';
import { figure, folded } from '../ui/words';
import type { Catalogue, Inventories } from './items';

const TABS = { shop: 'The shop', held: 'Who has what', kinds: 'Every item' };

function Kinds({ command, search }: { command: 'shop' | 'items'; search: string }) {
  const buyer = query.value.get('for') ?? undefined;
  const none = {
    shop: 'The shop is empty. A referee stocks it by giving an item a price.',
    items: 'There are no items yet. A referee adds them, or imports a spreadsheet.',
  };
  return (
    <Loaded asked={useAsk<Catalogue>(command, { '--search': search || undefined })}>
      {({ items, more }) => (
        <>
          {items.length === 0 && (
            <Empty>{search ? 'No item has that in its name.' : none[command]}</Empty>
          )}
          <ul class="settings">
            {items.map(({ name, price, value, text, truly }) => (
              <li key={name.text}>
                <div>
                  <ItemLink of={name} />
                  <small class="under">{[truly, text].filter(Boolean).join('. ')}</small>
                </div>
                <div class="buttons">
                  {price ? (
                    <strong>{price.text}</strong>
                  ) : (
                    value && <small>Worth {value.text}</small>
                  )}
                  {price && (
                    <Action
                      command="item buy"
                      with={{ ITEM: name.text, HOLDER: buyer }}
                      look="small"
                    >
                      Buy
                    </Action>
                  )}
                </div>
              </li>
            ))}
          </ul>
          {more && <small>There are more. Type part of a name to find them.</small>}
        </>
      )}
    </Loaded>
  );
}

function Held({ search }: { search: string }) {
  return (
    <Loaded asked={useAsk<Inventories>('inventory', { '--all': true })}>
      {({ items }) => {
        const rows = items.filter(({ name, holder }) =>
          folded(`${name.text} ${holder.text}`).includes(folded(search)),
        );
        return rows.length === 0 ? (
          <Empty>
            {search ? 'Nobody holds an item with that in its name.' : 'Nobody holds any item.'}
          </Empty>
        ) : (
          <Table
            rows={rows}
            columns={[
              { label: 'Item', cell: ({ name }) => <ItemLink of={name} /> },
              { label: 'Holder', cell: ({ holder }) => <NameLink of={holder} /> },
              { label: 'Count', look: 'number', cell: ({ count }) => figure(count) },
              { label: 'Each', look: 'number minor', cell: ({ value }) => value?.text },
            ]}
          />
        );
      }}
    </Loaded>
  );
}

export function ItemsScreen() {
  const tab = tabIn(TABS);
  const search = query.value.get('search') ?? '';
  return (
    <Screen
      title="Items"
      actions={
        <Action command="item add" with={tab === 'shop' ? { stocking: true } : {}} Icon={Plus}>
          {tab === 'shop' ? 'Stock the shop' : 'Add an item'}
        </Action>
      }
    >
      <Tabs tabs={TABS} label="Lists" />
      <Card>
        <input
          type="search"
          aria-label="Find an item"
          placeholder="Find an item"
          value={search}
          onInput={({ currentTarget }) => refine({ search: currentTarget.value })}
        />
        {tab === 'held' ? (
          <Held search={search} />
        ) : (
          <Kinds key={tab} command={tab === 'shop' ? 'shop' : 'items'} search={search} />
        )}
      </Card>
    </Screen>
  );
}
