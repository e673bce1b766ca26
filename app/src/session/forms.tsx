import { useAskNow } from '../campaign/ask';
import { useGlance } from '../campaign/overview';
import type { Amount, Name, Sentence, Value, Written } from '../campaign/values';
import { Field, Labelled, Row } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { type FormState, listOf, useForm } from '../forms/useForm';
import { Chip, PickMany, optionsOf } from '../ui/Chips';
import { NameLink, Sentences } from '../ui/Prose';
import { Table } from '../ui/Table';

export interface Shares {
  shares: { name: Name; share: Amount | null; xp: Amount; money: Amount }[];
}

export function SharesTable({ shares }: Shares) {
  return (
    <Table
      rows={shares}
      columns={[
        { label: 'Character', cell: ({ name }) => <NameLink of={name} /> },
        { label: 'Share', look: 'number', cell: ({ share }) => share?.text ?? 'none' },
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
      <Field name="NAME" label="Name of the game" hint="" typed />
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

const useShares = (NAME: Value) =>
  useAskNow<Shares>('status', NAME ? { NAME } : null).data?.shares ?? [];

/** A field for each member, which is blank while they have their usual share. */
export function ShareFields({ form, session }: { form: FormState; session: Value }) {
  const members = useShares(session).filter(({ share }) => share);
  const given = listOf(form.values['--share']);
  return (
    <details open={given.length > 0 || undefined}>
      <summary>Change someone’s share</summary>
      <Labelled name="--share" label="Shares">
        <div class="shares">
          {members.map(({ name: { text: name }, share }) => {
            const others = given.filter((pair) => pair.slice(0, pair.lastIndexOf('=')) !== name);
            return (
              <label key={name}>
                <small>{name}</small>
                <input
                  inputMode="decimal"
                  placeholder={share?.text}
                  value={given.find((pair) => !others.includes(pair))?.slice(name.length + 1) ?? ''}
                  onInput={({ currentTarget: { value } }) =>
                    form.change({ '--share': value ? [...others, `${name}=${value}`] : others })
                  }
                />
              </label>
            );
          })}
        </div>
      </Labelled>
    </details>
  );
}

export const SharesPreview = (answer: Written & Shares) => (
  <>
    <Sentences of={answer.text.filter((sentence) => !tellsShare(sentence, answer))} />
    <SharesTable {...answer} />
  </>
);

function MembersForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const joining = words === 'session join';
  const members = useShares(form.values.SESSION).map(({ name }) => name.text);
  const others = (useGlance().data?.characters ?? [])
    .filter(({ name, standing }) => standing === 'active' && !members.includes(name.text))
    .map(({ name }) => name.text);
  return (
    <Form form={form} submit={joining ? 'Bring them in' : 'Take them out'}>
      {!given.SESSION && <Field name="SESSION" label="Which game" hint="" />}
      <Field
        name="CHARACTER"
        label="Who"
        hint={joining ? '' : 'They take no part of the XP or the loot.'}
        options={optionsOf(joining ? others : members)}
      />
    </Form>
  );
}

export function CloseForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  return (
    <Form<Shares> form={form} submit="Close the game" preview={SharesPreview}>
      {!given.SESSION && <Field name="SESSION" label="Which game" hint="" />}
      <Row>
        <Field name="--days" label="Days it took" hint="" />
        <Field name="--loot" label="Loot to share" hint="" />
      </Row>
      <Row>
        <Field name="--xp" label="XP each" hint="" />
        <Field name="--xp-pool" label="XP to divide" hint="" />
      </Row>
      <ShareFields form={form} session={form.values.SESSION} />
      <Field name="--report" label="Report" hint="" long />
    </Form>
  );
}

export const SESSION_FORMS: Forms = {
  'session open': OpenForm,
  'session join': MembersForm,
  'session leave': MembersForm,
  'session close': CloseForm,
};
