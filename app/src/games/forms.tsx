import { useAskNow } from '../campaign/ask';
import { useOwn } from '../campaign/overview';
import { Field, Labelled, Row } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { textOf, useForm } from '../forms/useForm';
import { optionsOf } from '../ui/Chips';
import type { Games } from './GameCard';

// Sweden writes a date and time nearly as a date field does.
const asTyped = (seconds: number) =>
  new Date(1000 * seconds).toLocaleString('sv').replace(' ', 'T').slice(0, 16);

function PlanForm({ words, given }: FormProps) {
  const form = useForm(words, given, {
    local: typeof given.time === 'number' ? asTyped(given.time) : '',
  });
  const local = textOf(form.values.local);
  const when = new Date(local);
  return (
    <Form
      form={form}
      submit={given.NAME ? 'Change the plan' : 'Plan the game'}
      derived={{
        '--when': isNaN(when.getTime()) ? '' : when.toISOString(),
        '--seats': textOf(form.values['--seats']) || (given.NAME && 'any'),
      }}
    >
      {!given.NAME && <Field name="NAME" label="Name of the game" hint="" typed />}
      <Labelled
        name="--when"
        label="When"
        hint="In your own time zone. Each player sees it in theirs."
      >
        <input
          type="datetime-local"
          aria-label="When"
          value={local}
          onInput={({ currentTarget }) => form.change({ local: currentTarget.value })}
        />
      </Labelled>
      <Row>
        <Field name="--seats" label="Seats" hint="Blank for no limit." />
        <Field name="--levels" label="Levels" hint="Such as 3-5." />
      </Row>
      <Field name="--text" label="What it is about" hint="" long />
    </Form>
  );
}

function SeatForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const own = useOwn();
  const game = useAskNow<Games>('games').data?.games.find(
    ({ name }) => name === form.values.SESSION,
  );
  const queue = [...(game?.seated ?? []), ...(game?.waiting ?? [])].map((seat) =>
    typeof seat === 'string' ? seat : seat.text,
  );
  return (
    <Form form={form}>
      <Field name="SESSION" label="Which game" hint="" />
      <Field
        name="CHARACTER"
        label="Who"
        hint=""
        options={own ?? (words === 'session withdraw' ? optionsOf(queue) : undefined)}
      />
    </Form>
  );
}

export const GAME_FORMS: Forms = {
  'session plan': PlanForm,
  'session signup': SeatForm,
  'session withdraw': SeatForm,
};
