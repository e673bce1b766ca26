import type { DueRow } from '../campaign/overview';
import type { Amount, Name } from '../campaign/values';
import { Badge } from '../ui/layout';
import { NameLink } from '../ui/Prose';
import { Table } from '../ui/Table';

export interface Passing {
  passed?: DueRow[];
  upkeep?: { name: Name; payer: Name | null; times: number; paid: Amount; owed: Amount }[];
}

/** What moving time on comes to, besides its sentences. */
export function Passed({ passed = [], upkeep = [] }: Passing) {
  return (
    <>
      {passed.map(({ date, what, sealed }, place) => (
        <p key={place}>
          <strong>{date.text}.</strong> {what} {sealed && <Badge>secret</Badge>}
        </p>
      ))}
      {upkeep.length > 0 && (
        <Table
          rows={upkeep}
          page={12}
          columns={[
            {
              label: 'Upkeep',
              cell: ({ name, times }) => (
                <>
                  <NameLink of={name} /> {times > 1 && `× ${times}`}
                </>
              ),
            },
            { label: 'Payer', cell: ({ payer }) => (payer ? <NameLink of={payer} /> : 'Income') },
            { label: 'Paid', look: 'number', cell: ({ paid }) => paid.text },
            {
              label: 'Owing',
              look: 'number',
              cell: ({ owed }) => owed.hundredths > 0 && <span class="bad">{owed.text}</span>,
            },
          ]}
        />
      )}
    </>
  );
}
