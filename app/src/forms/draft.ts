// What is typed is kept in the browser until it has been written, for each person apart.
import { type Signal, signal } from '@preact/signals';
import { inBrowser } from '../campaign/storage';
import { guest } from '../campaign/identity';

const drafts = new Map<string, Signal<unknown>>();
const nameOf = (key: string) => `draft ${guest.peek()?.name} ${key}`;

function draftAt(key: string): Signal<unknown> {
  if (!drafts.has(key)) drafts.set(key, signal(inBrowser.get(nameOf(key))));
  return drafts.get(key)!;
}

export function clearDraft(key: string): void {
  inBrowser.set(nameOf(key), undefined);
  draftAt(key).value = undefined;
}

/** Gives it, a function that changes part of it, and whether anything has been changed. */
export function useDraft<T extends object>(
  key: string,
  initial: T,
): [T, (change: Partial<T>) => void, boolean] {
  const draft = draftAt(key) as Signal<Partial<T> | undefined>;
  const change = (part: Partial<T>) =>
    inBrowser.set(nameOf(key), (draft.value = { ...draft.peek(), ...part }));
  return [{ ...initial, ...draft.value }, change, !!draft.value];
}
