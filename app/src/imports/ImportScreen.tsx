import { commandNamed, guest } from '../campaign/identity';
import type { Amount, Written } from '../campaign/values';
import { Field } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps } from '../forms/FormScreen';
import { useForm } from '../forms/useForm';
import { Card, Empty, Facts, Screen, Tabs, tabIn } from '../ui/layout';
import { Sentences } from '../ui/Prose';
import { figure, humane } from '../ui/words';
import { SheetFields, isAboutSheet } from './SheetFields';

interface Imported {
  entered: number;
  skipped: number;
  totals: { tally: string; total: Amount }[];
}

const KINDS = { awards: 'XP and money', characters: 'Characters', items: 'Items' };
const ABOUT = {
  awards:
    'A row for each award: the character, and any of date, XP, money and a note. Rows that were imported before are skipped, so you can bring the same sheet every week.',
  characters:
    'A row for each character: the name, and any of player, class, level, Charisma, XP and money. Those who were imported before are skipped.',
  items:
    'A row for each item: its name, and any of holder, count, value, price and description. A row with a price and no holder stocks the shop.',
};

function totals({ entered, skipped, totals: sums, text }: Written & Imported) {
  return (
    <>
      <Facts
        large
        of={{
          'Rows to enter': figure(entered),
          'To skip': figure(skipped),
          ...Object.fromEntries(sums.map(({ tally, total }) => [humane(tally), total.text])),
        }}
      />
      <Sentences of={text} />
    </>
  );
}

export function ImportForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const kind = words.replace('import ', '') as keyof typeof KINDS;
  return (
    <Form<Imported>
      form={form}
      submit="Enter the rows"
      preview={form.values.FILE ? totals : false}
      needs="FILE"
      hides={isAboutSheet}
    >
      {(failure) => (
        <>
          <p class="lead">{ABOUT[kind]}</p>
          <SheetFields name="FILE" kind={kind} failure={failure} />
          {kind !== 'characters' && !!form.values.FILE && (
            <details open={!!form.values['--character'] || undefined}>
              <summary>It is one character’s own sheet</summary>
              <Field name="--character" label="Whose" hint="" kinds={['character', 'party']} />
            </details>
          )}
        </>
      )}
    </Form>
  );
}

export function ImportScreen() {
  const words = `import ${tabIn(KINDS)}`;
  return (
    <Screen title="Import a spreadsheet">
      <Tabs tabs={KINDS} label="What it holds" />
      <Card>
        {commandNamed(words) ? (
          <ImportForm key={words} words={words} given={{}} />
        ) : (
          guest.value && <Empty>Only a referee can import a sheet.</Empty>
        )}
      </Card>
    </Screen>
  );
}
