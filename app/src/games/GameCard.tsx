import { Tent } from 'lucide-preact';
import { isReferee } from '../campaign/identity';
import { useGlance, useOwn } from '../campaign/overview';
import { performAtOnce } from '../campaign/perform';
import type { Name, Time } from '../campaign/values';
import { Action, mayDo } from '../ui/Action';
import { Meter } from '../ui/bars';
import { Download } from '../ui/Download';
import { Badge, Card } from '../ui/layout';
import { Markdown } from '../ui/Markdown';
import { Prose } from '../ui/Prose';
import { count, timeHere } from '../ui/words';

/** A seat whose character was taken back has only the name. */
type Seat = Name | string;
const nameIn = (seat: Seat) => (typeof seat === 'string' ? seat : seat.text);

export interface Game {
  name: string;
  when: Time;
  referee: string;
  levels: string;
  seats: number | null;
  seated: Seat[];
  waiting: Seat[];
  about: string;
}

export interface Games {
  games: Game[];
}

export function seatsText({ seats, seated, waiting }: Game): string {
  if (seats === null) return `${seated.length} signed up`;
  if (seated.length < seats) return `${count(seats - seated.length, 'seat')} free`;
  return waiting.length > 0 ? `Full, with ${waiting.length} waiting` : 'Full';
}

/** The button says whether it gives a seat or a wait, and does only what it says. */
export function SignUp({ of }: { of: Game }) {
  const own = useOwn()?.map(({ value }) => value) ?? [];
  if (!mayDo('session signup')) return null;
  const signed = [...of.seated, ...of.waiting].map(nameIn).find((name) => own.includes(name));
  if (signed) {
    const place = of.waiting.map(nameIn).indexOf(signed) + 1;
    return (
      <>
        <Badge look={place ? 'warm' : 'good'}>
          {place ? `${signed} is number ${place} in line` : `${signed} has a seat`}
        </Badge>
        <button
          class="small"
          onClick={() =>
            void performAtOnce('session withdraw', { SESSION: of.name, CHARACTER: signed })
          }
        >
          Withdraw
        </button>
      </>
    );
  }
  const full = of.seats !== null && of.seated.length >= of.seats;
  return (
    <>
      {own.map((CHARACTER) => (
        <button
          key={CHARACTER}
          class={full ? 'small' : 'small primary'}
          onClick={() =>
            void performAtOnce('session signup', {
              SESSION: of.name,
              CHARACTER,
              '--no-wait': !full,
            })
          }
        >
          {full ? 'Wait for a seat' : 'Take a seat'} with {CHARACTER}
        </button>
      ))}
    </>
  );
}

export function GameCard({ of }: { of: Game }) {
  const { name, when, referee, levels, seats, seated, waiting, about } = of;
  const which = { SESSION: name };
  const players = seated.filter((seat) => typeof seat !== 'string').map(nameIn);
  const retainers = (useGlance().data?.characters ?? [])
    .filter(
      ({ standing, retainer_of: master }) =>
        standing === 'active' && master && players.includes(master.text),
    )
    .map((retainer) => retainer.name.text);
  return (
    <Card title={name} aside={<Badge>{seatsText(of)}</Badge>} look="own">
      <p>
        <strong>{timeHere(when)}</strong>
        <small class="under">
          Run by {referee}
          {levels && `, for levels ${levels}`}
        </small>
      </p>
      {about && (
        <div class="written">
          <Markdown text={about} />
        </div>
      )}
      {seats !== null && <Meter parts={[['good', seated.length / seats]]} />}
      <p>
        {seated.length > 0 ? (
          <>
            Seated: <Prose of={seated} />
          </>
        ) : (
          'Nobody has signed up yet.'
        )}
        {waiting.length > 0 && (
          <small class="under">
            Waiting, in order: <Prose of={waiting} />
          </small>
        )}
      </p>
      <div class="buttons small live">
        <SignUp of={of} />
        {isReferee() && (
          <>
            <Action
              command="session open"
              with={{
                NAME: name,
                '--with': [...new Set([...players, ...retainers])],
              }}
              Icon={Tent}
              look="primary"
            >
              Open the game
            </Action>
            <Action command="session signup" with={which}>
              Sign someone up
            </Action>
            {seated.length > 0 && (
              <Action command="session withdraw" with={which}>
                Take someone off
              </Action>
            )}
            <Action
              command="session plan"
              with={{
                NAME: name,
                time: when.time,
                '--seats': seats ?? undefined,
                '--levels': levels,
                '--text': about,
              }}
            >
              Change
            </Action>
            <Action command="session cancel" with={which}>
              Cancel
            </Action>
          </>
        )}
        {mayDo('export calendar') && (
          <Download command="export calendar" values={which} name={`${name}.ics`}>
            Add to my calendar
          </Download>
        )}
      </div>
    </Card>
  );
}
