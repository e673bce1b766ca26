import { FIRST_ROWS } from '../campaign/pages';
import { useAsk } from '../campaign/ask';
import type { Amount, Name } from '../campaign/values';
import { query } from '../shell/address';
import { Meter } from '../ui/bars';
import { Card, Empty, Loaded, Screen, ShowAll, Tabs, showsAll } from '../ui/layout';
import { Prose } from '../ui/Prose';
import { usePaged } from '../ui/Table';
import { humane } from '../ui/words';

interface Board {
  boards: string[];
  tallies: string[];
  rows: { rank: number; name: Name | string; value: Amount; tied: boolean; note: string }[];
}

const MEANINGS: Record<string, string> = {
  kills: 'The foes that each army has killed.',
  soldiers: 'Single soldiers, by their kills.',
  sessions: 'The games that each character has played.',
  luck: 'How far each one’s dice are from average. Within 2 of zero is ordinary.',
};

function Ranking({ rows }: Board) {
  const [drawn, more] = usePaged(showsAll() ? rows : rows.slice(0, FIRST_ROWS));
  const most = Math.max(...drawn.map(({ value }) => Math.abs(value.hundredths)));
  if (rows.length === 0) return <Empty>Nobody is on this board yet.</Empty>;
  return (
    <>
      <ol class="ranking">
        {drawn.map(({ rank, tied, name, note, value }, place) => (
          <li key={place}>
            <span class="step">
              {tied && '='}
              {rank}
            </span>
            <div>
              <p>
                <Prose of={name} /> <small>{note}</small>
              </p>
              <Meter
                parts={[[value.hundredths < 0 ? 'foe' : 'ours', Math.abs(value.hundredths) / most]]}
              />
            </div>
            <strong>{value.text}</strong>
          </li>
        ))}
      </ol>
      {more || (!showsAll() && drawn.length === FIRST_ROWS && <ShowAll>Show everyone</ShowAll>)}
    </>
  );
}

export function LeadersScreen() {
  const board = query.value.get('board') ?? 'xp';
  const asked = useAsk<Board>('leaderboard', { BOARD: board, '--all': showsAll() });
  // A tally that nobody holds on the date has no board, and so no list of the others.
  const { boards = [], tallies = [] } =
    useAsk<Board>('leaderboard', asked.failure ? { BOARD: 'xp' } : null).data ?? asked.data ?? {};
  return (
    <Screen title="Leaders">
      <Tabs
        name="board"
        label="Boards"
        tabs={Object.fromEntries(
          ['xp', ...boards, ...tallies, board].map((name) => [name, humane(name)]),
        )}
      />
      <Card>
        {MEANINGS[board] && <p class="lead">{MEANINGS[board]}</p>}
        {asked.failure?.code === 'unknown' ? (
          <Empty>Nobody is on this board yet.</Empty>
        ) : (
          <Loaded asked={asked}>{(data) => <Ranking key={board} {...data} />}</Loaded>
        )}
      </Card>
    </Screen>
  );
}
