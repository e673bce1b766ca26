import { useGlance } from '../campaign/overview';
import type { Amount, Name, Sentence, Written } from '../campaign/values';
import { Field, Labelled, Row } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { listOf, useForm } from '../forms/useForm';
import { Chip, PickMany } from '../ui/Chips';
import { NameLink, Sentences } from '../ui/Prose';
import { Table } from '../ui/Table';

export interface Shares {
  shares: { name: Name; xp: Amount; money: Amount }[];
}

export function SharesTable({ shares }: Shares) {
  return (
    <Table
      rows={shares}
      columns={[
        { label: 'Character', cell: ({ name }) => <NameLink of={name} /> },
        { label: 'XP', look: 'number', cell: ({ xp }) => xp.text },
        { label: 'Loot', look: 'number', cell: ({ money }) => money.text },
      ]}
    />
  );
}

function OpenForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const { characters = [], parties = [] } = useGlance().data ?? {};
  const active = characters.filter(({ standing }) => standing === 'active');
  const came = listOf(form.values['--with']);
  const tick = (names: string[]) => form.change({ '--with': names });
  return (
    <Form form={form} submit="Open the game">
      <Field name="NAME" label="Name of the game" hint="" />
      <Labelled name="--with" label="Who came">
        <div class="chips">
          {parties.map(({ name: party }) => {
            const members = active
              .filter((one) => one.party?.id === party.id)
              .map(({ name }) => name.text);
            const others = came.filter((name) => !members.includes(name));
            return (
              members.length > 0 && (
                <Chip
                  key={party.id}
                  on={members.every((name) => came.includes(name))}
                  onChange={(on) => tick(on ? [...others, ...members] : others)}
                >
                  All of {party.text}
                </Chip>
              )
            );
          })}
        </div>
        {active.length === 0 && <p class="empty">Add a character first.</p>}
        <PickMany
          label="Who came"
          values={came}
          onChange={tick}
          options={active.map(({ name, player, doing }) => ({
            value: name.text,
            label: name.text,
            hint: [player && player.text, doing].filter(Boolean).join(', '),
          }))}
        />
      </Labelled>
      <Field name="--place" label="Where they go" hint="" />
      <Field name="--referee" label="Run by" hint="You, if this is blank." />
    </Form>
  );
}

const tellsShare = ({ parts: [first, , third] }: Sentence, { shares }: Shares) =>
  shares.some(({ name }) => name.id === (first as Name | null)?.id) &&
  (third as Amount | null)?.hundredths !== undefined;

export function CloseForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const preview = (answer: Written & Shares) => (
    <>
      <Sentences of={answer.text.filter((sentence) => !tellsShare(sentence, answer))} />
      <SharesTable {...answer} />
    </>
  );
  return (
    <Form<Shares> form={form} submit="Close the game" preview={preview}>
      {!given.SESSION && <Field name="SESSION" label="Which game" hint="" />}
      <Row>
        <Field name="--days" label="Days it took" hint="" />
        <Field name="--xp" label="XP each" hint="" />
        <Field name="--loot" label="Loot to share" hint="" />
      </Row>
    </Form>
  );
}

export const SESSION_FORMS: Forms = { 'session open': OpenForm, 'session close': CloseForm };
