import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { published } from '../campaign/source';
import type { Day } from '../campaign/values';

export interface Month {
  month: string;
  first: Day;
  last: Day;
  weekdays: string[];
  /** A holiday has no place in the grid. */
  days: { date: Day; number: number; week: number | null; column: number | null }[];
}

export function MonthTurner({
  of: { month, first, last },
  onTurn,
}: {
  of: Month;
  onTurn: (day: number) => void;
}) {
  const days = published?.days;
  return (
    <div class="turner">
      <button
        type="button"
        class="icon"
        aria-label="The month before"
        disabled={days && first.day <= days[0]!}
        onClick={() => onTurn(first.day - 1)}
      >
        <ChevronLeft aria-hidden />
      </button>
      <h2 aria-live="polite">{month}</h2>
      <button
        type="button"
        class="icon"
        aria-label="The month after"
        disabled={days && last.day >= days.at(-1)!}
        onClick={() => onTurn(last.day + 1)}
      >
        <ChevronRight aria-hidden />
      </button>
    </div>
  );
}

export function MonthGrid({
  of: { weekdays, days },
  children,
}: {
  of: Month;
  children: (date: Day, label: string) => ComponentChildren;
}) {
  return (
    <div class="month" style={{ '--week': weekdays.length }}>
      {weekdays.map((weekday, place) => (
        <small key={place} aria-hidden title={weekday}>
          {weekday.slice(0, 3)}
        </small>
      ))}
      {days.map(({ date, number, column }) => (
        <div key={date.day} style={{ gridColumn: column ?? '1 / -1' }}>
          {children(date, column ? String(number) : date.text)}
        </div>
      ))}
    </div>
  );
}
