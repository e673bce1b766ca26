// The parts of the campaign at a glance that more than one screen shows.
import type { Glance, Levelled } from '../campaign/overview';
import { subjectHref } from '../shell/address';
import { Meter } from '../ui/bars';
import { Badge, Card, Empty } from '../ui/layout';
import { NameLink } from '../ui/Prose';
import { Table, usePaged } from '../ui/Table';
import { capital, figure } from '../ui/words';
import { KindIcon } from '../world/kinds';

export function UnderWay({ of: { open } }: { of: Glance }) {
  const [drawn, more] = usePaged(open, 8);
  return (
    <Card title="Under way">
      {open.length === 0 && <Empty>No game, battle or assault is open.</Empty>}
      <ul class="doors">
        {drawn.map(({ name, kind, state, date }) => (
          <li key={name.id}>
            <a href={subjectHref(name.id)}>
              <KindIcon of={kind} />
              <span>
                <strong>{name.text}</strong>{' '}
                <small>
                  {capital(state)} · {date.text}
                </small>
              </span>
            </a>
          </li>
        ))}
      </ul>
      {more}
    </Card>
  );
}

export function Due({ of: { due }, page = 6 }: { of: Pick<Glance, 'due'>; page?: number }) {
  return (
    <Card title="Falls due">
      {due.length === 0 ? (
        <Empty>Nothing is waiting on the calendar.</Empty>
      ) : (
        <Table
          rows={due}
          page={page}
          columns={[
            { label: 'Date', cell: ({ date }) => date.text },
            {
              label: 'What',
              cell: ({ what, sealed }) => (
                <>
                  {what} {sealed && <Badge>secret</Badge>}
                </>
              ),
            },
          ]}
        />
      )}
    </Card>
  );
}

export function InDebt({ of: { characters } }: { of: Glance }) {
  const debtors = characters.filter(
    ({ debt, standing }) => debt.hundredths > 0 && standing === 'active',
  );
  if (debtors.length === 0) return null;
  return (
    <Card title="In debt">
      <Table
        rows={debtors}
        page={6}
        columns={[
          { label: 'Character', cell: ({ name }) => <NameLink of={name} /> },
          { label: 'Owes', look: 'number', cell: ({ debt }) => debt.text },
        ]}
      />
    </Card>
  );
}

export function PartyDates({ of: { parties } }: { of: Glance }) {
  if (parties.length === 0) return null;
  return (
    <Card title="Parties">
      <Table
        rows={parties}
        page={8}
        columns={[
          { label: 'Party', cell: ({ name }) => <NameLink of={name} /> },
          { label: 'Its date', cell: ({ date }) => date.text },
          { label: 'Purse', look: 'number', cell: ({ money }) => money.text },
        ]}
      />
    </Card>
  );
}

/** Only for a class that has an XP table. */
export function NextLevel({
  of: { level, xp, level_xp: from, next_level_xp: to },
}: {
  of: Levelled;
}) {
  if (!from || !to) return null;
  const short = (to.hundredths - xp.hundredths) / 100;
  return (
    <div class="next-level">
      <Meter
        parts={[['good', (xp.hundredths - from.hundredths) / (to.hundredths - from.hundredths)]]}
      />
      <small>
        {short > 0
          ? `${figure(short)} XP to level ${level + 1}`
          : 'There is XP enough for a new level.'}
      </small>
    </div>
  );
}
