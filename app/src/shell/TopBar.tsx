import { CalendarDays, User } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { DayChooser } from '../calendar/DayChooser';
import { awaited } from '../campaign/ask';
import { guest } from '../campaign/identity';
import { type Span, useSpan } from '../campaign/overview';
import { published } from '../campaign/source';
import { at, go, here, href, isTimeless, path } from './address';
import { useLater } from './useLater';

const SHORTEST_STEP = 120;

// A run of changes is one step in the browser's history.
function travel(day: number | undefined): void {
  const replace = at.peek() !== undefined && day !== undefined;
  const address = isTimeless(path.peek())
    ? href('/', { at: day })
    : here({ at: day, step: undefined, month: undefined });
  go(address, { replace });
}

/** Its far end is the present. A published copy has a notch for each date that it offers. */
function Slider({ span }: { span: Span }) {
  const days = published?.days;
  const last = days ? days.length - 1 : span.last.day - span.first.day;
  const dayAt = (notch: number) =>
    notch >= last ? undefined : days ? days[notch] : span.first.day + notch;
  const notchOf = (day: number) => (days ? days.indexOf(day) : day - span.first.day);

  // The thumb follows the finger, and the figures follow as fast as their answers come.
  const [held, setHeld] = useState<number>();
  const drag = useRef<{ wanted?: number; timer?: number }>({}).current;
  const follow = () => {
    drag.timer = undefined;
    if (drag.wanted === undefined) return setHeld(undefined);
    const free = awaited.peek() === 0;
    if (free) travel(dayAt(drag.wanted));
    if (free) drag.wanted = undefined;
    drag.timer = setTimeout(follow, free ? SHORTEST_STEP : 10);
  };
  return (
    <input
      type="range"
      aria-label="Date shown"
      aria-valuetext={span.date.text}
      disabled={last === 0}
      min={0}
      max={last}
      value={held ?? (at.value === undefined ? last : notchOf(at.value))}
      onInput={({ currentTarget }) => {
        setHeld((drag.wanted = currentTarget.valueAsNumber));
        if (drag.timer === undefined) follow();
      }}
    />
  );
}

export function TopBar() {
  const span = useSpan().data;
  const who = guest.value;
  const later = useLater(false);
  return (
    <div class="top">
      <a class="campaign" href={href('/')}>
        {span?.campaign ?? 'Muster'}
      </a>
      {typeof later === 'object' ? <later.Search /> : <div class="search" />}
      <a class="who" href={href('/settings', { tab: published ? '' : 'you' })}>
        <User aria-hidden />
        <span>
          {published
            ? 'Published copy'
            : who
              ? [...new Set([who.name, who.role])].join(', ')
              : 'Connecting'}
        </span>
      </a>
      <div class="when">
        {span && (
          <>
            <DayChooser
              title="Look at another date"
              around={span.date.day}
              offers={(day) =>
                published?.days.includes(day) ?? (day >= span.first.day && day <= span.last.day)
              }
              onChoose={({ day }) => travel(day === span.today.day ? undefined : day)}
            >
              <CalendarDays aria-hidden />
              {span.date.text}
            </DayChooser>
            <Slider span={span} />
          </>
        )}
      </div>
    </div>
  );
}
