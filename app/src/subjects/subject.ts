import { type Asked, useAsk } from '../campaign/ask';
import { isReferee } from '../campaign/identity';
import type { Amount, Day, Entry, EntryLink, Name, Sentence, Values } from '../campaign/values';
import type { Point } from '../extras/plot';
import type { Held } from '../items/items';
import { showsAll, tabIn } from '../ui/layout';

export interface Debt {
  name: Name;
  amount: Amount;
  to: Name | null;
  tally: string;
}

/** What the status of every kind of subject has. */
export interface Subject {
  id: number;
  name: string;
  kind: string;
  date: Day;
  tallies: { tally: string; balance: Amount }[];
  rulings: { entry: EntryLink; text: Sentence }[];
  points: Point[];
  history: Entry[];
  notes: Entry[];
  reports: { session: Name; date: Day; text: string }[];
  items: Held[];
  items_worth: Amount;
  debts: Debt[];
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

/** The status of a subject, with its history. */
export function useSubject(NAME: Values['NAME']): Asked<Subject> {
  const asked = useAsk<Subject>('status', {
    NAME,
    '--history': true,
    '--all': showsAll(),
    '--true': isReferee(),
  });
  useStatement(NAME); // It is asked for now, so that it comes in the same round trip.
  return asked;
}

export function useStatement(NAME: Values['NAME']): Asked<Statement> {
  return useAsk(
    'balance',
    tabIn(RECORDS, 'record') === 'statement' ? { NAME, '--all': showsAll() } : null,
  );
}
