import { CalendarDays, Plus } from 'lucide-preact';
import { useId } from 'preact/hooks';
import { DayChooser } from '../calendar/DayChooser';
import { useAskNow } from '../campaign/ask';
import { type Names, useSpan } from '../campaign/overview';
import type { Player, Upload } from '../campaign/values';
import type { Games } from '../games/GameCard';
import type { Catalogue } from '../items/items';
import { optionsOf } from '../ui/Chips';
import { Unanswered } from '../ui/layout';
import { type InputProps, OptionsInput } from './Field';
import { listOf, textOf } from './useForm';

export function TextInput({
  label,
  value,
  onChange,
  long,
  numeric,
  suggestions = [],
}: InputProps & { long?: boolean; numeric?: boolean; suggestions?: string[] }) {
  const id = useId();
  const shared = {
    'aria-label': label,
    value: textOf(value),
    onInput: (event: Event) => onChange((event.currentTarget as HTMLInputElement).value),
  };
  if (long) return <textarea {...shared} rows={5} />;
  return (
    <>
      <input
        {...shared}
        autocomplete="off"
        inputMode={numeric && suggestions.length === 0 ? 'numeric' : undefined}
        list={suggestions.length > 0 ? id : undefined}
      />
      {suggestions.length > 0 && (
        <datalist id={id}>
          {suggestions.map((word) => (
            <option key={word} value={word} />
          ))}
        </datalist>
      )}
    </>
  );
}

function useRows({ value, onChange }: InputProps) {
  const rows = listOf(value).length > 0 ? listOf(value) : [''];
  const set = (place: number, text: string) =>
    onChange(rows.map((row, other) => (other === place ? text : row)));
  const another = (
    <button type="button" class="small" onClick={() => onChange([...rows, ''])}>
      <Plus aria-hidden />
      Another
    </button>
  );
  return { rows, set, another };
}

export function TextsInput(input: InputProps) {
  const { rows, set, another } = useRows(input);
  return (
    <>
      {rows.map((row, place) => (
        <TextInput
          key={place}
          label={`${input.label} ${place + 1}`}
          value={row}
          onChange={(text) => set(place, textOf(text))}
        />
      ))}
      {another}
    </>
  );
}

/** Amounts, each with what it is of. */
export function PairsInput({ suggestions, ...input }: InputProps & { suggestions?: string[] }) {
  const { rows, set, another } = useRows(input);
  return (
    <>
      {rows.map((row, place) => {
        const [, name = row, amount = ''] = /^(.*)=(.*)$/.exec(row) ?? [];
        const join = (what: string, much: string) =>
          set(place, what || much ? `${what}=${much}` : '');
        return (
          <div class="row" key={place}>
            <label class="field">
              <small>What</small>
              <TextInput
                label={`${input.label}: what`}
                suggestions={suggestions}
                value={name}
                onChange={(text) => join(textOf(text), amount)}
              />
            </label>
            <label class="field">
              <small>How much</small>
              <TextInput
                label={`${input.label}: how much`}
                value={amount}
                onChange={(text) => join(name, textOf(text))}
              />
            </label>
          </div>
        );
      })}
      {another}
    </>
  );
}

export function SubjectInput({
  kinds = [],
  many,
  ...input
}: InputProps & { kinds?: string[]; many?: boolean }) {
  const asked = useAskNow<Names>('names', { KIND: kinds });
  const names = asked.data?.names;
  if (!names) return <Unanswered asked={asked} />;
  const options = names.map(({ name, kind }) => ({
    value: name.text,
    label: name.text,
    hint: kinds.length === 1 || kind === 'character' ? '' : kind,
  }));
  // One that is over, and was named by the screen that opened this form.
  const others = listOf(input.value).filter(
    (value) => !options.some((option) => option.value === value),
  );
  return (
    <OptionsInput
      {...input}
      many={many}
      options={[...others.map((value) => ({ value, label: value })), ...options]}
    />
  );
}

export function PlayerInput(input: InputProps) {
  const players = useAskNow<{ players: { name: Player }[] }>('players').data?.players;
  return <TextInput {...input} suggestions={players?.map(({ name }) => name.text)} />;
}

export function ItemInput(input: InputProps) {
  const asked = useAskNow<Catalogue>('items', { '--all': true });
  const names = asked.data?.items.map(({ name }) => name.text);
  return names ? (
    <OptionsInput {...input} options={optionsOf(names)} />
  ) : (
    <Unanswered asked={asked} />
  );
}

export function GameInput(input: InputProps) {
  const asked = useAskNow<Games>('games');
  const names = asked.data?.games.map(({ name }) => name);
  return names ? (
    <OptionsInput {...input} options={optionsOf(names)} />
  ) : (
    <Unanswered asked={asked} />
  );
}

export function DateInput(input: InputProps) {
  const today = useSpan().data?.today;
  return (
    <div class="joined">
      <TextInput {...input} />
      {today && (
        <DayChooser
          title={input.label}
          around={today.day}
          onChoose={({ text }) => input.onChange(text)}
        >
          <CalendarDays aria-hidden />
          Pick
        </DayChooser>
      )}
    </div>
  );
}

/** A file goes as its bytes, so that the campaign, and not the browser, decides how to read it. */
export function uploadOf(file: Blob): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ base64: (reader.result as string).replace(/^data:(.*?;base64,)?/, '') });
    reader.onerror = () => reject(new Error('The file could not be read.'));
    reader.readAsDataURL(file);
  });
}

export function FileInput({ label, onChange }: InputProps) {
  return (
    <input
      type="file"
      aria-label={label}
      onChange={({ currentTarget: { files } }) =>
        files?.[0] && void uploadOf(files[0]).then(onChange)
      }
    />
  );
}
