import { Chances, type Outcomes } from '../army/forms';
import { useAsk } from '../campaign/ask';
import type { Amount, Chance, Values } from '../campaign/values';
import { Meter } from '../ui/bars';
import { Facts, Loaded } from '../ui/layout';
import { figure } from '../ui/words';

interface Forecast {
  win: Chance;
  win_margin: Chance;
  lose: Chance;
  mean_losses: Amount;
  mean_foe_losses: Amount;
  mean_rounds: Amount;
  losses: Outcomes[];
  trials: number;
}

// A larger battle is fought fewer times, so that its odds come as quickly.
const trialsFor = (fighters: number) =>
  Math.max(20, Math.min(2000, Math.round(400_000 / Math.max(1, fighters))));

export function Odds({
  of,
  fighters,
  brief = false,
}: {
  of: Values;
  fighters: number;
  brief?: boolean;
}) {
  const asked = useAsk<Forecast>('odds', { ...of, '--trials': trialsFor(fighters) });
  return (
    <Loaded asked={asked}>
      {(odds) => (
        <div class={asked.stale ? 'odds stale' : 'odds'} aria-live="polite">
          <Facts
            large
            of={{
              'Our side wins': odds.win.text,
              'The foe wins': odds.lose.text,
              Neither:
                odds.win.chance + odds.lose.chance < 0.99 &&
                `${Math.round(100 * (1 - odds.win.chance - odds.lose.chance))}%`,
            }}
          />
          <Meter
            parts={[
              ['ours', odds.win.chance],
              ['none', 1 - odds.win.chance - odds.lose.chance],
              ['foe', odds.lose.chance],
            ]}
          />
          <Facts
            of={{
              'Our likely dead': odds.mean_losses.text,
              Theirs: odds.mean_foe_losses.text,
              Rounds: odds.mean_rounds.text,
            }}
          />
          {!brief && <Chances title="How many of ours may die" of={odds.losses} />}
          <small>
            From {figure(odds.trials)} imagined battles, give or take {odds.win_margin.text}.
          </small>
        </div>
      )}
    </Loaded>
  );
}
