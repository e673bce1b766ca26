import type { Command } from '../campaign/identity';
import type { Values } from '../campaign/values';
import { listOf } from '../forms/useForm';

/** A command with its arguments, as the words that `propose` takes. No value can pass for an option. */
export function wordsOf({ words, params }: Command, values: Values): string[] {
  const options = params
    .filter(({ name }) => name.startsWith('--'))
    .flatMap(({ name }) =>
      values[name] === true ? [name] : listOf(values[name]).map((value) => `${name}=${value}`),
    );
  const rest = params
    .filter(({ name }) => !name.startsWith('--'))
    .flatMap(({ name }) => listOf(values[name]));
  return [...words.split(' '), ...options, '--', ...rest];
}
