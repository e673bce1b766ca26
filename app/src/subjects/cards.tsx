// What the screens of most subjects have in common.
import { FIRST_ROWS, LATEST } from '../campaign/pages';
import { Feather } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Debts } from '../between/Debts';
import { useSpan } from '../campaign/overview';
import { Entries } from '../chronicle/Entries';
import { useExtras } from '../extras/load';
import type { Point } from '../extras/plot';
import { href } from '../shell/address';
import { Action, mayDo } from '../ui/Action';
import { Chip } from '../ui/Chips';
import { Card, Empty, Facts, Loaded, ShowAll, Tabs, showsAll, tabIn } from '../ui/layout';
import { Markdown } from '../ui/Markdown';
import { NameLink, Prose } from '../ui/Prose';
import { Table } from '../ui/Table';
import { humane } from '../ui/words';
import { RECORDS, type Statement, type Subject, useStatement } from './subject';

function Chart({ points }: { points: Point[] }) {
  const extras = useExtras();
  const box = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<Point>();
  useEffect(() => extras?.plot(box.current!, points, setPointed), [extras, JSON.stringify(points)]);
  const peak = points.reduce((best, point) =>
    point.value.hundredths > best.value.hundredths ? point : best,
  );
  const { date, value } = pointed ?? peak;
  return (
    <figure>
      <div ref={box} class="chart" aria-hidden />
      <figcaption>
        {pointed ? 'It was' : 'The most was'} {value.text}, on {date.text}.
      </figcaption>
    </figure>
  );
}

export function Trend({ title, of }: { title: string; of: Subject }) {
  const shown = useSpan().data?.date;
  const [listed, setListed] = useState(false);
  const changes = of.points.filter(
    (point, place, all) => point.value.hundredths !== all[place - 1]?.value.hundredths,
  );
  const last = changes.at(-1);
  if (!last || changes.length < 2) return null;
  return (
    <Card
      title={title}
      aside={
        <Chip on={listed} onChange={setListed}>
          As a table
        </Chip>
      }
    >
      {listed ? (
        <Table
          rows={[...changes].reverse()}
          columns={[
            { label: 'Date', cell: ({ date }) => date.text },
            { label: 'From then', look: 'number', cell: ({ value }) => value.text },
          ]}
        />
      ) : (
        <Chart
          points={
            shown && shown.day > last.date.day ? [...changes, { ...last, date: shown }] : changes
          }
        />
      )}
    </Card>
  );
}

function Postings({ statement }: Statement) {
  const rows = (showsAll() ? statement : statement.slice(-FIRST_ROWS)).slice().reverse();
  if (rows.length === 0) return <Empty>Nothing has come in or gone out.</Empty>;
  return (
    <>
      <Table
        rows={rows}
        columns={[
          {
            label: 'What happened',
            cell: ({ entry, date, text }) => (
              <>
                <Prose of={text} />
                <small class="under">
                  {date.text}, entry <Prose of={entry} />
                </small>
              </>
            ),
          },
          {
            label: 'Change',
            look: 'number',
            cell: ({ amount, tally }) => (
              <>
                <span class={amount.hundredths < 0 ? 'bad' : 'good'}>
                  {amount.hundredths > 0 && '+'}
                  {amount.text}
                </span>
                <small class="under">{humane(tally)}</small>
              </>
            ),
          },
          { label: 'Balance', look: 'number', cell: ({ balance }) => balance.text },
        ]}
      />
      {!showsAll() && rows.length === FIRST_ROWS && <ShowAll>Show the whole statement</ShowAll>}
    </>
  );
}

export function Records({ of }: { of: Subject }) {
  const statement = useStatement({ id: of.id });
  return (
    <Card>
      <h2 class="unseen">Records</h2>
      <Tabs tabs={RECORDS} name="record" label="Records" />
      {tabIn(RECORDS, 'record') === 'statement' ? (
        <Loaded asked={statement}>{(data) => <Postings {...data} />}</Loaded>
      ) : (
        <>
          <Entries of={of.history} empty="Nothing is written about it yet." />
          {of.history.length === LATEST && (
            <a class="button small" href={href('/chronicle', { about: of.id })}>
              All of its history
            </a>
          )}
        </>
      )}
    </Card>
  );
}

export function Notes({ of }: { of: Subject }) {
  return (
    <Card
      title="Notes"
      aside={
        <Action command="note" with={{ '--about': of.name }} Icon={Feather} look="small">
          Write
        </Action>
      }
    >
      <Entries of={of.notes} empty="Nobody has written a note about it." />
      {of.notes.length === LATEST && (
        <a href={href('/chronicle', { about: of.id, topic: 'notes' })}>Every note</a>
      )}
    </Card>
  );
}

export function Reports({ of: { reports } }: { of: Subject }) {
  if (reports.length === 0) return null;
  return (
    <Card title="Reports of games">
      {[...reports].reverse().map(({ session, date, text }) => (
        <article key={session.id} class="written">
          <h3>
            <NameLink of={session} /> <small>{date.text}</small>
          </h3>
          <Markdown text={text} />
        </article>
      ))}
    </Card>
  );
}

export function Holdings({ of: { tallies, rulings, debts } }: { of: Subject }) {
  return (
    <>
      {debts.length > 0 && <Debts of={debts} />}
      {tallies.length > 0 && (
        <Card title="Tallies">
          <Facts
            of={Object.fromEntries(
              tallies.map(({ tally, balance }) => [humane(tally), balance.text]),
            )}
          />
        </Card>
      )}
      {rulings.length > 0 && (
        <Card title="Rulings">
          {rulings.slice(-LATEST).map(({ entry, text }) => (
            <p key={entry.entry}>
              <Prose of={text} />{' '}
              <small>
                Entry <Prose of={entry} />
              </small>
            </p>
          ))}
        </Card>
      )}
    </>
  );
}

/** The rarer things that a referee does to a subject. */
export function Manage({ of, children }: { of: Subject; children?: ComponentChildren }) {
  if (!mayDo('rename')) return null;
  return (
    <Card title="Manage" look="live">
      <div class="buttons small">
        {children}
        <Action command="rename" with={{ OLD: of.name }} />
        <Action command="ruling" with={{ NAME: of.name }} />
      </div>
    </Card>
  );
}
