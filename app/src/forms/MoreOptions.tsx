import { useContext } from 'preact/hooks';
import { Chip } from '../ui/Chips';
import { Field, Labelled } from './Field';
import { FormContext } from './Form';

const ROLLS_DICE =
  /^(army raise|army experience|recruit|train|advance|march|session close|battle (scare|kill|end))$/;

export function RealDice() {
  const { form } = useContext(FormContext);
  if (!form.command.params.some(({ name }) => name === '--dice')) return null;
  return (
    <Labelled name="--dice" label="Dice">
      <div class="chips">
        <Chip
          on={!!form.values['--dice']}
          onChange={(on) => form.change({ '--dice': on ? 'ask' : '' })}
        >
          I will roll real dice
        </Chip>
      </div>
    </Labelled>
  );
}

/** What most commands take, and few need. */
export function MoreOptions() {
  const { form, failure } = useContext(FormContext);
  const { words, params } = form.command;
  const names = ['--on', '--note'].filter(
    (name) =>
      params.some((param) => param.name === name) &&
      !(name === '--note' && ['note', 'roll', 'pay', 'award'].includes(words)) &&
      !(name === '--on' && words === 'advance'),
  );
  if (names.length === 0) return null;
  return (
    <details open={names.some((name) => form.values[name] || failure?.field === name) || undefined}>
      <summary>More options</summary>
      <div class="fields">
        {names.includes('--on') && (
          <Field
            name="--on"
            label="Date in the world"
            hint="Otherwise today, or later if anyone in it is further on."
          />
        )}
        {names.includes('--note') && <Field name="--note" label="Remark" hint="" />}
        {ROLLS_DICE.test(words) && <RealDice />}
      </div>
    </details>
  );
}
