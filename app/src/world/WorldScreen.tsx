// Everyone and everything, by kind.
import { Plus } from 'lucide-preact';
import { useAsk } from '../campaign/ask';
import { type Glance, type Names, type UnitRow, useGlance } from '../campaign/overview';
import { subjectHref } from '../shell/address';
import { Action } from '../ui/Action';
import { Badge, Card, Empty, Loaded, Screen, Tabs, tabIn } from '../ui/layout';
import { NameLink, NameLinks } from '../ui/Prose';
import { Table, usePaged } from '../ui/Table';
import { capital, figure } from '../ui/words';
import { KindIcon } from './kinds';

const PAGE = 25;

const TABS = {
  characters: 'Characters',
  parties: 'Parties',
  armies: 'Armies',
  units: 'Units',
  places: 'Places',
  games: 'Games',
  battles: 'Battles',
  assaults: 'Assaults',
};
type Tab = keyof typeof TABS;

const MAKERS: Record<Tab, string[]> = {
  characters: ['character add'],
  parties: ['party add'],
  armies: ['army raise'],
  units: ['unit add'],
  places: ['place add', 'stronghold add'],
  games: ['session open', 'session plan'],
  battles: ['battle start'],
  assaults: ['assault open'],
};

const EVENTS: Partial<Record<Tab, string>> = {
  games: 'session',
  battles: 'battle',
  assaults: 'assault',
};

const EMPTY: Record<Tab, string> = {
  characters: 'There are no characters yet. A referee adds them, or imports a spreadsheet.',
  parties: 'There are no parties yet. A party travels together, and has a purse of its own.',
  armies: 'There are no armies yet. A fighter with a cleared stronghold can raise one.',
  units: 'There are no troop units yet. A party sends them into an assault.',
  places: 'There are no places yet. Games, marches and strongholds are at places.',
  games: 'No game session has been played yet.',
  battles: 'No battle has been fought yet.',
  assaults: 'No assault has been made yet.',
};

export const Tier = ({ of }: { of: string }) => (
  <Badge look={of === 'destroyed' ? 'bad' : of === 'green' ? '' : 'good'}>{of}</Badge>
);

export function Units({ of }: { of: UnitRow[] }) {
  return (
    <Table
      rows={of}
      page={PAGE}
      columns={[
        { label: 'Unit', cell: ({ name }) => <NameLink of={name} /> },
        { label: 'Party', look: 'minor', cell: ({ party }) => <NameLink of={party} /> },
        { label: 'Tier', cell: ({ tier }) => <Tier of={tier} /> },
        { label: 'At best', look: 'minor', cell: ({ max }) => max },
        { label: 'Action points', look: 'number', cell: ({ ap }) => ap },
      ]}
    />
  );
}

const TABLES: Partial<Record<Tab, (glance: Glance) => preact.ComponentChildren>> = {
  characters: ({ characters }) =>
    characters.length > 0 && (
      <Table
        rows={characters}
        page={PAGE}
        columns={[
          {
            label: 'Character',
            cell: ({ name, level, class: calling, retainer_of: master }) => (
              <>
                <NameLink of={name} />
                <small class="under">
                  Level {level} {calling}
                  {master && `, retainer of ${master.text}`}
                </small>
              </>
            ),
          },
          { label: 'Player', look: 'minor', cell: ({ player }) => player && player.text },
          { label: 'Party', look: 'minor', cell: ({ party }) => <NameLink of={party} /> },
          { label: 'XP', look: 'number', cell: ({ xp }) => xp.text },
          { label: 'Money', look: 'number', cell: ({ money }) => money.text },
          { label: 'Now', look: 'minor', cell: ({ doing }) => capital(doing) },
        ]}
      />
    ),
  parties: ({ parties }) =>
    parties.length > 0 && (
      <Table
        rows={parties}
        page={PAGE}
        columns={[
          {
            label: 'Party',
            cell: ({ name, date }) => (
              <>
                <NameLink of={name} />
                <small class="under">{date.text}</small>
              </>
            ),
          },
          { label: 'Members', cell: ({ members }) => <NameLinks of={members} /> },
          { label: 'Purse', look: 'number', cell: ({ money }) => money.text },
        ]}
      />
    ),
  armies: ({ armies }) =>
    armies.length > 0 && (
      <Table
        rows={armies}
        page={PAGE}
        columns={[
          {
            label: 'Army',
            cell: ({ name, doing }) => (
              <>
                <NameLink of={name} />
                <small class="under">{capital(doing)}</small>
              </>
            ),
          },
          { label: 'General', look: 'minor', cell: ({ general }) => <NameLink of={general} /> },
          { label: 'Soldiers', look: 'number', cell: ({ size }) => figure(size) },
          { label: 'Morale', look: 'number', cell: ({ morale }) => morale },
        ]}
      />
    ),
  units: ({ units }) => units.length > 0 && <Units of={units} />,
  places: ({ places }) =>
    places.length > 0 && (
      <Table
        rows={places}
        page={PAGE}
        columns={[
          {
            label: 'Place',
            cell: ({ name, state }) => (
              <>
                <NameLink of={name} />
                <small class="under">{capital(state)}</small>
              </>
            ),
          },
          { label: 'Stronghold of', cell: ({ owner }) => <NameLink of={owner} /> },
          { label: 'Beds', look: 'number', cell: ({ beds }) => beds },
        ]}
      />
    ),
};

/** The latest first. */
function Events({ kind, empty }: { kind: string; empty: string }) {
  const asked = useAsk<Names>('names', { KIND: [kind], '--ended': true });
  const names = asked.data?.names.filter((row) => row.kind === kind).map(({ name }) => name) ?? [];
  const [drawn, more] = usePaged(
    names.sort((one, other) => other.id - one.id),
    PAGE,
  );
  return (
    <Loaded asked={asked}>
      {() =>
        names.length === 0 ? (
          <Empty>{empty}</Empty>
        ) : (
          <>
            <ul class="doors wide">
              {drawn.map(({ id, text }) => (
                <li key={id}>
                  <a href={subjectHref(id)}>
                    <KindIcon of={kind} />
                    <strong>{text}</strong>
                  </a>
                </li>
              ))}
            </ul>
            {more}
          </>
        )
      }
    </Loaded>
  );
}

export function WorldScreen() {
  const glance = useGlance();
  const tab = tabIn(TABS);
  const kind = EVENTS[tab];
  return (
    <Screen
      title="World"
      actions={MAKERS[tab].map((words) => (
        <Action key={words} command={words} Icon={Plus} />
      ))}
    >
      <Tabs tabs={TABS} label="Kinds" />
      <Card key={tab}>
        {kind ? (
          <Events kind={kind} empty={EMPTY[tab]} />
        ) : (
          <Loaded asked={glance}>
            {(data) => TABLES[tab]?.(data) || <Empty>{EMPTY[tab]}</Empty>}
          </Loaded>
        )}
      </Card>
    </Screen>
  );
}
