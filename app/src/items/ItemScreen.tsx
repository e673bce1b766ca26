import { Sparkles } from 'lucide-preact';
import { useAsk } from '../campaign/ask';
import { isReferee } from '../campaign/identity';
import { FIRST_ROWS } from '../campaign/pages';
import type { Amount, Entry, Name } from '../campaign/values';
import { Entries } from '../chronicle/Entries';
import { Missing } from '../subjects/SubjectScreen';
import { Action } from '../ui/Action';
import { Card, Columns, Empty, Facts, Screen, ShowAll, showsAll } from '../ui/layout';
import { Markdown } from '../ui/Markdown';
import { NameLink } from '../ui/Prose';
import { Table } from '../ui/Table';
import { figure } from '../ui/words';

export interface ItemPage {
  name: string;
  about: string;
  value: Amount | null;
  price: Amount | null;
  truly: string;
  secret?: string;
  holders: { name: Name; count: number }[];
  history: Entry[];
}

export function ItemScreen({ name: ITEM }: { name: string }) {
  const asked = useAsk<ItemPage>('item show', { ITEM, '--true': isReferee(), '--all': showsAll() });
  if (!asked.data) return <Missing asked={asked} />;
  const { name, about, value, price, truly, secret, holders } = asked.data;
  const history = showsAll() ? asked.data.history : asked.data.history.slice(-FIRST_ROWS);
  const actions = (
    <>
      {secret && (
        <Action command="item identify" with={{ ITEM }} Icon={Sparkles} look="primary">
          Identify
        </Action>
      )}
      {price && (
        <Action command="item buy" with={{ ITEM }}>
          Buy
        </Action>
      )}
      <Action command="item add" with={{ ITEM }}>
        Add more
      </Action>
      <Action command="item set" with={{ ITEM }}>
        Change it
      </Action>
    </>
  );
  return (
    <Screen title={name} over="Item" actions={actions}>
      {[about, value, price, truly, secret].some(Boolean) && (
        <Card>
          <Facts large of={{ Worth: value?.text, 'In the shop': price?.text }} />
          <div class="written">
            <Markdown text={about} />
          </div>
          <Facts of={{ 'Identified as': truly }} />
          {secret && (
            <details>
              <summary>What it really is (the players do not know)</summary>
              <p>{secret}</p>
            </details>
          )}
        </Card>
      )}
      <Columns>
        <Card title="Whose hands it has passed through">
          <Entries of={history} empty="Nothing is written about it yet." />
          {!showsAll() && history.length === FIRST_ROWS && (
            <ShowAll>Show all of its history</ShowAll>
          )}
        </Card>
        <Card title="Who has it">
          {holders.length === 0 ? (
            <Empty>Nobody has one.</Empty>
          ) : (
            <Table
              rows={holders}
              columns={[
                { label: 'Holder', cell: (holder) => <NameLink of={holder.name} /> },
                { label: 'Count', look: 'number', cell: ({ count }) => figure(count) },
              ]}
            />
          )}
        </Card>
      </Columns>
    </Screen>
  );
}
