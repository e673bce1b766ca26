// Questions that a screen asks as it is drawn. Their answers follow the date and the campaign's news.
import { type Signal, signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { at } from '../shell/address';
import { edition, send } from './connection';
import type { Failure, Request, Result, Values } from './values';

const MOST_KEPT = 200;

/** How many answers are on their way. */
export const awaited = signal(0);

class Slot {
  readonly result: Signal<Result<unknown> | undefined> = signal(undefined);
  watchers = 0;
  private edition = -1;
  private loading = false;

  constructor(private readonly request: Request) {}

  async refresh(): Promise<void> {
    if (this.loading || this.edition === edition.peek()) return;
    this.edition = edition.peek();
    this.loading = true;
    awaited.value = awaited.peek() + 1;
    const result = await send(this.request);
    this.loading = false;
    // An old answer is better than none, under the banner that says it may be old.
    const old = this.result.peek();
    const isNews =
      result.failure?.code !== 'offline' && JSON.stringify(result) !== JSON.stringify(old);
    if (isNews || !old) this.result.value = result;
    if (this.watchers > 0) void this.refresh();
    awaited.value--;
  }
}

const slots = new Map<string, Slot>();

edition.subscribe(() => {
  for (const slot of slots.values()) if (slot.watchers > 0) void slot.refresh();
});

// A file's contents are too long to compare at every keystroke.
const uploads = new WeakMap<object, number>();
let uploaded = 0;
function briefly(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || !('base64' in value)) return value;
  if (!uploads.has(value)) uploads.set(value, ++uploaded);
  return uploads.get(value);
}

export const keyOf = (value: unknown): string => JSON.stringify(value, briefly);

function slotFor(request: Request): Slot {
  const key = keyOf(request);
  const slot = slots.get(key) ?? new Slot(request);
  slots.delete(key);
  for (const [oldest, { watchers }] of slots) {
    if (slots.size < MOST_KEPT) break;
    if (watchers === 0) slots.delete(oldest);
  }
  slots.set(key, slot);
  return slot;
}

export interface Asked<T> {
  data?: T;
  failure?: Failure;
  /** It is still the answer to the component's question before this one. */
  stale?: boolean;
}

/** About the present, whatever the date in the address. With no values, nothing is asked. */
export function useAskNow<T>(command: string, values: Values | null = {}): Asked<T> {
  const slot = values && slotFor({ command, arguments: values });
  void slot?.refresh();
  useLayoutEffect(() => {
    if (!slot) return;
    slot.watchers++;
    return () => void slot.watchers--;
  }, [slot]);

  const latest = useRef<Result<unknown> | undefined>(undefined);
  const result = slot?.result.value;
  if (result || !slot) latest.current = result;
  return { ...(latest.current as Result<T> | undefined), stale: !!slot && !result };
}

/** About the date in the address. */
export function useAsk<T>(command: string, values: Values | null = {}): Asked<T> {
  const day = at.value;
  return useAskNow(command, values && day !== undefined ? { ...values, '--at': { day } } : values);
}
