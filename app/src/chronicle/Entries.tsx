// Entries as a story, the latest first.
import {
  Castle,
  Coins,
  Dices,
  Ellipsis,
  Feather,
  Flag,
  Gem,
  History,
  Hourglass,
  Inbox,
  Lock,
  type LucideIcon,
  Repeat,
  ScrollText,
  Shield,
  Swords,
  Tent,
  Users,
} from 'lucide-preact';
import { useState } from 'preact/hooks';
import { guest, isReferee } from '../campaign/identity';
import type { Day, Entry } from '../campaign/values';
import { href } from '../shell/address';
import { Action, mayDo } from '../ui/Action';
import { Badge, Empty } from '../ui/layout';
import { Prose } from '../ui/Prose';
import { usePaged } from '../ui/Table';
import { grouped } from '../ui/words';

export const TOPICS: Record<string, { title: string; Icon: LucideIcon; kinds: string[] }> = {
  games: { title: 'Games', Icon: Tent, kinds: ['session', 'reshare', 'plan', 'signup'] },
  rolls: { title: 'Rolls', Icon: Dices, kinds: ['roll'] },
  notes: { title: 'Notes', Icon: Feather, kinds: ['note'] },
  money: { title: 'Money and XP', Icon: Coins, kinds: ['pay', 'award'] },
  items: { title: 'Items', Icon: Gem, kinds: ['item', 'sale'] },
  upkeep: { title: 'Upkeep', Icon: Repeat, kinds: ['upkeep', 'due', 'repay'] },
  requests: { title: 'Requests', Icon: Inbox, kinds: ['propose', 'approve', 'decline'] },
  people: {
    title: 'People and places',
    Icon: Users,
    kinds: ['character', 'party', 'place', 'rename'],
  },
  armies: { title: 'Armies', Icon: Flag, kinds: ['army', 'recruit', 'train', 'march'] },
  battles: { title: 'Battles', Icon: Swords, kinds: ['battle'] },
  assaults: { title: 'Assaults', Icon: Castle, kinds: ['assault', 'unit', 'ap'] },
  time: { title: 'Time', Icon: Hourglass, kinds: ['advance', 'downtime', 'remind'] },
  rulings: { title: 'Rulings', Icon: Shield, kinds: ['ruling', 'rules'] },
  takebacks: { title: 'Taken back', Icon: History, kinds: ['undo', 'rewind', 'amend', 'restore'] },
  sealed: { title: 'Sealed', Icon: Lock, kinds: ['sealed', 'reveal'] },
};

const ICONS = new Map(
  Object.values(TOPICS).flatMap(({ Icon, kinds }) => kinds.map((kind) => [kind, Icon])),
);

export const CORRECTABLE = ['pay', 'award', 'sale', 'note'];

const takesBack = (kind: string) => ['undo', 'rewind', 'amend'].includes(kind);

/** What can be done to an entry. */
export function EntryActions({
  of: { entry, kind, sealed, author, closes, void: isVoid },
}: {
  of: Pick<Entry, 'entry' | 'kind' | 'sealed' | 'author' | 'closes' | 'void'>;
}) {
  const which = { ENTRY: String(entry.entry) };
  const own =
    author === guest.value?.name &&
    ['note', 'pay', 'ap', 'item', 'repay', 'propose'].includes(kind);
  const undoable = isReferee()
    ? !takesBack(kind) && !['init', 'adopt', 'reveal', 'approve'].includes(kind)
    : own;
  if (isVoid) return null;
  return (
    <>
      {(CORRECTABLE.includes(kind) || !!closes) && !sealed && (
        <Action command="amend" with={which} look="small">
          Correct
        </Action>
      )}
      {undoable && <Action command="undo" with={which} look="small" />}
      {takesBack(kind) && <Action command="restore" with={which} look="small" />}
      {sealed && (
        <Action command="reveal" with={which} look="small">
          Reveal
        </Action>
      )}
    </>
  );
}

function Told({ entry, still }: { entry: Entry; still: boolean }) {
  const [open, setOpen] = useState(false);
  const Icon = ICONS.get(entry.kind) ?? ScrollText;
  const audit = href(`/entry/${entry.entry.entry}`);
  return (
    <li class={entry.void && !still ? 'void' : ''}>
      <Icon aria-hidden />
      <div>
        <div class="written">
          <Prose of={entry.text} marked={entry.kind === 'note'} />
        </div>
        <small>
          <a href={audit}>Entry {entry.entry.entry}</a> by {entry.author}{' '}
          {entry.void && !still && <Badge look="bad">void</Badge>}{' '}
          {entry.sealed && <Badge>sealed</Badge>}
        </small>
        {open && (
          <div class="buttons">
            <a class="button small" href={audit}>
              Audit
            </a>
            <EntryActions of={entry} />
          </div>
        )}
      </div>
      {!still && mayDo('undo') && (
        <button
          class="icon live"
          aria-label={`Actions for entry ${entry.entry.entry}`}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <Ellipsis aria-hidden />
        </button>
      )}
    </li>
  );
}

/** With `still`, they are only to be read, as in a preview. */
export function Entries({
  of,
  empty,
  page = 120,
  still = false,
}: {
  of: Entry[];
  empty: string;
  page?: number;
  still?: boolean;
}) {
  // An entry with no date of its own is told with the next one that has. A take-back is told above
  // all that was written before it. The very latest of either stand by themselves.
  const lastDated = of.findLastIndex(({ date }) => date);
  let soonest: Day | null = null;
  const following = of
    .toReversed()
    .map(({ date }) => (soonest = date ?? soonest))
    .reverse();
  let furthest: Day | null = null;
  const dated = of.map((entry, place) => {
    if (entry.date && entry.date.day > (furthest?.day ?? -Infinity)) furthest = entry.date;
    const next = following[place];
    const sooner = next && !takesBack(entry.kind) && next.day < (furthest?.day ?? Infinity);
    const date = entry.date ?? (place > lastDated ? null : sooner ? next : furthest);
    return { entry, date, order: date?.day ?? (place > lastDated ? 1 : -1) * Number.MAX_VALUE };
  });
  dated.reverse().sort((one, other) => Math.sign(other.order - one.order));
  const [drawn, more] = usePaged(dated, page);
  if (of.length === 0) return <Empty>{empty}</Empty>;
  return (
    <div class="story">
      {grouped(drawn, ({ order }) => order).map(([order, those]) => (
        <section key={order}>
          {those[0]?.date && <h3>{those[0].date.text}</h3>}
          <ol>
            {those.map(({ entry }) => (
              <Told key={entry.entry.entry} entry={entry} still={still} />
            ))}
          </ol>
        </section>
      ))}
      {more}
    </div>
  );
}
