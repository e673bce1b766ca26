// The pieces that every screen is made of.
import { type ComponentChildren, toChildArray } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Asked } from '../campaign/ask';
import { Refusal } from '../forms/Refusal';
import { here, query, refine } from '../shell/address';
import { useSecondFrame } from './useSecondFrame';

const PHONE_WIDTH = 600;

interface Holds {
  children?: ComponentChildren;
}

export function Screen({
  title,
  over,
  actions,
  children,
}: Holds & { title: string; over?: ComponentChildren; actions?: ComponentChildren }) {
  useEffect(() => void (document.title = `${title} · Muster`), [title]);
  return (
    <>
      <div class="heading">
        <div>
          {over && <p class="over">{over}</p>}
          <h1>{title}</h1>
        </div>
        {actions && <div class="buttons live">{actions}</div>}
      </div>
      {children}
    </>
  );
}

export function Card({
  title,
  aside,
  look = '',
  children,
}: Holds & { title?: ComponentChildren; aside?: ComponentChildren; look?: string }) {
  return (
    <section class={`card ${look}`}>
      {title && (
        <div class="heading">
          <h2>{title}</h2>
          {aside && <div class="buttons">{aside}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

/** Side by side on a wide screen, and one above the other on a phone. */
export function Columns({ children, even = false }: Holds & { even?: boolean }) {
  const columns = toChildArray(children);
  const whole = useSecondFrame(innerWidth < PHONE_WIDTH);
  return (
    <div class={even ? 'columns even' : 'columns'}>{whole ? columns : columns.slice(0, 1)}</div>
  );
}

export const Stack = ({ children }: Holds) => <div class="stack">{children}</div>;
export const Empty = ({ children }: Holds) => <p class="empty">{children}</p>;
export const Badge = ({ children, look = '' }: Holds & { look?: string }) => (
  <span class={`badge ${look}`}>{children}</span>
);

/** Those with nothing to say are left out. */
export function Facts({
  of,
  large = false,
}: {
  of: Record<string, ComponentChildren>;
  large?: boolean;
}) {
  const facts = Object.entries(of).filter(([, value]) => value || value === 0);
  return (
    <dl class={large ? 'facts large' : 'facts'}>
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Unanswered({ asked: { failure } }: { asked: Asked<unknown> }) {
  return failure ? <Refusal failure={failure} /> : <p class="loading">Loading…</p>;
}

export function Loaded<T>({
  asked,
  children,
}: {
  asked: Asked<T>;
  children: (data: T) => ComponentChildren;
}) {
  return asked.data ? <>{children(asked.data)}</> : <Unanswered asked={asked} />;
}

/** The first is shown unless the address names another. */
export function tabIn<Key extends string>(tabs: Record<Key, string>, name = 'tab'): Key {
  const keys = Object.keys(tabs) as Key[];
  return keys.find((key) => key === query.value.get(name)) ?? keys[0]!;
}

export function Tabs({
  tabs,
  label,
  name = 'tab',
}: {
  tabs: Record<string, string>;
  label: string;
  name?: string;
}) {
  return (
    <nav class="tabs" aria-label={label}>
      {Object.entries(tabs).map(([key, title]) => (
        <a
          key={key}
          href={here({ [name]: key, all: undefined })}
          aria-current={key === tabIn(tabs, name) ? 'page' : undefined}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

export const showsAll = (): boolean => query.value.has('all');

export function ShowAll({ children }: Holds) {
  return (
    <button class="small" onClick={() => refine({ all: 1 })}>
      {children}
    </button>
  );
}
