// A spreadsheet, and whatever must be said about how to read it.
import { Upload as UploadIcon } from 'lucide-preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { useAskNow } from '../campaign/ask';
import type { Failure, Upload } from '../campaign/values';
import { Field, Labelled } from '../forms/Field';
import { FormContext } from '../forms/Form';
import { uploadOf } from '../forms/inputs';
import { listOf, textOf } from '../forms/useForm';
import { optionsOf } from '../ui/Chips';
import { Table } from '../ui/Table';
import { humane } from '../ui/words';

interface Columns {
  fields: string[];
  columns: { heading: string; field: string; cells: string[] }[];
}

// The server takes 64 MiB, and a file grows by a third on its way.
const MOST_MEBIBYTES = 47;
const ENCODINGS = {
  'windows-1252': 'Western',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  macintosh: 'Old Mac',
  'utf-16': 'Unicode text',
};
const FIELDS: Record<string, string> = {
  ignore: 'Leave it out',
  'money-out': 'Money paid out',
  cha: 'Charisma',
  count: 'How many',
};
const DATE_ORDERS = { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' };
const REPEATS = { skip: 'They are the old rows: skip them', enter: 'They are new: enter them' };

/** These are asked as questions, and not shown as refusals. */
export const isAboutSheet = ({ field = '' }: Failure): boolean =>
  ['--encoding', '--sheet', '--column', '--dates', '--repeats'].includes(field);

const labelled = (titles: Record<string, string>) =>
  Object.entries(titles).map(([value, label]) => ({ value, label }));

/** The first line that is not plain English letters, as each encoding would read it. */
function readings({ base64 }: Upload) {
  const bytes = Uint8Array.from(atob(base64.slice(0, 4_000_000)), (letter) => letter.charCodeAt(0));
  const odd = Math.max(
    0,
    bytes.findIndex((byte) => byte > 127),
  );
  const start = bytes.lastIndexOf(10, odd) + 1;
  return Object.entries(ENCODINGS).map(([value, hint]) => {
    const from = value === 'utf-16' ? 0 : Math.max(start, odd - 20);
    return {
      value,
      hint,
      label:
        new TextDecoder(value).decode(bytes.subarray(from, from + 40)).split(/[\r\n]/)[0] ?? '',
    };
  });
}

function Source({ name }: { name: string }) {
  const { form } = useContext(FormContext);
  const [trouble, setTrouble] = useState('');
  const take = (file: Upload | string, title: string) =>
    form.change({
      [name]: file,
      title,
      '--encoding': '',
      '--sheet': '',
      '--column': [],
      '--dates': '',
      '--repeats': '',
    });
  const read = (file?: File) => {
    const large = !!file && file.size > MOST_MEBIBYTES * 2 ** 20;
    setTrouble(large ? `That file is past the limit of ${MOST_MEBIBYTES} MiB. Split it.` : '');
    if (file && !large)
      uploadOf(file).then(
        (upload) => take(upload, file.name),
        () => setTrouble('That file could not be read. Close it in other programs, and try again.'),
      );
  };
  return (
    <Labelled name={name} label="The sheet">
      <label
        class="drop"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          read(event.dataTransfer?.files[0]);
        }}
      >
        <UploadIcon aria-hidden />
        <span>
          <strong>{textOf(form.values.title) || 'Drop a file here, or choose one'}</strong>
          <small class="under">An .xlsx workbook, or a CSV file</small>
        </span>
        <input
          type="file"
          class="unseen"
          onChange={({ currentTarget }) => {
            read(currentTarget.files?.[0]);
            currentTarget.value = '';
          }}
        />
      </label>
      {trouble && (
        <p class="refusal" role="alert">
          {trouble}
        </p>
      )}
      {!form.values.title && (
        <textarea
          rows={4}
          aria-label="Pasted cells"
          placeholder="Or paste cells here, with their headings"
          value={textOf(form.values[name])}
          onInput={({ currentTarget }) => take(currentTarget.value, '')}
        />
      )}
    </Labelled>
  );
}

