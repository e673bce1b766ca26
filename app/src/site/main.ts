// Answers the app from the files of a published site, as the server would have. It is a script of
// its own, which only a site loads.
import {
  type Day,
  type Item,
  type Request,
  type Result,
  type Values,
  failed,
} from '../campaign/values';
import { folded, grouped } from '../ui/words';
import { FIRST_ITEMS, LATEST, LATEST_IN_MONTH } from '../campaign/pages';
import { type Answer, factsAt, numberFor } from './facts';
import { chronicle } from './log';
import { receipt } from './receipt';

const numberOf = (value: unknown, key: 'id' | 'day') =>
  (value as Record<string, number> | undefined)?.[key];

/** What only grows is stored whole, and its later rows are left out here. */
async function upTo(
  at: number | undefined,
  whole: Promise<Answer | undefined>,
  table: string,
  column = 'date',
) {
  const answer = await whole;
  const rows = (answer?.[table] ?? []) as Record<string, Day>[];
  return (
    answer && { ...answer, [table]: rows.filter((row) => row[column]!.day <= (at ?? Infinity)) }
  );
}

async function withHistory(subject: number, at?: number) {
  const [status, trend, history] = await Promise.all([
    factsAt('status', subject, '', at),
    upTo(at, factsAt('trend', subject, '', at), 'points'),
    chronicle({ at, subject, latest: LATEST }),
  ]);
  return status && { ...status, ...trend, history };
}

async function month(values: Values, at?: number) {
  const day = numberOf(values.DATE, 'day') ?? ((await factsAt('date', 0, '', at))?.date as Day).day;
  const page = await factsAt('calendar', await numberFor('calendar', day), '');
  if (!page || values['--days']) return page;
  const within = {
    at,
    from: (page.first as Day).day,
    to: (page.last as Day).day,
  };
  const entries = await chronicle(within);
  const counts = grouped(entries, ({ date }) => date!.day).map(([each, those]) => ({
    day: each,
    entries: those.length,
  }));
  return { ...page, counts, entries: await chronicle({ ...within, latest: LATEST_IN_MONTH }) };
}

async function catalogue(command: string, search: string, at?: number) {
  const all = ((await factsAt(command, 0, '', at))?.items ?? []) as { name: Item }[];
  const items = all.filter(({ name }) => folded(name.text).includes(folded(search)));
  return { items: items.slice(0, FIRST_ITEMS), more: items.length > FIRST_ITEMS };
}

async function lookUp({ command, arguments: values }: Request): Promise<Answer | undefined> {
  const at = numberOf(values['--at'], 'day');
  const id = numberOf(values.NAME, 'id') ?? 0;
  const text = (name: string) => values[name] as string | undefined;
  switch (command) {
    case 'status':
      if (values['--soldier']) return factsAt('soldier', id, ` ${text('--soldier')}`, at);
      if (values['--as-of']) return factsAt(command, id, ` as-of ${text('--as-of')}`);
      if (values['--fallen'])
        return upTo(at, factsAt(command, id, ' fallen', at), 'fallen', 'left');
      return values['--history'] ? withHistory(id, at) : factsAt(command, id, '', at);
    case 'balance':
      return upTo(at, factsAt(command, id, '', at), 'statement');
    case 'leaderboard':
      return factsAt(command, 0, ` ${text('BOARD')}`, at);
    case 'items':
    case 'shop':
      return values['--all']
        ? factsAt(command, 0, '', at)
        : catalogue(command, text('--search') ?? '', at);
    case 'item show':
      return factsAt(command, 0, ` ${text('ITEM')}`, at);
    case 'audit':
      return factsAt(command, Number(values.ENTRY), '');
    case 'calendar':
      return month(values, at);
    case 'log':
      return {
        entries: await chronicle({
          at,
          subject: id,
          kinds: values['--kind'] as string[] | undefined,
          except: values['--except'] as string[] | undefined,
          from: numberOf(values['--from'], 'day'),
          to: numberOf(values['--to'], 'day'),
          search: text('--search'),
          withVoid: !!values['--void'],
          latest: values['--latest'] as number | undefined,
        }),
      };
    default:
      return factsAt(command, 0, '', at);
  }
}

async function attempt<T>(work: Promise<T | undefined>): Promise<Result<T>> {
  try {
    const data = await work;
    return data
      ? { data }
      : failed('unknown', 'This copy has no such page for that date.', 'Try a later date.');
  } catch {
    return failed(
      'unavailable',
      'A file of this copy is missing or damaged.',
      'Reload. If that does not help, ask your referee to publish it again.',
    );
  }
}

window.musterSite = {
  answer: (request) => attempt(lookUp(request)),
  receipt: (entry) => attempt(receipt(entry)),
};
