// A site holds the whole log once, and its filters are applied here.
import type { Entry } from '../campaign/values';
import { folded } from '../ui/words';
import { factsAt } from './facts';

interface Filter {
  at?: number;
  subject?: number;
  kinds?: string[];
  except?: string[];
  from?: number;
  to?: number;
  search?: string;
  withVoid?: boolean;
  latest?: number;
}

async function saying(entries: Entry[], search: string): Promise<Entry[]> {
  const texts = await Promise.all(entries.map(({ entry }) => factsAt('words', entry.entry, '')));
  return entries.filter((_, place) => (texts[place]?.words as string).includes(folded(search)));
}

export async function chronicle({
  at,
  subject,
  kinds,
  except,
  from,
  to,
  search,
  withVoid,
  latest,
}: Filter): Promise<Entry[]> {
  let entries = ((await factsAt('log', 0, '', at))?.entries ?? []) as Entry[];
  entries = entries.filter(
    (row) =>
      (withVoid || !row.void) &&
      !except?.includes(row.kind) &&
      (!kinds?.length || kinds.includes(row.kind) || (row.sealed && kinds.includes('sealed'))),
  );
  if (subject) {
    const named = new Set((await factsAt('named-in', subject, ''))?.entries as number[]);
    entries = entries.filter(({ entry }) => named.has(entry.entry));
  }
  if (subject || (at ?? from ?? to) !== undefined) {
    const last = Math.min(at ?? Infinity, to ?? Infinity);
    entries = entries
      .filter(({ date }) => date && date.day >= (from ?? -Infinity) && date.day <= last)
      .sort((one, other) => one.date!.day - other.date!.day);
  }
  if (search) entries = await saying(entries, search);
  return entries
    .slice(-(latest ?? entries.length))
    .sort((one, other) => one.entry.entry - other.entry.entry);
}
