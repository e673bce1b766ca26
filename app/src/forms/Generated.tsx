// Forms for the rarer commands, made from the server's description of them.
import { useState } from 'preact/hooks';
import { useAskNow } from '../campaign/ask';
import type { Command, Param } from '../campaign/identity';
import type { Part, Sentence, Values } from '../campaign/values';
import { Facts, Loaded } from '../ui/layout';
import { Prose, Sentences } from '../ui/Prose';
import { Table } from '../ui/Table';
import { humane } from '../ui/words';
import { Field } from './Field';
import { Form, FormContext } from './Form';
import type { FormProps } from './FormScreen';
import { argumentsOf, useForm } from './useForm';

const LABELS: Record<string, string> = {
  '--cha': 'Charisma',
  '--max': 'Highest tier',
  '--with': 'Members',
  '--member': 'Members',
  '--won': 'How it was won',
  '--text': 'What is known of it',
  '--url': 'Web page',
  N: 'How many',
  OLD: 'Which',
  NEW: 'New name',
  'FIELD=VALUE': 'Numbers',
  ENTRY: 'Entry number',
};

// A command line has second spellings, which a form does not need.
const isShown = ({ own, name, help }: Param) =>
  own &&
  !['--all', '--output', '--answers'].includes(name) &&
  help !== 'The same' &&
  help !== 'More characters';

function labelOf({ name, help, type }: Param): string {
  if (name === '--won' && type === 'switch') return 'Won';
  if (name === 'NAME' && type === 'subject' && help.length < 30) return help;
  return LABELS[name] ?? humane(name);
}

// Help such as "The army" under the label "Army" says nothing.
const hintOf = (param: Param) =>
  /^(The|A) [\w ]{1,22}$/.test(param.help) || param.help === labelOf(param) ? '' : undefined;

export function AllFields({ of }: { of: Command }) {
  return (
    <>
      {of.params.filter(isShown).map((param) => (
        <Field key={param.name} name={param.name} label={labelOf(param)} hint={hintOf(param)} />
      ))}
    </>
  );
}

export function GeneratedForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  return (
    <Form form={form} preview={(answer) => <Anything of={answer} />}>
      <AllFields of={form.command} />
    </Form>
  );
}

type Row = Record<string, Part>;
const isTable = (value: unknown): value is Row[] =>
  Array.isArray(value) &&
  typeof value[0] === 'object' &&
  value[0] !== null &&
  !('day' in value[0] || 'id' in value[0] || 'parts' in value[0]);

/** An answer of any shape. */
export function Anything({ of }: { of: { text: Sentence[] } }) {
  const members = Object.entries(of as unknown as Row).filter(
    ([key, value]) =>
      !['text', 'entries', 'preview'].includes(key) &&
      value !== null &&
      !(Array.isArray(value) && value.length === 0),
  );
  return (
    <>
      <Sentences of={of.text} />
      <Facts
        of={Object.fromEntries(
          members
            .filter(([, value]) => !isTable(value))
            .map(([key, value]) => [humane(key), <Prose key={key} of={value} />]),
        )}
      />
      {members.map(
        ([key, rows]) =>
          isTable(rows) && (
            <Table<Row>
              key={key}
              rows={rows}
              columns={Object.keys(rows[0]!).map((column) => ({
                label: humane(column),
                cell: (row) => <Prose of={row[column] ?? null} />,
              }))}
            />
          ),
      )}
    </>
  );
}

export function GeneratedView({ words, given }: FormProps) {
  const form = useForm(words, given);
  const [sent, setSent] = useState<Values | null>(null);
  const asked = useAskNow<{ text: Sentence[] }>(words, sent);
  return (
    <FormContext.Provider
      value={{ form, command: words, sent: {}, labels: new Map(), change: form.change }}
    >
      <form
        class="fields"
        onSubmit={(event) => {
          event.preventDefault();
          setSent(argumentsOf(form.command, form.values));
        }}
      >
        <AllFields of={form.command} />
        <div class="buttons">
          <button class="primary">Show</button>
        </div>
        {sent && <Loaded asked={asked}>{(answer) => <Anything of={answer} />}</Loaded>}
      </form>
    </FormContext.Provider>
  );
}
