// An army by group and level, and soldier by soldier.
import { FIRST_ROWS } from '../campaign/pages';
import { href } from '../shell/address';
import { Chip } from '../ui/Chips';
import { Badge, Empty } from '../ui/layout';
import { Table } from '../ui/Table';
import { figure, grouped, numbersIn, rangesOf } from '../ui/words';
import type { Army } from './army';
import type { ComponentChildren } from 'preact';

interface Props {
  army: Army;
  /** Numbers, such as "1-10,12". */
  chosen: string;
  /** Without it, nobody can be chosen. */
  onChoose?: (chosen: string) => void;
}

function choosing({ chosen, onChoose }: Props) {
  const numbers = new Set(numbersIn(chosen));
  const has = (ranges: string) =>
    numbers.size > 0 && numbersIn(ranges).every((number) => numbers.has(number));
  const set = (ranges: string, on: boolean) => {
    for (const number of numbersIn(ranges)) numbers[on ? 'add' : 'delete'](number);
    onChoose?.(rangesOf(numbers));
  };
  return { has, set };
}

export function Ranks(props: Props) {
  const { army, onChoose } = props;
  const { has, set } = choosing(props);
  if (army.ranks.length === 0) return <Empty>No soldier is left.</Empty>;
  return (
    <div class="ranks">
      {grouped(army.ranks, ({ group }) => group).map(([name, ranks]) => {
        const { morale, commander } = army.groups.find((group) => group.name === name) ?? {};
        return (
          <div key={name}>
            <p>
              <strong>{name}</strong>{' '}
              <small>
                Morale {morale}
                {commander && ` · under ${commander}`}
              </small>
            </p>
            <div class="chips">
              {ranks.map(({ level, size, numbers }) => {
                const label = `${figure(size)} at level ${level}`;
                return onChoose ? (
                  <Chip key={level} on={has(numbers)} onChange={(on) => set(numbers, on)}>
                    {label}
                  </Chip>
                ) : (
                  <span key={level} class="chip">
                    {label}
                  </span>
                );
              })}
            </div>
          </div>
        );
      })}
    </div>
  );
}

/** `more` is the button that fetches `all` of them. */
export function Soldiers({
  all,
  more,
  ...props
}: Props & { all: boolean; more: ComponentChildren }) {
  const { army, onChoose } = props;
  const { has, set } = choosing(props);
  const rows = all ? army.soldiers : army.soldiers.slice(0, FIRST_ROWS);
  if (rows.length === 0) return null;
  return (
    <>
      <Table
        rows={rows}
        columns={[
          {
            label: 'Soldier',
            cell: ({ number, name, doing }) => (
              <span class="ticked">
                {onChoose && (
                  <input
                    type="checkbox"
                    aria-label={`Choose ${name}`}
                    checked={has(`${number}`)}
                    onChange={({ currentTarget }) => set(`${number}`, currentTarget.checked)}
                  />
                )}
                <span>
                  <a href={href(`/s/${army.id}/soldier/${number}`)}>{name}</a>{' '}
                  <small>no. {number}</small> {doing && <Badge>{doing}</Badge>}
                </span>
              </span>
            ),
          },
          army.groups.length > 1 && { label: 'Group', look: 'minor', cell: ({ group }) => group },
          { label: 'Level', look: 'number', cell: ({ level }) => level },
          { label: 'Battles', look: 'number minor', cell: ({ battles }) => battles },
          { label: 'Kills', look: 'number', cell: ({ kills }) => kills },
        ]}
      />
      {rows.length < army.ranks.reduce((sum, { size }) => sum + size, 0) && more}
    </>
  );
}
