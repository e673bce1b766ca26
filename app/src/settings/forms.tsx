import { useAskNow } from '../campaign/ask';
import { guest } from '../campaign/identity';
import type { Name, Player } from '../campaign/values';
import { Field, Labelled } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { TextInput } from '../forms/inputs';
import { textOf, useForm } from '../forms/useForm';
import { optionsOf } from '../ui/Chips';
import { humane } from '../ui/words';
import { isThisComputer } from './Invitation';

export interface Rules {
  rules: { name: string; meaning: string; value: string; choices: string[] }[];
}
export interface Players {
  players: { name: Player; characters: Name[]; invited: string }[];
}

export const ruleTitle = (name: string): string =>
  humane(
    name.replace(
      /^xp\.(.*)/,
      (_, whose: string) => `${whose === 'any' ? 'Other classes’' : whose} XP`,
    ),
  );

function LevelsForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const whose = textOf(form.values.whose).trim();
  return (
    <Form form={form} submit="Give it these levels" derived={{ NAME: whose && `xp.${whose}` }}>
      <Labelled
        name="NAME"
        label="Class"
        hint="Or “any”, for every class with no table of its own."
      >
        <TextInput
          label="Class"
          value={form.values.whose}
          onChange={(text) => form.change({ whose: text })}
        />
      </Labelled>
      <Field
        name="VALUE"
        label="XP for level 2, 3 and on"
        hint="Such as 1500 3000 6000. End with a step, such as +100000, if it goes on."
      />
    </Form>
  );
}

function RuleForm({ words, given }: FormProps) {
  const rules = useAskNow<Rules>('rules').data?.rules ?? [];
  const form = useForm(words, given);
  const rule = rules.find(({ name }) => name === form.values.NAME);
  const choices = form.values.NAME === 'tables' ? ['lotfp', 'bx', '5e'] : (rule?.choices ?? []);
  return (
    <Form form={form} submit="Change the rule">
      {!given.NAME && (
        <Field
          name="NAME"
          label="Rule"
          hint=""
          options={optionsOf([...rules.map(({ name }) => name), 'tables'], ruleTitle)}
        />
      )}
      <Field
        name="VALUE"
        label={ruleTitle(textOf(form.values.NAME)) || 'Value'}
        hint={`${rule ? `${rule.meaning}. It is now ${rule.value}. ` : ''}A change holds only for later entries.`}
        options={choices.length > 0 ? optionsOf(choices) : undefined}
      />
    </Form>
  );
}

function InviteForm({ words, given }: FormProps) {
  // An address that has reached this browser from afar will reach others too.
  const here = location.href.split('#')[0]!;
  const form = useForm(words, given, {
    '--role': 'player',
    '--url': isThisComputer(here) ? '' : here,
  });
  const players = useAskNow<Players>('players').data?.players ?? [];
  const name = textOf(form.values.NAME).trim();
  const characters =
    players.find((player) => player.name.text.toLowerCase() === name.toLowerCase())?.characters ??
    [];
  const plays =
    characters.length > 0
      ? `${name} plays ${characters.map(({ text }) => text).join(', ')}.`
      : `No character is ${name}’s yet. Spell it as their characters do.`;
  return (
    <Form form={form} submit="Make the link">
      <Field
        name="NAME"
        label="Their name"
        hint={name && form.values['--role'] === 'player' ? plays : 'Their entries will bear it.'}
      />
      <Field
        name="--role"
        label="As a"
        hint="A player reads, writes notes, and rolls and spends for their own characters. A referee does everything, and sees what is sealed."
      />
      <details>
        <summary>Use another address</summary>
        <Field
          name="--url"
          label="Address"
          hint="Where their phone can reach this computer, such as http://192.168.1.20:8420."
        />
      </details>
    </Form>
  );
}

function RevokeForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const invited =
    useAskNow<Players>('players')
      .data?.players.filter((player) => player.invited)
      .map(({ name }) => name.text) ?? [];
  const own = textOf(form.values.NAME).toLowerCase() === guest.value?.name.toLowerCase();
  return (
    <Form
      form={form}
      submit="End the links"
      lack={
        own && !form.values.sure ? 'Tick the box, if you mean to lock yourself out.' : undefined
      }
    >
      <Field
        name="NAME"
        label="Whose"
        hint="Every link in that name stops working at once. Their characters and entries stay."
        options={optionsOf(invited)}
      />
      {own && (
        <label class="question ticked">
          <input
            type="checkbox"
            checked={!!form.values.sure}
            onChange={({ currentTarget }) => form.change({ sure: currentTarget.checked })}
          />
          <span>
            This is my own link. I will be locked out until another referee invites me, or Muster is
            started again.
          </span>
        </label>
      )}
    </Form>
  );
}

export const SETTINGS_FORMS: Forms = {
  'rules set': (props) =>
    props.given.levels ? <LevelsForm {...props} /> : <RuleForm {...props} />,
  invite: InviteForm,
  revoke: RevokeForm,
};
