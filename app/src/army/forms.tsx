// Orders to an army, each with its cost and its risk shown first.
import { useAskNow } from '../campaign/ask';
import type { Amount, Chance, Written } from '../campaign/values';
import { Field, Labelled, Row } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { type FormState, textOf, useForm } from '../forms/useForm';
import { SheetFields, isAboutSheet } from '../imports/SheetFields';
import { Histogram } from '../ui/bars';
import { Chip, optionsOf } from '../ui/Chips';
import { Facts } from '../ui/layout';
import { Sentences } from '../ui/Prose';
import { Table } from '../ui/Table';
import { TextInput } from '../forms/inputs';
import type { Army } from './army';

export interface Outcomes {
  from: number;
  to: number;
  chance: Chance;
}

export function Chances({ title, of }: { title: string; of: Outcomes[] }) {
  return (
    <Histogram
      title={title}
      bars={of.map(({ from, to, chance }) => ({
        label: from === to ? `${from}` : `${from}–${to}`,
        value: chance.chance,
        text: chance.text,
      }))}
    />
  );
}

function useArmy({ values: { ARMY } }: FormState, all = false): Army | undefined {
  return useAskNow<Army>('status', ARMY ? { NAME: ARMY, '--all': all } : null).data;
}

const WhichArmy = () => <Field name="ARMY" label="Army" hint="" />;

interface Levy {
  dice?: string;
  size: number;
  chance_of_any: Chance;
  expected_recruits: Amount;
  recruits: Outcomes[];
}

function levy(answer: Written & Levy) {
  return (
    <>
      <Sentences of={answer.text} />
      {answer.dice && (
        <>
          <Facts
            of={{
              'The roll': answer.dice,
              'To beat': answer.size || '',
              'Anyone joins': answer.chance_of_any.text,
              'On average': answer.expected_recruits.text,
            }}
          />
          <Chances title="How many may join" of={answer.recruits} />
        </>
      )}
    </>
  );
}

function RaiseForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  return (
    <Form<Levy> form={form} submit="Raise the army" preview={levy} hides={isAboutSheet}>
      {(failure) => (
        <>
          <Field name="NAME" label="Name of the army" hint="" />
          <Field name="--general" label="General" />
          <Field name="--stronghold" label="Stronghold" />
          <details open={!!form.values['--roster'] || undefined}>
            <summary>It exists already, and I have its roster</summary>
            <div class="fields">
              <SheetFields name="--roster" kind="roster" failure={failure} />
            </div>
          </details>
        </>
      )}
    </Form>
  );
}

function RecruitForm({ words, given }: FormProps) {
  return (
    <Form<Levy> form={useForm(words, given)} submit="Roll for recruits" preview={levy}>
      <WhichArmy />
    </Form>
  );
}

interface Course {
  price?: Amount;
  months: number;
  expected_desertions: Amount;
  trainees: { soldiers: number; level: number; target: number; chance_to_desert: Chance }[];
}

function course(answer: Written & Course) {
  return (
    <>
      {answer.price && (
        <Facts
          large
          of={{
            Cost: answer.price.text,
            Months: answer.months,
            'Likely to desert': answer.expected_desertions.text,
          }}
        />
      )}
      <Sentences of={answer.text} />
      {answer.price && (
        <Table
          rows={answer.trainees}
          columns={[
            {
              label: 'Soldiers',
              cell: ({ soldiers, level, target }) =>
                `${soldiers}, from level ${level} to ${target}`,
            },
            {
              label: 'Each deserts',
              look: 'number',
              cell: ({ chance_to_desert }) => chance_to_desert.text,
            },
          ]}
        />
      )}
    </>
  );
}

function TrainForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const stopping = !!given['--cancel'];
  return (
    <Form<Course>
      form={form}
      submit={stopping ? 'Stop their training' : 'Begin training'}
      preview={course}
    >
      <WhichArmy />
      {!!form.values.ARMY && (
        <Field
          name="--soldiers"
          label="Who"
          hint={
            stopping
              ? 'Choose nobody to stop all of it. There is no refund.'
              : 'Choose nobody to train all who are free.'
          }
        />
      )}
      {!stopping && (
        <>
          <Field name="--to" label="To level" hint="Leave it blank for one level each." />
          <Field
            name="--commander"
            label="As commanders"
            hint="It costs double, and fits them to lead a group."
          />
        </>
      )}
    </Form>
  );
}

function GroupForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const groups = useArmy(form)?.groups.map(({ name }) => name) ?? [];
  return (
    <Form form={form} submit="Put them in the group">
      <WhichArmy />
      {!!form.values.ARMY && <Field name="--soldiers" label="Who" hint="" />}
      <Labelled name="NAME" label="Group" hint="Type a new name, or choose a group that there is.">
        <TextInput
          label="Group"
          value={form.values.NAME}
          onChange={(NAME) => form.change({ NAME })}
        />
        <div class="chips">
          {groups.map((NAME) => (
            <Chip key={NAME} on={form.values.NAME === NAME} onChange={() => form.change({ NAME })}>
              {NAME}
            </Chip>
          ))}
        </div>
      </Labelled>
    </Form>
  );
}

function CommandForm({ words, given }: FormProps) {
  const form = useForm(words, given, { way: 'soldier' });
  const army = useArmy(form, true);
  const { way } = form.values;
  const ways = { soldier: 'One of its soldiers', hireling: 'A hired fighter', nobody: 'Nobody' };
  const only = (wanted: string, name: string) => ({ [name]: way === wanted && form.values[name] });
  const soldiers = [...(army?.soldiers ?? [])]
    .sort((one, other) => other.level - one.level)
    .map(({ number, name, level }) => ({
      value: `${number}`,
      label: name,
      hint: `level ${level}, no. ${number}`,
    }));
  return (
    <Form
      form={form}
      submit="Appoint"
      derived={{
        ...only('soldier', '--soldier'),
        ...only('hireling', '--hireling'),
        ...only('hireling', '--level'),
        '--nobody': way === 'nobody',
      }}
    >
      <WhichArmy />
      <Field
        name="GROUP"
        label="To command"
        hint="A commander gives a group of up to 10 a point of morale."
        options={optionsOf(army?.groups.map(({ name }) => name) ?? [])}
      />
      <div class="chips">
        {Object.entries(ways).map(([key, title]) => (
          <Chip key={key} on={way === key} onChange={() => form.change({ way: key })}>
            {title}
          </Chip>
        ))}
      </div>
      {way === 'soldier' && (
        <Field
          name="--soldier"
          label="Soldier"
          options={soldiers}
          hint="They must outrank all of the group."
        />
      )}
      {way === 'hireling' && (
        <Row>
          <Field name="--hireling" label="Their name" hint="" />
          <Field name="--level" label="Their level" hint="" />
        </Row>
      )}
    </Form>
  );
}

function MarchForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const doing = useArmy(form)?.doing;
  return (
    <Form form={form}>
      <Field
        name="ARMY"
        label="Army"
        hint={doing ? `${textOf(form.values.ARMY)} is ${doing}.` : ''}
      />
      <Field name="--to" label="To" hint="" />
      <Field
        name="--days"
        label="Days on the road"
        hint="Each soldier eats one of the general’s rations a day."
      />
    </Form>
  );
}

export const ARMY_FORMS: Forms = {
  'army raise': RaiseForm,
  recruit: RecruitForm,
  train: TrainForm,
  'group form': GroupForm,
  'group command': CommandForm,
  march: MarchForm,
};
