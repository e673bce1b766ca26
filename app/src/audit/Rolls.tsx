import type { EntryLink } from '../campaign/values';
import { href } from '../shell/address';
import { Faces } from '../ui/bars';
import { grouped } from '../ui/words';

export interface Roll {
  roll: EntryLink;
  why: string;
  working: string;
  outcome: string;
  score: string;
  rule: string;
}

export interface Rolled {
  rolls: Roll[];
  rolls_more?: number;
  fighters: {
    roll: EntryLink;
    half: number;
    group: string;
    face: number;
    total: number;
    slain: boolean;
  }[];
}

export const rollsIn = ({ rolls, rolls_more = 0 }: Rolled): number => rolls.length + rolls_more;

/** Each roll in a line or two. A clash has each side's dice and total. */
export function Rolls({ rolls, fighters }: Rolled) {
  const clashes = new Map(grouped(fighters, ({ roll }) => roll.text));
  return (
    <ol class="rolls">
      {rolls.map(({ roll, why, working, outcome }) => {
        const halves = grouped(clashes.get(roll.text) ?? [], ({ half }) => half);
        return (
          <li key={roll.text}>
            <p>
              <a href={href(`/entry/${roll.text}`)}>{roll.text}</a> {why}
            </p>
            {halves.length === 2 ? (
              <div class="clash">
                {halves.map(([half, side]) => (
                  <span key={half}>
                    <Faces of={side} />
                    <span>
                      <small>total</small> <strong>{side[0]?.total}</strong>
                    </span>
                  </span>
                ))}
              </div>
            ) : (
              <small>{working}</small>
            )}
            <p>
              <strong>{outcome}</strong>
            </p>
          </li>
        );
      })}
    </ol>
  );
}
