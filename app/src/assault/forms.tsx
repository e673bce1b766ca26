import { useAskNow } from '../campaign/ask';
import type { UnitRow } from '../campaign/overview';
import type { EntryLink, Name, Values, Written } from '../campaign/values';
import { Field } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { type FormState, textOf, useForm } from '../forms/useForm';
import type { Subject } from '../subjects/subject';
import { optionsOf } from '../ui/Chips';
import { Facts } from '../ui/layout';
import { Table } from '../ui/Table';
import { count } from '../ui/words';
import { Tier } from '../world/WorldScreen';

export interface Assault extends Subject {
  state: string;
  party: Name | null;
  rests: number;
  positions: {
    name: string;
    enemies: string;
    points: number;
    hidden: boolean;
    truth: string | null;
  }[];
  /** Those that were sent, and all that its party has. */
  units: UnitRow[];
  troops: UnitRow[];
  givers: { name: Name; ap: number }[];
  consequences: { entry: EntryLink; text: string }[];
}

function useAssault({ values: { '--assault': NAME } }: FormState): Assault | undefined {
  return useAskNow<Assault>('status', NAME ? { NAME } : null).data;
}

const WhichAssault = ({ given }: { given: Values }) =>
  given['--assault'] ? null : <Field name="--assault" label="Assault" hint="" />;

interface Forecast {
  enemies: string;
  left: string;
  units: {
    name: Name;
    tier_before: string;
    tier: string;
    ap_spent: number;
    could_take_more: number | null;
    ap_to_save: number | null;
  }[];
}

function margin({ could_take_more: more, ap_to_save: ransom }: Forecast['units'][number]): string {
  if (more !== null)
    return more > 0
      ? `It could take ${count(more, 'more point')} of enemies.`
      : 'It could take no more.';
  if (ransom === null) return 'No action points could save it.';
  return ransom > 0
    ? `${count(ransom, 'more action point')} would save it.`
    : 'Spending its own points would save it.';
}

function forecast({ enemies, left, units }: Written & Forecast) {
  return (
    <>
      <Facts of={{ Against: enemies, 'Left for the characters': left }} />
      <Table
        rows={units}
        columns={[
          {
            label: 'Unit',
            cell: (unit) => (
              <>
                {unit.name.text}
                <small class="under">{margin(unit)}</small>
              </>
            ),
          },
          { label: 'Ends as', cell: ({ tier }) => <Tier of={tier} /> },
          { label: 'Spends', look: 'number', cell: ({ ap_spent }) => ap_spent },
        ]}
      />
    </>
  );
}

const SPENDING = {
  best: 'When it helps most',
  always: 'Always',
  never: 'Never',
  ask: 'Ask me each time',
};

export function EngageForm({ words, given, assault: known }: FormProps & { assault?: Assault }) {
  const form = useForm(words, given, { '--prevent': 'best' });
  const asked = useAskNow<Assault>(
    'status',
    known || !form.values['--assault'] ? null : { NAME: form.values['--assault'] },
  ).data;
  const { positions = [], troops = [] } = known ?? asked ?? {};
  const hidden = positions.find(({ name }) => name === form.values.POSITION)?.hidden;
  return (
    <Form<Forecast>
      form={form}
      submit="Send them in"
      preview={forecast}
      derived={{ '--true': false }}
      supposing={form.values['--true'] && hidden ? { '--true': true } : {}}
    >
      <WhichAssault given={given} />
      <Field
        name="POSITION"
        label="Against"
        hint={hidden ? 'The forecast is against what is believed. They will meet the truth.' : ''}
        options={positions
          .filter(({ points, hidden: unknown }) => points > 0 || unknown)
          .map(({ name, enemies }) => ({ value: name, label: name, hint: enemies }))}
      />
      <Field
        name="UNIT"
        label="Send"
        hint=""
        options={troops
          .filter(({ tier }) => tier !== 'destroyed')
          .map(({ name, tier }) => ({ value: name.text, label: name.text, hint: tier }))}
      />
      <Field
        name="--prevent"
        label="Spend action points to keep a tier"
        hint=""
        options={Object.entries(SPENDING).map(([value, label]) => ({ value, label }))}
      />
      {hidden && <Field name="--true" label="Forecast against the truth" hint="" />}
    </Form>
  );
}

function PositionForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const positions = useAssault(form)?.positions.map(({ name }) => name) ?? [];
  const posting = words === 'assault post';
  const believed = posting ? 'Fill this in to seal the truth, so that players see only this.' : '';
  return (
    <Form form={form}>
      <WhichAssault given={given} />
      {given.POSITION ? (
        <p class="lead">At {textOf(given.POSITION)}.</p>
      ) : (
        <Field
          name="POSITION"
          label="Position"
          hint={posting ? 'Such as the gate, or the north wall.' : ''}
          options={posting ? undefined : optionsOf(positions)}
        />
      )}
      <Field name="--enemy" label={posting ? 'Who is really there' : 'Who really leaves'} hint="" />
      <Field
        name="--believed"
        label={words === 'assault thin' ? 'Who is believed to leave' : 'What the players believe'}
        hint={believed}
      />
    </Form>
  );
}

export const ASSAULT_FORMS: Forms = {
  'assault engage': EngageForm,
  'assault post': PositionForm,
  'assault thin': PositionForm,
  'assault intel': PositionForm,
};
