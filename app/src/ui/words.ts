// Numbers and lists, as people read them.
import type { Time } from '../campaign/values';

const NUMBERS = new Intl.NumberFormat('en');

export const figure = (number: number): string => NUMBERS.format(number);
export const count = (number: number, one: string, many = `${one}s`): string =>
  `${figure(number)} ${number === 1 ? one : many}`;
export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
/** "days-per-real-day" as "Days per real day". */
export const humane = (key: string): string =>
  capital(key.replace(/[-_]+/g, ' ').trim().toLowerCase()).replace(/\b(xp|ap)\b/i, (word) =>
    word.toUpperCase(),
  );

/** As names are compared. */
export const folded = (text: string): string =>
  text.normalize('NFKC').toLowerCase().trim().replace(/\s+/g, ' ');

/** In the reader's own zone, which it names. */
export const timeHere = ({ time }: Time): string =>
  new Date(1000 * time).toLocaleString(undefined, {
    weekday: 'long',
    day: 'numeric',
    month: 'long',
    year: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    timeZoneName: 'short',
  });

/** "1-3,7". */
export function rangesOf(numbers: Iterable<number>): string {
  const runs: [number, number][] = [];
  for (const number of [...numbers].sort((one, other) => one - other)) {
    const last = runs.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(',');
}

export function numbersIn(ranges: string): number[] {
  return [...ranges.matchAll(/(\d{1,7})(?:-(\d{1,7}))?/g)].flatMap(([, first, last = first]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, place) => Number(first) + place),
  );
}

/** In the order in which each key first comes. */
export function grouped<Item, Key>(items: Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups];
}
