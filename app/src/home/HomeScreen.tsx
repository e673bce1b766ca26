import { Backpack, Coins, Dices, Feather, Swords, Tent } from 'lucide-preact';
import { useAsk, useAskNow } from '../campaign/ask';
import { size } from '../campaign/connection';
import { guest, isReferee, token } from '../campaign/identity';
import { type CharacterRow, type Glance, isMine, useGlance, useSpan } from '../campaign/overview';
import { inBrowser } from '../campaign/storage';
import type { Day, Log } from '../campaign/values';
import { Entries } from '../chronicle/Entries';
import type { Games } from '../games/GameCard';
import { NextGames } from '../games/GamesScreen';
import { Approvals, useProposals } from '../proposals/ProposalsScreen';
import { at, href, subjectHref } from '../shell/address';
import { Action, mayDo } from '../ui/Action';
import { Card, Empty, Facts, Loaded, Screen, Stack, Unanswered } from '../ui/layout';
import { NameLink } from '../ui/Prose';
import { capital } from '../ui/words';
import { Due, InDebt, NextLevel, PartyDates, UnderWay } from './cards';
import { FirstSteps } from './FirstSteps';

const LATEST = 8;
const MOST_UNSEEN = 30;

// How far this person had read when the app was opened.
const seenKey = `seen ${token?.slice(0, 8)}`;
const seen = inBrowser.get<number>(seenKey) ?? Infinity;

function Latest() {
  const unseen = token && at.value === undefined ? Math.min(size.value - seen, MOST_UNSEEN) : 0;
  const log = useAsk<Log>('log', {
    '--latest': Math.max(LATEST, unseen),
    '--except': isReferee() ? ['due', 'upkeep'] : ['due'],
  });
  const fresh = log.data?.entries.filter(({ entry }) => entry.entry > seen) ?? [];
  const since = unseen > 0 && fresh.length > 0 && !isReferee();
  if (log.data && at.value === undefined) inBrowser.set(seenKey, size.value);
  return (
    <Card
      title={since ? 'Since you last looked' : 'The latest'}
      aside={<a href={href('/chronicle')}>The whole chronicle</a>}
    >
      <Loaded asked={log}>
        {({ entries }) => (
          <Entries of={since ? fresh : entries.slice(-LATEST)} empty="Nothing has happened yet." />
        )}
      </Loaded>
    </Card>
  );
}

function OwnCharacter({ of, today }: { of: CharacterRow; today: Day }) {
  const name = of.name.text;
  return (
    <Card title={<NameLink of={of.name} />} look="own">
      <p class="over">
        Level {of.level} {of.class}
        {of.party && (
          <>
            , of <NameLink of={of.party} />
          </>
        )}
      </p>
      <Facts
        large
        of={{ Money: of.money.text, XP: of.xp.text, Debt: of.debt.hundredths > 0 && of.debt.text }}
      />
      <NextLevel of={of} />
      <p>{capital(of.doing) || `Free to play, on ${today.text}`}.</p>
      <div class="buttons">
        <Action command="roll" with={{ '--for': name }} Icon={Dices}>
          Roll
        </Action>
        <Action command="pay" with={{ FROM: name }} Icon={Coins}>
          Spend
        </Action>
        {of.debt.hundredths > 0 && (
          <Action command="repay" with={{ NAME: name, owes: of.debt.text }}>
            Repay
          </Action>
        )}
        <Action command="note" with={{ '--about': name }} Icon={Feather}>
          Write
        </Action>
        <a class="button" href={subjectHref(of.name.id)}>
          <Backpack aria-hidden />
          Inventory
        </a>
        {mayDo('item buy') && (
          <a class="button" href={href('/items', { for: name })}>
            Shop
          </a>
        )}
        {mayDo('propose') && (
          <a class="button" href={href('/proposals')}>
            Ask
          </a>
        )}
      </div>
    </Card>
  );
}

function OwnCharacters({ of: { characters, today } }: { of: Glance }) {
  const own = characters.filter(({ player, standing }) => isMine(player) && standing === 'active');
  if (own.length === 0 && guest.value?.role === 'player') {
    return (
      <Card look="live">
        <Empty>
          No character in play is {guest.value.name}’s. Ask for a new one, or ask your referee to
          name you as a character’s player.
        </Empty>
        <div class="buttons">
          <Action command="character add" with={{ '--player': guest.value.name }} orAsk>
            Ask for a new character
          </Action>
        </div>
      </Card>
    );
  }
  return own.length === 0 ? null : (
    <div class="tiles live">
      {own.map((character) => (
        <OwnCharacter key={character.name.id} of={character} today={today} />
      ))}
    </div>
  );
}

function Today() {
  const span = useSpan().data;
  if (!mayDo('advance')) return null;
  return (
    <Card look="today">
      <div>
        <p class="over">Today{span?.weekday && ` is ${span.weekday}`}</p>
        <h2>{span?.today.text ?? '…'}</h2>
      </div>
      <div class="buttons">
        {['day', 'week', 'month'].map((unit) => (
          <Action key={unit} command="advance" with={{ N: '1', UNIT: `${unit}s` }}>
            +1 {unit}
          </Action>
        ))}
        <Action command="advance" with={{ way: 'to' }}>
          To a date
        </Action>
      </div>
    </Card>
  );
}

export function HomeScreen() {
  const glance = useGlance();
  // These are about the real present.
  const now = at.value === undefined;
  const games = useAskNow<Games>('games', now ? {} : null).data;
  const proposals = useProposals(now && !!token).data;
  const actions = isReferee() ? (
    <>
      <Action command="session open" Icon={Tent} look="primary">
        Open a game
      </Action>
      {!!glance.data?.armies.length && <Action command="battle start" Icon={Swords} />}
      <Action command="roll" Icon={Dices}>
        Roll
      </Action>
      <Action command="award" Icon={Coins} />
      <Action command="note" Icon={Feather}>
        Note
      </Action>
    </>
  ) : undefined;
  return (
    <Screen title="Home" actions={actions}>
      {!glance.data && <Unanswered asked={glance} />}
      {glance.data &&
        (isReferee() ? (
          <>
            <FirstSteps of={glance.data} />
            <Today />
          </>
        ) : (
          <OwnCharacters of={glance.data} />
        ))}
      <div
        class={isReferee() || games?.games.length ? 'columns side-first' : 'columns'}
        hidden={!glance.data || !guest.value}
      >
        <Latest />
        {glance.data && (
          <Stack>
            {proposals && <Approvals of={proposals} />}
            {games && <NextGames of={games} />}
            <UnderWay of={glance.data} />
            <Due of={glance.data} />
            {isReferee() && <InDebt of={glance.data} />}
            <PartyDates of={glance.data} />
          </Stack>
        )}
      </div>
    </Screen>
  );
}
