// One argument of a form, with the picker that suits its type.
import type { ComponentChildren } from 'preact';
import { useContext, useId, useLayoutEffect } from 'preact/hooks';
import { SoldiersInput } from '../army/SoldiersInput';
import { EnemiesInput } from '../assault/EnemiesInput';
import type { Param } from '../campaign/identity';
import type { Value } from '../campaign/values';
import { Chip, PickMany, PickOne, optionsOf } from '../ui/Chips';
import type { Option } from '../ui/Combobox';
import { humane } from '../ui/words';
import { FormContext } from './Form';
import {
  DateInput,
  FileInput,
  GameInput,
  ItemInput,
  PairsInput,
  PlayerInput,
  SubjectInput,
  TextInput,
  TextsInput,
} from './inputs';
import { plain } from './plain';
import { Refusal } from './Refusal';
import { listOf, textOf } from './useForm';

/** A label, what it labels, and any refusal of the argument `name`. */
export function Labelled({
  name,
  label,
  hint,
  children,
}: {
  name: string;
  label: string;
  hint?: string;
  children: ComponentChildren;
}) {
  const shared = useContext(FormContext);
  const id = useId();
  shared.labels.set(name, label);
  useLayoutEffect(() => () => void shared.labels.delete(name), [name]);
  const refused = shared.failure?.field === name && shared.failure;
  return (
    <div class={refused ? 'field refused' : 'field'} role="group" aria-labelledby={id}>
      <span class="label" id={id}>
        {label}
      </span>
      {children}
      {hint && <small>{hint}</small>}
      {refused && <Refusal failure={refused} form={shared} />}
    </div>
  );
}

export interface InputProps {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface Choosing {
  /** To choose from, in place of the usual. */
  options?: Option[];
  kinds?: string[];
  many?: boolean;
  long?: boolean;
  /** It is a new name, though the command also takes an old one. */
  typed?: boolean;
}

export function OptionsInput({
  options,
  many,
  ...input
}: InputProps & { options: Option[]; many?: boolean }) {
  if (options.length === 0) return <p class="empty">There is nothing to choose from yet.</p>;
  return many ? (
    <PickMany {...input} options={options} values={listOf(input.value)} />
  ) : (
    <PickOne {...input} options={options} value={textOf(input.value)} />
  );
}

function Input({
  param,
  options,
  kinds = param.kinds,
  many = param.repeats,
  long,
  typed,
  ...input
}: InputProps & Choosing & { param: Param }) {
  const { form } = useContext(FormContext);
  if (options) return <OptionsInput {...input} options={options} many={many} />;
  switch (typed ? 'text' : param.type) {
    case 'subject':
      return <SubjectInput {...input} kinds={kinds} many={many} />;
    case 'choice':
      return <OptionsInput {...input} options={optionsOf(param.choices, humane)} many={many} />;
    case 'player':
      return <PlayerInput {...input} />;
    case 'item':
      return <ItemInput {...input} />;
    case 'game':
      return <GameInput {...input} />;
    case 'date':
      return <DateInput {...input} />;
    case 'enemies':
      return <EnemiesInput {...input} />;
    case 'assignment':
      return <PairsInput {...input} />;
    case 'file':
      return <FileInput {...input} />;
    case 'range':
      return form.values.ARMY ? (
        <SoldiersInput {...input} army={textOf(form.values.ARMY)} />
      ) : (
        <TextInput {...input} />
      );
    case 'number':
      return <TextInput {...input} numeric suggestions={param.choices} />;
    default:
      return many ? (
        <TextsInput {...input} />
      ) : (
        <TextInput {...input} long={long} suggestions={param.choices} />
      );
  }
}

export function Field({
  name,
  label = humane(name),
  hint,
  ...choosing
}: Choosing & { name: string; label?: string; hint?: string }) {
  const { form, labels } = useContext(FormContext);
  const param = form.command.params.find((one) => one.name === name);
  if (!param) return null;
  const value = form.values[name];
  const onChange = (changed: Value) => form.change({ [name]: changed });
  const help = hint ?? plain(param.help, labels);
  if (param.type === 'switch')
    return <Switch name={name} label={label} hint={help} on={!!value} onChange={onChange} />;
  return (
    <Labelled name={name} label={label} hint={help}>
      <Input {...choosing} param={param} label={label} value={value} onChange={onChange} />
    </Labelled>
  );
}

function Switch({
  name,
  label,
  hint,
  on,
  onChange,
}: {
  name: string;
  label: string;
  hint: string;
  on: boolean;
  onChange: (on: boolean) => void;
}) {
  const shared = useContext(FormContext);
  shared.labels.set(name, label);
  return (
    <div class="field switch">
      <Chip on={on} onChange={onChange}>
        {label}
      </Chip>
      {hint && <small>{hint}</small>}
      {shared.failure?.field === name && <Refusal failure={shared.failure} form={shared} />}
    </div>
  );
}

/** Short fields, side by side. */
export const Row = ({ children }: { children: ComponentChildren }) => (
  <div class="row">{children}</div>
);
