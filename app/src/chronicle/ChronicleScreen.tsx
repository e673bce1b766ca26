import { CalendarDays, Feather, X } from 'lucide-preact';
import { DayChooser } from '../calendar/DayChooser';
import { useAsk } from '../campaign/ask';
import { type Names, useSpan } from '../campaign/overview';
import type { Day, Log } from '../campaign/values';
import { numberIn, query, refine } from '../shell/address';
import { Action } from '../ui/Action';
import { Chip } from '../ui/Chips';
import { Combobox } from '../ui/Combobox';
import { Card, Loaded, Screen } from '../ui/layout';
import { Entries, TOPICS } from './Entries';
import { useState } from 'preact/hooks';
import { published } from '../campaign/source';

const PAGE = 30;
const filter = (name: string, value?: string | number) =>
  refine({ [name]: value, most: undefined });

function Bound({ name, title }: { name: string; title: string }) {
  const day = numberIn(name);
  const shown = useSpan().data?.date.day ?? 0;
  const month = useAsk<{ days: { date: Day }[] }>(
    'calendar',
    day === undefined ? null : { DATE: { day }, '--days': true },
  ).data;
  const date = month?.days.find((one) => one.date.day === day)?.date;
  return (
    <span class="joined">
      <DayChooser
        title={`${title} which date?`}
        around={day ?? shown}
        offers={(one) => published?.days.includes(one) ?? true}
        onChoose={(chosen) => filter(name, chosen.day)}
      >
        <CalendarDays aria-hidden />
        {title} {day === undefined ? 'any date' : date?.text}
      </DayChooser>
      {day !== undefined && (
        <button class="icon" aria-label={`${title} any date`} onClick={() => filter(name)}>
          <X aria-hidden />
        </button>
      )}
    </span>
  );
}

function About() {
  const id = numberIn('about');
  const [wanted, setWanted] = useState(false);
  const names = useAsk<Names>('names', wanted || id ? { '--ended': true } : null).data?.names ?? [];
  return (
    <div onFocusIn={() => setWanted(true)}>
      <Combobox
        label="About"
        placeholder="About anyone or anything"
        options={names.map(({ name, kind }) => ({
          value: String(name.id),
          label: name.text,
          hint: kind,
        }))}
        value={names.find(({ name }) => name.id === id)?.name.text ?? ''}
        onChange={(chosen) => filter('about', chosen)}
      />
    </div>
  );
}

export function ChronicleScreen() {
  const [about, from, to] = ['about', 'from', 'to'].map(numberIn);
  const search = query.value.get('search') ?? '';
  const topic = query.value.get('topic') ?? '';
  const most = numberIn('most') ?? PAGE;
  const log = useAsk<Log>('log', {
    NAME: about === undefined ? undefined : { id: about },
    '--kind': TOPICS[topic]?.kinds,
    '--search': search.trim() || undefined,
    '--from': from === undefined ? undefined : { day: from },
    '--to': to === undefined ? undefined : { day: to },
    '--void': query.value.has('void'),
    '--latest': most,
  });
  return (
    <Screen title="Chronicle" actions={<Action command="note" Icon={Feather} />}>
      <div class="columns filtered">
        <Card look="filters">
          <input
            type="search"
            aria-label="Words to look for"
            placeholder="Words to look for"
            value={search}
            onInput={({ currentTarget }) => filter('search', currentTarget.value)}
          />
          <div class="chips one-line">
            {Object.entries(TOPICS).map(([key, { title }]) => (
              <Chip key={key} on={key === topic} onChange={(on) => filter('topic', on ? key : '')}>
                {title}
              </Chip>
            ))}
          </div>
          <details
            open={
              matchMedia('(min-width: 1000px)').matches ||
              (about ?? from ?? to) !== undefined ||
              query.value.has('void') ||
              undefined
            }
          >
            <summary>More filters</summary>
            <div class="fields">
              <About />
              <div class="buttons">
                <Bound name="from" title="From" />
                <Bound name="to" title="To" />
              </div>
              <div class="chips">
                <Chip on={query.value.has('void')} onChange={(on) => filter('void', on ? 1 : '')}>
                  With what was taken back
                </Chip>
              </div>
            </div>
          </details>
        </Card>
        <Card>
          <h2 class="unseen">Entries</h2>
          <Loaded asked={log.failure?.code === 'unknown' ? { data: { entries: [] } } : log}>
            {({ entries }) => (
              <>
                <Entries of={entries} empty="No entry fits. Try fewer filters." />
                {entries.length === most && (
                  <button onClick={() => refine({ most: 4 * most })}>Show earlier entries</button>
                )}
              </>
            )}
          </Loaded>
        </Card>
      </div>
    </Screen>
  );
}
