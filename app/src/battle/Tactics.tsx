import { Chip } from '../ui/Chips';
import { humane } from '../ui/words';

const PLAIN = {
  led: 'The general leads in person, for +3 morale.',
  spears: 'Twice as many may attack one foe.',
  swarm: 'Several may attack one foe.',
  defended: 'Losing by exactly 1 is a tie.',
  ranged: 'They shoot from the reserve, and have −2 in melee.',
  reserve: 'They stay out of the melee while others stand.',
  poles: 'Foes without poles will not close with them.',
  flanked: 'They add no level.',
  merciful: 'They ride nobody down.',
  'out-of-sight': 'They see no flight, and are not seen to flee.',
  uncatchable: 'They cannot be ridden down.',
};

const NUMBERED = {
  mounted: 'Mount’s hit dice',
  bonus: 'Bonus to each die',
  'morale-bonus': 'Bonus to morale',
};

export const wordOf = (tactic: string): string => tactic.split(' ')[0]!;

interface Props {
  /** Each as the campaign writes it, such as "spears" or "mounted 3". */
  tactics: string[];
  /** The groups on the other side. */
  targets: string[];
  onChange: (tactics: string[]) => void;
}

export function Tactics({ tactics, targets, onChange }: Props) {
  const valueOf = (word: string) =>
    tactics.find((tactic) => wordOf(tactic) === word)?.slice(word.length + 1);
  const set = (word: string, value?: string) =>
    onChange([
      ...tactics.filter((tactic) => wordOf(tactic) !== word),
      ...(value === undefined ? [] : [`${word} ${value}`.trim()]),
    ]);
  const has = (word: string) => valueOf(word) !== undefined;
  return (
    <>
      <div class="chips" role="group" aria-label="Tactics">
        {Object.entries(PLAIN).map(([word, effect]) => (
          <Chip
            key={word}
            title={effect}
            on={has(word)}
            onChange={(on) => set(word, on ? '' : undefined)}
          >
            {humane(word)}
          </Chip>
        ))}
        {Object.keys(NUMBERED).map((word) => (
          <Chip key={word} on={has(word)} onChange={(on) => set(word, on ? '1' : undefined)}>
            {humane(word)}
          </Chip>
        ))}
        {targets.map((name) => (
          <Chip
            key={name}
            on={valueOf('target') === name}
            onChange={(on) => set('target', on ? name : undefined)}
          >
            Target {name}
          </Chip>
        ))}
      </div>
      <div class="row">
        {Object.entries(NUMBERED).map(
          ([word, label]) =>
            has(word) && (
              <label key={word} class="field">
                <small>{label}</small>
                <input
                  value={valueOf(word)}
                  onInput={({ currentTarget }) => set(word, currentTarget.value)}
                />
              </label>
            ),
        )}
      </div>
      <small>
        {Object.entries(PLAIN)
          .filter(([word]) => has(word))
          .map(([, effect]) => effect)
          .join(' ')}
      </small>
    </>
  );
}
