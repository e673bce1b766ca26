import { type Asked, useAsk } from '../campaign/ask';
import { isReferee } from '../campaign/identity';
import type { Amount, Day, EntryLink, Log, Sentence, Values } from '../campaign/values';
import type { Point } from '../extras/plot';
import { numberIn } from '../shell/address';
import { showsAll, tabIn } from '../ui/layout';

/** What the status of every kind of subject has. */
export interface Subject {
  id: number;
  name: string;
  kind: string;
  date: Day;
  tallies: { tally: string; balance: Amount }[];
  rulings: { entry: EntryLink; text: Sentence }[];
}

export interface Statement {
  statement: {
    entry: EntryLink;
    date: Day;
    tally: string;
    amount: Amount;
    balance: Amount;
    text: Sentence;
  }[];
}

export const RECORDS = { history: 'History', statement: 'Statement' };
export const LATEST = 12;
export const LATEST_POSTINGS = 20;

export interface Dossier {
  status: Asked<Subject>;
  trend: Asked<{ points: Point[] }>;
  history: Asked<Log>;
  statement: Asked<Statement>;
  notes: Asked<Log>;
}

// A link does not say what kind of thing it leads to. Until that is known, all that any kind shows
// is asked for at once, so that the screen takes one round trip.
const eventful = new Set<string>();

export function useDossier(NAME: Values['NAME']): Dossier {
  const key = JSON.stringify(NAME);
  const step = numberIn('step');
  const wanted = (values: Values, when = true) =>
    when && !eventful.has(key) ? { NAME, ...values } : null;
  const status = useAsk<Subject>('status', {
    NAME,
    '--all': showsAll() && step === undefined,
    '--true': isReferee(),
  });
  if (['battle', 'game session'].includes(status.data?.kind ?? '')) eventful.add(key);
  const tab = tabIn(RECORDS, 'record');
  return {
    status,
    trend: useAsk('trend', wanted({ '--all': true })),
    history: useAsk('log', wanted({ '--latest': LATEST }, tab === 'history')),
    statement: useAsk('balance', wanted({ '--all': showsAll() }, tab === 'statement')),
    notes: useAsk('log', wanted({ '--kind': ['note'], '--latest': LATEST })),
  };
}
