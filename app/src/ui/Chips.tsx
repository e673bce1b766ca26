import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Combobox, type Option, matching } from './Combobox';
import { usePaged } from './Table';

const MOST_CHIPS = 12;

export const optionsOf = (words: string[], label = (word: string) => word): Option[] =>
  words.map((value) => ({ value, label: label(value) }));

export function Chip({
  on,
  onChange,
  title,
  children,
}: {
  on: boolean;
  onChange: (on: boolean) => void;
  title?: string;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class="chip"
      aria-pressed={on}
      title={title}
      onClick={() => onChange(!on)}
    >
      {children}
    </button>
  );
}

const labelOf = ({ label, hint }: Option) => (
  <>
    {label}
    {hint && (
      <>
        {' '}
        <small>{hint}</small>
      </>
    )}
  </>
);

/** A few are shown at once, and many are searched. */
export function PickOne({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: Option[];
  value: string;
  onChange: (value: string) => void;
}) {
  if (options.length > MOST_CHIPS)
    return (
      <Combobox
        label={label}
        placeholder="Choose, or type to find"
        options={options}
        value={value}
        onChange={onChange}
      />
    );
  return (
    <div class="chips">
      {options.map((option) => (
        <Chip
          key={option.value}
          on={option.value === value}
          onChange={(on) => onChange(on ? option.value : '')}
        >
          {labelOf(option)}
        </Chip>
      ))}
    </div>
  );
}

export function PickMany({
  label,
  options,
  values,
  onChange,
}: {
  label: string;
  options: Option[];
  values: string[];
  onChange: (values: string[]) => void;
}) {
  const [typed, setTyped] = useState('');
  const [shown, more] = usePaged(typed ? matching(options, typed) : options);
  const unseen = options.filter(
    (option) => values.includes(option.value) && !shown.includes(option),
  );
  return (
    <>
      {options.length > 2 * MOST_CHIPS && (
        <input
          type="search"
          aria-label={`${label}: find`}
          placeholder="Type to find"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      )}
      <div class="chips">
        {[...shown, ...unseen].map((option) => (
          <Chip
            key={option.value}
            on={values.includes(option.value)}
            onChange={(on) =>
              onChange(
                on ? [...values, option.value] : values.filter((one) => one !== option.value),
              )
            }
          >
            {labelOf(option)}
          </Chip>
        ))}
        {more}
      </div>
    </>
  );
}
