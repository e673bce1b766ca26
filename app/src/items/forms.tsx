import { useAskNow } from '../campaign/ask';
import { sole, useOwn } from '../campaign/overview';
import { Field, Labelled, Row } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { TextInput } from '../forms/inputs';
import { type FormState, textOf, useForm } from '../forms/useForm';
import { figure } from '../ui/words';
import type { Catalogue, Held } from './items';
import type { ItemPage } from './ItemScreen';

function Count({ form, most }: { form: FormState; most?: number }) {
  const count = Number(textOf(form.values['--count']) || 1) || 1;
  const set = (value: number) => form.change({ '--count': String(Math.max(1, value)) });
  return (
    <Labelled name="--count" label="How many">
      <div class="joined stepper">
        <button type="button" aria-label="One fewer" onClick={() => set(count - 1)}>
          −
        </button>
        <TextInput
          numeric
          label="How many"
          value={form.values['--count']}
          onChange={(text) => form.change({ '--count': text })}
        />
        <button type="button" aria-label="One more" onClick={() => set(count + 1)}>
          +
        </button>
        {most !== undefined && most > 1 && (
          <button type="button" onClick={() => set(most)}>
            All {figure(most)}
          </button>
        )}
      </div>
    </Labelled>
  );
}

const ONE = { '--count': '1' };

function AddForm({ words, given }: FormProps) {
  const form = useForm(words, given, ONE);
  const known = useAskNow<Catalogue>('items', {
    '--search': textOf(form.values.ITEM).trim() || undefined,
  }).data?.items;
  const held = !!form.values['--to'];
  return (
    <Form
      form={form}
      submit={given.stocking ? 'Put it in the shop' : 'Add it'}
      derived={held ? {} : { '--count': '' }}
      needs={given.stocking ? '--price' : undefined}
    >
      <Labelled
        name="ITEM"
        label="Item"
        hint="As the players know it. A name that is known adds more of the same."
      >
        <TextInput
          label="Item"
          suggestions={known?.map(({ name }) => name.text)}
          value={form.values.ITEM}
          onChange={(ITEM) => form.change({ ITEM })}
        />
      </Labelled>
      {!given.stocking && !given['--to'] && (
        <Field name="--to" label="Who has it" hint="What a game session holds is its haul." />
      )}
      {held && <Count form={form} />}
      <Row>
        {!given['--to'] && <Field name="--price" label="Price in the shop" hint="" />}
        <Field name="--value" label="What one is worth" hint="" />
      </Row>
      <Field name="--text" label="What anyone can see" hint="" />
      {!given.stocking && !given.ITEM && (
        <Field
          name="--truly"
          label="What it really is"
          hint="This is sealed from the players until you identify it, and cannot be changed."
        />
      )}
    </Form>
  );
}

const useItem = ({ values: { ITEM } }: FormState) =>
  useAskNow<ItemPage>('item show', ITEM ? { ITEM } : null).data;

function SetForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const item = useItem(form);
  const identifying = words === 'item identify';
  const now = (text?: string) => (text ? `It is now ${text}.` : '');
  return (
    <Form form={form} submit={identifying ? 'Identify it' : 'Change it'}>
      {identifying && (
        <p class="lead">Every player will see what it really is, and it cannot be sealed again.</p>
      )}
      {!given.ITEM && <Field name="ITEM" label="Item" hint="" />}
      <Row>
        <Field name="--value" label="What one is worth" hint={now(item?.value?.text)} />
        {!identifying && (
          <Field
            name="--price"
            label="Price in the shop"
            hint={item?.price ? `${now(item.price.text)} Choose “none” to take it out.` : ''}
          />
        )}
      </Row>
      {!identifying && <Field name="--text" label="What anyone can see" hint={item?.about ?? ''} />}
    </Form>
  );
}

function BuyForm({ words, given }: FormProps) {
  const own = useOwn();
  const form = useForm(words, given, {
    ...ONE,
    HOLDER: sole(own),
  });
  const shop = useAskNow<Catalogue>('shop', given.ITEM ? null : { '--all': true }).data?.items;
  return (
    <Form form={form} submit="Buy">
      {shop && (
        <Field
          name="ITEM"
          label="What"
          hint=""
          options={shop.map(({ name, price }) => ({
            value: name.text,
            label: name.text,
            hint: price?.text,
          }))}
        />
      )}
      <Count form={form} />
      <Field
        name="HOLDER"
        label="Who buys it"
        hint=""
        kinds={['character', 'party']}
        options={own}
      />
    </Form>
  );
}

/** Giving, using and selling all start from what someone holds. */
function PartWithForm({ words, given }: FormProps) {
  const from = words === 'item give' ? 'FROM' : 'HOLDER';
  const own = useOwn();
  const form = useForm(words, given, {
    ...ONE,
    [given.ask ? 'TO' : from]: sole(own),
  });
  const holder = textOf(form.values[from]);
  const held =
    useAskNow<{ items: Held[] }>('inventory', holder ? { NAME: holder } : null).data?.items ?? [];
  const chosen = held.find(({ name }) => name.text === form.values.ITEM);
  const worth = (chosen?.value?.hundredths ?? 0) * Number(textOf(form.values['--count']) || 1);
  const submit = { 'item give': 'Hand it over', 'item use': 'Use it up' }[words] ?? 'Sell it';
  return (
    <Form form={form} submit={submit}>
      {given[from] ? (
        <p class="lead">From {holder}.</p>
      ) : (
        <Field name={from} label="Who has it" hint="" options={own} />
      )}
      {!given.ITEM && (
        <Field
          name="ITEM"
          label="What"
          hint=""
          options={held.map(({ name, count }) => ({
            value: name.text,
            label: name.text,
            hint: figure(count),
          }))}
        />
      )}
      <Count form={form} most={chosen?.count} />
      <Field name="TO" label="To whom" hint="" options={given.ask ? own : undefined} />
      <Field
        name="AMOUNT"
        label="What it fetches, in all"
        hint={chosen?.value ? `One is worth ${chosen.value.text}.` : ''}
      />
      {words === 'item sell' && !!worth && (
        <div class="buttons small">
          <button type="button" onClick={() => form.change({ AMOUNT: String(worth / 100) })}>
            At full value
          </button>
        </div>
      )}
    </Form>
  );
}

export const ITEM_FORMS: Forms = {
  'item add': AddForm,
  'item set': SetForm,
  'item identify': SetForm,
  'item buy': BuyForm,
  'item give': PartWithForm,
  'item use': PartWithForm,
  'item sell': PartWithForm,
};
