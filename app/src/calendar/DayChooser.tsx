import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useAskNow } from '../campaign/ask';
import type { Day } from '../campaign/values';
import { Dialog } from '../ui/Dialog';
import { Loaded } from '../ui/layout';
import { type Month, MonthGrid, MonthTurner } from './MonthGrid';

interface Props {
  title: string;
  /** It opens at this day's month. */
  around: number;
  offers?: (day: number) => boolean;
  onChoose: (date: Day) => void;
  children: ComponentChildren;
}

/** A button that opens the campaign's own calendar. */
export function DayChooser({ title, around, offers = () => true, onChoose, children }: Props) {
  const [page, setPage] = useState<number>();
  const asked = useAskNow<Month>(
    'calendar',
    page === undefined ? null : { DATE: { day: page }, '--days': true },
  );
  const close = () => setPage(undefined);
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setPage(around)}>
        {children}
      </button>
      {page !== undefined && (
        <Dialog title={title} onClose={close}>
          <Loaded asked={asked}>
            {(month) => (
              <>
                <MonthTurner of={month} onTurn={setPage} />
                <MonthGrid of={month}>
                  {(date, label) => (
                    <button
                      type="button"
                      aria-label={date.text}
                      aria-current={date.day === around ? 'date' : undefined}
                      disabled={!offers(date.day)}
                      onClick={() => {
                        close();
                        onChoose(date);
                      }}
                    >
                      {label}
                    </button>
                  )}
                </MonthGrid>
              </>
            )}
          </Loaded>
          <div class="buttons">
            <button type="button" onClick={close}>
              Close
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
