import { CalendarPlus } from 'lucide-preact';
import { useAskNow } from '../campaign/ask';
import { isReferee } from '../campaign/identity';
import { useGlance } from '../campaign/overview';
import { href } from '../shell/address';
import { Action } from '../ui/Action';
import { Card, Empty, Loaded, Screen } from '../ui/layout';
import { timeHere } from '../ui/words';
import { GameCard, type Games, SignUp, seatsText } from './GameCard';

export function GamesScreen() {
  useGlance(); // The buttons need it, so it comes in the same round trip.
  return (
    <Screen
      title="Games to come"
      actions={
        <Action
          command="session plan"
          Icon={CalendarPlus}
          look={isReferee() ? 'primary' : undefined}
          orAsk
        >
          {isReferee() ? 'Plan a game' : 'Suggest a game'}
        </Action>
      }
    >
      <Loaded asked={useAskNow<Games>('games')}>
        {({ games }) =>
          games.length === 0 ? (
            <Card>
              <Empty>
                No game is planned. Once a referee plans one, players take their seats here.
              </Empty>
            </Card>
          ) : (
            <div class="tiles wide">
              {games.map((game) => (
                <GameCard key={game.name} of={game} />
              ))}
            </div>
          )
        }
      </Loaded>
      <p>
        <small>Times are in your own time zone.</small>{' '}
        <a href={href('/world', { tab: 'games' })}>Games that were played</a>
      </p>
    </Screen>
  );
}

export function NextGames({ of: { games } }: { of: Games }) {
  if (games.length === 0) return null;
  return (
    <Card title="Next games" aside={<a href={href('/games')}>The games board</a>} look="live">
      <ul class="settings">
        {games.slice(0, 3).map((game) => (
          <li key={game.name}>
            <div>
              <strong>{game.name}</strong>
              <small class="under">
                {timeHere(game.when)} · {seatsText(game)}
              </small>
            </div>
            <div class="buttons">
              <SignUp of={game} />
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