function Matching({ fields, columns, asked }: Columns & { asked: boolean }) {
  const { form } = useContext(FormContext);
  const chosen = listOf(form.values['--column']);
  const fieldOf = ({ heading, field }: Columns['columns'][number]) =>
    chosen.find((one) => one.slice(one.indexOf('=') + 1) === heading)?.split('=')[0] ?? field;
  // Once one is changed, all are said, so that no other changes by itself.
  const say = (changed?: string, field?: string) =>
    form.change({
      '--column': columns.map(
        (column) => `${column.heading === changed ? field : fieldOf(column)}=${column.heading}`,
      ),
    });
  return (
    <Labelled name="--column" label="What each column holds">
      {asked && (
        <div class="question">
          <p>
            Muster is not sure how to read these columns. Say what each holds, and whose row it is.
          </p>
          {chosen.length === 0 && (
            <button type="button" class="small" onClick={() => say()}>
              They are right as shown
            </button>
          )}
        </div>
      )}
      <Table
        rows={columns}
        columns={[
          {
            label: 'Column',
            cell: ({ heading, cells }) => (
              <>
                <strong>{heading}</strong>
                <small class="under">{cells.filter(Boolean).join(', ')}</small>
              </>
            ),
          },
          {
            label: 'Read as',
            cell: (column) => (
              <select
                aria-label={`Read ${column.heading} as`}
                value={fieldOf(column)}
                onChange={({ currentTarget }) => say(column.heading, currentTarget.value)}
              >
                {fields.map((field) =>
                  field === 'tally.NAME' ? (
                    <option key={field} value={`tally.${column.heading.toLowerCase()}`}>
                      A tally of that name
                    </option>
                  ) : (
                    <option key={field} value={field}>
                      {FIELDS[field] ?? humane(field)}
                    </option>
                  ),
                )}
              </select>
            ),
          },
        ]}
      />
    </Labelled>
  );
}

/** `failure` is why the import, as it stands, would be refused. */
export function SheetFields({
  name,
  kind,
  failure,
}: {
  name: string;
  kind: string;
  failure?: Failure;
}) {
  const { values } = useContext(FormContext).form;
  const file = values[name];
  const look = (more: string[]) => ({
    FILE: file,
    '--as': kind,
    ...Object.fromEntries(more.map((option) => [option, values[option] || undefined])),
  });
  const columns = useAskNow<Columns>(
    'import columns',
    file ? look(['--encoding', '--sheet']) : null,
  );
  const sheets = useAskNow<Columns>('import columns', file ? look(['--encoding']) : null).failure
    ?.choices;
  const asks = (option: string) =>
    !!values[option] || failure?.field === option || columns.failure?.field === option;
  const encodings = useMemo(
    () => (typeof file === 'object' && asks('--encoding') ? readings(file as Upload) : undefined),
    [file, asks('--encoding')],
  );
  return (
    <>
      <Source name={name} />
      {encodings && (
        <Field
          name="--encoding"
          label="Which of these reads right?"
          hint={
            columns.failure?.field === '--encoding'
              ? 'The file does not say how its letters are stored, so choose the line whose names are spelt right.'
              : ''
          }
          options={encodings}
        />
      )}
      {sheets && (
        <Field
          name="--sheet"
          label="Which sheet of the workbook?"
          hint=""
          options={optionsOf(sheets)}
        />
      )}
      {columns.data && <Matching {...columns.data} asked={failure?.field === '--column'} />}
      {asks('--dates') && (
        <Field
          name="--dates"
          label="How are the dates written?"
          hint={failure?.field === '--dates' ? failure.error : ''}
          options={labelled(DATE_ORDERS)}
        />
      )}
      {asks('--repeats') && (
        <Field
          name="--repeats"
          label="Are these rows old or new?"
          hint={failure?.field === '--repeats' ? failure.error : ''}
          options={labelled(REPEATS)}
        />
      )}
    </>
  );
}
