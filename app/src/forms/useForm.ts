import { useState } from 'preact/hooks';
import { type Command, commandNamed, previewNamed } from '../campaign/identity';
import type { Failure, Value, Values } from '../campaign/values';
import { useDraft } from './draft';

/** A command's values as they are being filled in. They may include some that only the form uses. */
export interface FormState<More = object> {
  command: Command;
  /** Of its draft. */
  key: string;
  values: Values & More;
  touched: boolean;
  change: (values: Values | Partial<More>) => void;
  failure?: Failure;
  setFailure: (failure?: Failure) => void;
}

/** `given` comes from where the form was opened, and tells its draft from others of the same command. */
export function useForm<More extends object = object>(
  words: string,
  given: Values,
  defaults?: Values | More,
): FormState<More> {
  const key = `${words} ${JSON.stringify(given)}`;
  const [values, changeDraft, touched] = useDraft<object>(key, { ...defaults, ...given });
  const [failure, setFailure] = useState<Failure>();
  const change = (changes: object) => {
    setFailure(undefined);
    changeDraft(changes);
  };
  return {
    command: (commandNamed(words) ?? previewNamed(words))!,
    key,
    values: values as Values & More,
    touched,
    change,
    failure,
    setFailure,
  };
}

export const textOf = (value: Value): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';
export const listOf = (value: Value): string[] =>
  Array.isArray(value) ? value : [textOf(value)].filter(Boolean);

/** Only the command's own arguments, and none that is blank. */
export function argumentsOf(command: Command, values: Values): Values {
  const filled: Values = {};
  for (const { name } of command.params) {
    const given = values[name];
    const value = Array.isArray(given) ? given.filter((one) => one.trim() !== '') : given;
    const blank = Array.isArray(value)
      ? value.length === 0
      : value === undefined || value === false || (typeof value === 'string' && !value.trim());
    if (!blank) filled[name] = value;
  }
  return filled;
}
