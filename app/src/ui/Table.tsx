import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useSecondFrame } from './useSecondFrame';
import { figure } from './words';

const PAGE = 50;
const SCREENFUL = 8;

/** A long list is drawn a page at a time. Gives the rows to draw, and the button for more. */
export function usePaged<Row>(rows: Row[], page = PAGE): [Row[], ComponentChildren] {
  const [most, setMost] = useState(page);
  if (!useSecondFrame(Math.min(rows.length, most) > SCREENFUL))
    return [rows.slice(0, SCREENFUL), null];
  const more = rows.length > most && (
    <button type="button" class="small" onClick={() => setMost(4 * most)}>
      Show more ({figure(rows.length - most)} left)
    </button>
  );
  return [rows.slice(0, most), more];
}

export interface Column<Row> {
  label: string;
  cell: (row: Row) => ComponentChildren;
  /** A phone leaves out what is `minor`. */
  look?: 'number' | 'minor' | 'number minor';
}

export function Table<Row>({
  rows,
  columns,
  page,
}: {
  rows: Row[];
  columns: (Column<Row> | false)[];
  page?: number;
}) {
  const [drawn, more] = usePaged(rows, page);
  const shown = columns.filter((column) => !!column);
  return (
    <>
      <table>
        <thead>
          <tr>
            {shown.map(({ label, look }) => (
              <th key={label} class={look} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {drawn.map((row, place) => (
            <tr key={place}>
              {shown.map(({ label, cell, look }) => (
                <td key={label} class={look}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
