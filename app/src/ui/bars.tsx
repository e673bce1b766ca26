// Small charts, which are only boxes.
import type { ComponentChildren } from 'preact';

const percent = (share: number) => `${100 * Math.min(1, Math.max(0, share || 0))}%`;

/** Shares of a whole, in a row. The words beside it say the same. */
export function Meter({ parts }: { parts: [look: string, share: number][] }) {
  return (
    <div class="meter" aria-hidden>
      {parts.map(([look, share]) => (
        <span key={look} class={look} style={{ width: percent(share) }} />
      ))}
    </div>
  );
}

export interface Bar {
  label: string;
  value: number;
  text: ComponentChildren;
  expected?: number;
}

export function Histogram({ title, bars }: { title: string; bars: Bar[] }) {
  const most = Math.max(...bars.flatMap(({ value, expected = 0 }) => [value, expected]));
  return (
    <figure>
      <ol class="histogram" aria-label={title}>
        {bars.map(({ label, value, text, expected }) => (
          <li key={label}>
            <span>{label}</span>
            <span class="column" aria-hidden>
              <span class="bar" style={{ height: percent(value / most) }} />
              {expected !== undefined && (
                <span class="expected" style={{ bottom: percent(expected / most) }} />
              )}
            </span>
            <small>{text}</small>
          </li>
        ))}
      </ol>
      <figcaption>{title}</figcaption>
    </figure>
  );
}

/** Dice, as they fell. */
export function Faces({ of }: { of: { face: number; slain?: boolean }[] }) {
  return (
    <span class="faces">
      {of.map(({ face, slain }, place) => (
        <span key={place} class={slain ? 'die slain' : 'die'}>
          {face}
        </span>
      ))}
    </span>
  );
}
