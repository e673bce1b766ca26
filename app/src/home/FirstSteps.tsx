import { Check } from 'lucide-preact';
import { useAskNow } from '../campaign/ask';
import { size } from '../campaign/connection';
import type { Glance, Names } from '../campaign/overview';
import { href } from '../shell/address';
import { Action, mayDo } from '../ui/Action';
import { Card } from '../ui/layout';

// A campaign with more entries than this has found its feet.
const YOUNG = 60;

/** Leads a new campaign as far as its first game. */
export function FirstSteps({ of: { characters, parties } }: { of: Glance }) {
  const young = size.value < YOUNG && mayDo('character add');
  const games = useAskNow<Names>(
    'names',
    young ? { KIND: ['session', 'battle'], '--ended': true } : null,
  ).data?.names;
  const players = useAskNow<{ players: { invited: string }[] }>('players', young ? {} : null).data
    ?.players;
  if (!young || games?.length !== 0) return null;
  const steps = [
    {
      done: characters.length > 0,
      text: 'Add the characters, one at a time or from your spreadsheet.',
      action: (
        <>
          <Action command="character add" look={characters.length === 0 ? 'primary' : undefined} />
          <a class="button" href={href('/import', { tab: 'characters' })}>
            Import a sheet
          </a>
        </>
      ),
    },
    {
      done: parties.length > 0,
      text: 'Put those who travel together in a party.',
      action: <Action command="party add" />,
    },
    {
      done: players?.some(({ invited }) => invited === 'player'),
      text: 'Give each player a link for their phone.',
      action: <Action command="invite" />,
    },
    {
      done: false,
      text: 'Open a game session, and tick who came.',
      action: <Action command="session open" />,
    },
  ];
  return (
    <Card title="First steps">
      <ol class="steps">
        {steps.map(({ done, text, action }, place) => (
          <li key={text} class={done ? 'done' : ''}>
            <span class="step">{done ? <Check aria-label="Done" /> : place + 1}</span>
            <p>{text}</p>
            <div class="buttons">{action}</div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
