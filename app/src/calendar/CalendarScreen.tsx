import { LATEST_IN_MONTH } from '../campaign/pages';
import { AlarmClock, Hourglass } from 'lucide-preact';
import { useDue } from '../between/UpkeepScreen';
import { useAsk } from '../campaign/ask';
import { useGlance } from '../campaign/overview';
import type { Log } from '../campaign/values';
import { Entries } from '../chronicle/Entries';
import { Due, PartyDates } from '../home/cards';
import { at, go, here, href, numberIn, refine } from '../shell/address';
import { Action } from '../ui/Action';
import { Badge, Card, Columns, Loaded, Screen, Stack } from '../ui/layout';
import { capital, count, grouped } from '../ui/words';
import { type Month, MonthGrid, MonthTurner } from './MonthGrid';

const MOST_MARKS = 3;

export function CalendarScreen() {
  const page = numberIn('month') ?? at.value;
  const chosen = numberIn('day');
  const asked = useAsk<Month & Log & { counts: { day: number; entries: number }[] }>('calendar', {
    DATE: page === undefined ? undefined : { day: page },
  });
  const oneDay = useAsk<Log>(
    'log',
    chosen === undefined
      ? null
      : { '--from': { day: chosen }, '--to': { day: chosen }, '--latest': LATEST_IN_MONTH },
  ).data;
  const glance = useGlance().data;
  const due = useDue().data?.due ?? [];
  const marks = new Map(
    grouped(
      [
        ...(glance?.parties ?? []).map(({ name, date }) => ({
          day: date.day,
          text: name.text,
          look: 'good',
        })),
        ...due.map(({ date, kind, about }) => ({
          day: date.day,
          text: kind === 'upkeep' ? about?.text : capital(kind),
          look: 'warm',
        })),
      ],
      ({ day }) => day,
    ),
  );
  return (
    <Screen
      title="Calendar"
      actions={
        <>
          <Action command="advance" Icon={Hourglass} />
          <Action command="remind" Icon={AlarmClock} />
        </>
      }
    >
      <Loaded asked={asked}>
        {(month) => {
          const counts = new Map(month.counts.map((row) => [row.day, row.entries]));
          const day = month.days.find(({ date }) => date.day === chosen)?.date;
          const { entries: listed } = (day && oneDay) ?? month;
          return (
            <>
              <Card look="calendar">
                <MonthTurner
                  of={month}
                  onTurn={(other) => go(here({ month: other, day: undefined }))}
                />
                <MonthGrid of={month}>
                  {(date, label) => {
                    const entries = counts.get(date.day);
                    return (
                      <button
                        aria-pressed={date === day}
                        aria-current={date.day === glance?.today.day ? 'date' : undefined}
                        onClick={() => refine({ day: date === day ? undefined : date.day })}
                      >
                        <strong>{label}</strong>
                        {entries && <Badge>{count(entries, 'entry', 'entries')}</Badge>}
                        {marks
                          .get(date.day)
                          ?.slice(0, MOST_MARKS)
                          .map(({ text, look }, place) => (
                            <Badge key={place} look={look}>
                              {text}
                            </Badge>
                          ))}
                      </button>
                    );
                  }}
                </MonthGrid>
                <p class="key">
                  <Badge>Entries</Badge> <Badge look="good">A party’s date</Badge>{' '}
                  <Badge look="warm">Falls due</Badge>
                </p>
              </Card>
              <Columns>
                <Card title={day ? `On ${day.text}` : 'This month'}>
                  <Entries of={listed} page={20} empty="Nothing is written for it." />
                  {listed.length === LATEST_IN_MONTH && (
                    <a
                      href={href('/chronicle', {
                        from: (day ?? month.first).day,
                        to: (day ?? month.last).day,
                      })}
                    >
                      Any earlier ones are in the chronicle
                    </a>
                  )}
                </Card>
                {glance && (
                  <Stack>
                    <PartyDates of={glance} />
                    <Due
                      of={{
                        due: due.filter(
                          ({ date }) =>
                            date.day >= (day ?? month.first).day &&
                            date.day <= (day ?? month.last).day,
                        ),
                      }}
                      page={12}
                    />
                  </Stack>
                )}
              </Columns>
            </>
          );
        }}
      </Loaded>
    </Screen>
  );
}
