// The everyday entries: rolls, notes, money and time.
import { useMemo } from 'preact/hooks';
import { useAskNow } from '../campaign/ask';
import { sole, useOwn } from '../campaign/overview';
import { randomWords } from '../campaign/perform';
import { Field, Labelled, Row } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { PairsInput, TextInput } from '../forms/inputs';
import { RealDice } from '../forms/MoreOptions';
import { textOf, useForm } from '../forms/useForm';
import { Chip } from '../ui/Chips';
import { Markdown } from '../ui/Markdown';
import { capital } from '../ui/words';

const HOLDERS = ['character', 'party', 'army', 'unit', 'place'];

function useTallies(): string[] {
  return useAskNow<{ tallies: string[] }>('leaderboard', { BOARD: 'xp' }).data?.tallies ?? [];
}

/** Another tap on a die adds one more of it. */
function withDie(expression: string, die: string): string {
  const [, before, number] = new RegExp(`^(.*?)(\\d*)${die}$`).exec(expression) ?? [];
  if (before !== undefined) return `${before}${Number(number || 1) + 1}${die}`;
  return expression ? `${expression}+${die}` : die;
}

function withBonus(expression: string, step: number): string {
  const [, dice = '', bonus = 0] = /^(.*?)([+-]\d+)?$/.exec(expression) ?? [];
  const sum = Number(bonus) + step;
  return `${dice || 'd20'}${sum > 0 ? '+' : ''}${sum || ''}`;
}

function RollForm({ words, given }: FormProps) {
  const form = useForm(words, given, { EXPRESSION: 'd20' });
  const own = useOwn();
  // The browser's own words go into the dice, so that not even the referee's computer can foresee them.
  const cut = useMemo(randomWords, []);
  const expression = textOf(form.values.EXPRESSION);
  const set = (EXPRESSION: string) => form.change({ EXPRESSION, chosen: true });
  return (
    <Form
      form={form}
      submit="Roll"
      preview={false}
      derived={{ '--cut': form.values['--dice'] ? '' : cut }}
    >
      <Labelled
        name="EXPRESSION"
        label="What to roll"
        hint="Tap the dice, or type any roll, such as 4d6kh3 or d20+5 adv."
      >
        <div class="buttons">
          {['d4', 'd6', 'd8', 'd10', 'd12', 'd20', 'd100'].map((die) => (
            <button
              key={die}
              type="button"
              class="die"
              onClick={() => set(withDie(form.values.chosen ? expression : '', die))}
            >
              {die}
            </button>
          ))}
          <button type="button" class="die" onClick={() => set(withBonus(expression, 1))}>
            +1
          </button>
          <button type="button" class="die" onClick={() => set(withBonus(expression, -1))}>
            −1
          </button>
        </div>
        <TextInput label="What to roll" value={expression} onChange={(text) => set(textOf(text))} />
      </Labelled>
      <Field name="--for" label="For" hint="" kinds={['character', 'army']} options={own} />
      <Field name="--note" label="Why" hint="" />
      <Field
        name="--secret"
        label="Keep it secret"
        hint="Players see only that an entry was made, until you reveal it."
      />
      <RealDice />
    </Form>
  );
}

function NoteForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  return (
    <Form
      form={form}
      submit="Write it down"
      preview={() => (
        <div class="written">
          <Markdown text={textOf(form.values.TEXT)} />
        </div>
      )}
    >
      <Field
        name="TEXT"
        label="Note"
        long
        hint="Markdown works here: **bold**, *italics*, lists and links."
      />
      <Field name="--about" label="About" hint="" />
      <Field
        name="--secret"
        label="Keep it secret"
        hint="Players see only that an entry was made, until you reveal it."
      />
    </Form>
  );
}

