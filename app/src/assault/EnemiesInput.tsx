import type { InputProps } from '../forms/Field';
import { textOf } from '../forms/useForm';
import { capital } from '../ui/words';

const KINDS = ['minions', 'standards', 'elites', 'solos'];

export function EnemiesInput({ label, value, onChange }: InputProps) {
  const counts = KINDS.map((kind) => new RegExp(`(\\d+) ${kind}`).exec(textOf(value))?.[1] ?? '');
  const set = (changed: string, typed: string) =>
    onChange(
      KINDS.map((kind, place) => [
        kind === changed ? typed.replace(/\D/g, '') : counts[place],
        kind,
      ])
        .filter(([number]) => number)
        .map((pair) => pair.join(' '))
        .join(', '),
    );
  return (
    <div class="row">
      {KINDS.map((kind, place) => (
        <label key={kind} class="field">
          <small>{capital(kind)}</small>
          <input
            inputMode="numeric"
            aria-label={`${label}: ${kind}`}
            value={counts[place]}
            onInput={({ currentTarget }) => set(kind, currentTarget.value)}
          />
        </label>
      ))}
    </div>
  );
}
