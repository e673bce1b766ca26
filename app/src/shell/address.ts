// Every view and filter has its own address, after the #, so that a copy on disk has them too.
import { computed, signal } from '@preact/signals';
import '../campaign/identity'; // It takes any token out of the address first.
import { published } from '../campaign/source';
import { inTab } from '../campaign/storage';
import type { Values } from '../campaign/values';

export type Query = Record<string, string | number | undefined>;

const hash = signal(location.hash);
addEventListener('hashchange', () => (hash.value = location.hash));

export const path = computed(() => hash.value.slice(1).split('?')[0] || '/');
export const query = computed(() => new URLSearchParams(/\?(.*)/.exec(hash.value)?.[1]));

export function numberIn(name: string): number | undefined {
  const text = query.value.get(name) ?? '';
  return /^-?\d{1,9}$/.test(text) ? Number(text) : undefined;
}

export const isTimeless = (place: string): boolean =>
  /^\/(do|settings|import|games|proposals)(\/|$)/.test(place);

/** The day that is being looked at, unless that is the present. */
export const at = computed(() => {
  const day = isTimeless(path.value) ? undefined : numberIn('at');
  if (day === undefined || !published) return day;
  return published.days.findLast((offered) => offered <= day) ?? published.days[0];
});

/** It keeps the date that is being looked at. */
export function href(place: string, more: Query = {}): string {
  const pairs = Object.entries<Query[string]>({
    at: isTimeless(place) ? undefined : at.value,
    ...more,
  });
  const search = new URLSearchParams(
    pairs.flatMap(([name, value]) =>
      value === undefined || value === '' ? [] : [[name, String(value)]],
    ),
  ).toString();
  return `#${place}${search && `?${search}`}`;
}

/** This screen, with other filters. */
export const here = (changes: Query): string =>
  href(path.value, { ...Object.fromEntries(query.value), ...changes });

export const subjectHref = (id: number): string => href(`/s/${id}`);

// The name is kept out of the path, where a slash or a per cent sign would have a meaning.
export const itemHref = (name: string): string => href('/item', { name });

/** A command's form, with some of it filled in. */
export function formHref(words: string, values: Values = {}): string {
  const given = JSON.stringify(values);
  return href(`/do/${words.replaceAll(' ', '-')}`, { with: given === '{}' ? '' : given });
}

export function go(address: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', address);
  hash.value = location.hash;
}

export const refine = (changes: Query): void => go(here(changes), { replace: true });

hash.subscribe((address) => {
  if (!/^#(\/do\/|token)/.test(address)) inTab.set('screen', address);
});

/** Where a form was opened from. */
export const lastScreen = (): string =>
  (inTab.get<string>('screen') || '#/').replace(/\bat=-?\d+&?/, '');