function PayForm({ words, given }: FormProps) {
  const own = useOwn();
  const form = useForm(words, given, { FROM: sole(own) });
  const tallies = useTallies();
  return (
    <Form form={form} submit="Pay">
      <Field name="FROM" label="Who pays" hint="" kinds={HOLDERS} options={own} />
      <Field name="AMOUNT" label="Amount" hint="Such as 120, or 3 gp 5 sp." />
      {tallies.length > 0 && (
        <Field
          name="--tally"
          label="Of what"
          hint="Money, unless you choose another."
          options={tallies.map((value) => ({ value, label: capital(value) }))}
        />
      )}
      <Field
        name="TO"
        label="To whom"
        hint="Choose nobody if it is spent in the world."
        kinds={HOLDERS}
      />
      <Field name="--note" label="What for" hint="" />
    </Form>
  );
}

function AwardForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const tallies = useTallies();
  return (
    <Form form={form} submit="Award">
      <Field
        name="NAME"
        label="To whom"
        hint="Each gets the whole amount. A game session’s money is shared among its members."
        kinds={[...HOLDERS, 'session']}
      />
      <Row>
        <Field name="--xp" label="XP" hint="" />
        <Field name="--money" label="Money" hint="" />
      </Row>
      <Labelled
        name="--tally"
        label="Anything else"
        hint="Rations, fame or whatever else you count. A negative amount takes away."
      >
        <PairsInput
          label="Anything else"
          suggestions={[...new Set([...tallies, 'rations'])]}
          value={form.values['--tally']}
          onChange={(pairs) => form.change({ '--tally': pairs })}
        />
      </Labelled>
      <Field name="--note" label="What for" hint="" />
    </Form>
  );
}

function AdvanceForm({ words, given }: FormProps) {
  const form = useForm(words, given, { N: '1', UNIT: 'days', way: given['--to'] ? 'to' : 'by' });
  const { way, N, UNIT } = form.values;
  const ways = { by: 'By a length of time', to: 'To a date', real: 'Keep pace with real time' };
  return (
    <Form
      form={form}
      submit="Move time on"
      derived={{
        N: way === 'by' && N,
        UNIT: way === 'by' && UNIT,
        '--to': way === 'to' && form.values['--to'],
        '--real': way === 'real',
      }}
    >
      <div class="chips">
        {Object.entries(ways).map(([key, title]) => (
          <Chip key={key} on={way === key} onChange={() => form.change({ way: key })}>
            {title}
          </Chip>
        ))}
      </div>
      {way === 'by' && (
        <>
          <Field name="N" label="How many" hint="" />
          <Field
            name="UNIT"
            label="Of"
            hint=""
            options={['days', 'weeks', 'months', 'years'].map((value) => ({
              value,
              label: capital(value),
            }))}
          />
        </>
      )}
      {way === 'to' && <Field name="--to" label="New date" hint="" />}
    </Form>
  );
}

function CharacterForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const adding = words === 'character add';
  return (
    <Form form={form} submit={adding ? 'Add the character' : 'Change the character'}>
      <Field
        name="NAME"
        label={adding ? 'Name' : 'Character'}
        hint={adding ? '' : 'Fill in only what changes.'}
      />
      <Row>
        <Field name="--player" label="Player" hint="" />
        <Field name="--class" label="Class" hint="" />
      </Row>
      <Row>
        <Field name="--level" label="Level" hint="" />
        <Field name="--cha" label="Charisma" hint="" />
      </Row>
      <Row>
        <Field name="--xp" label="XP in all" hint="" />
        <Field name="--money" label="Money" hint="" />
      </Row>
      <details open={!!(form.values['--retainer-of'] ?? form.values['--share']) || undefined}>
        <summary>A retainer, or another share of the loot</summary>
        <div class="fields">
          <Field
            name="--retainer-of"
            label="Retainer of"
            hint="A retainer takes half the XP and half a share."
          />
          <Field name="--share" label="Share of the loot" hint="Such as 1, 0.5 or 0." />
          <Field name="--independent" label="A retainer no more" hint="" />
        </div>
      </details>
      <Field name="--active" label="Back in play" hint="For one who retired or died." />
    </Form>
  );
}

export const BOOK_FORMS: Forms = {
  roll: RollForm,
  note: NoteForm,
  pay: PayForm,
  award: AwardForm,
  advance: AdvanceForm,
  'character add': CharacterForm,
  'character set': CharacterForm,
};
