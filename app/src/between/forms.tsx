import { sole, useOwn } from '../campaign/overview';
import { Field, Labelled, Row } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { TextInput } from '../forms/inputs';
import { listOf, textOf, useForm } from '../forms/useForm';
import { PickOne, optionsOf } from '../ui/Chips';
import { capital } from '../ui/words';

function UpkeepForm({ words, given }: FormProps) {
  const form = useForm(words, given, { period: '1', unit: 'month' });
  const { period, unit } = form.values;
  const adding = words === 'upkeep add';
  const income = listOf(form.values['--from']).length === 0;
  return (
    <Form
      form={form}
      submit={adding ? 'Begin it' : 'Change it'}
      derived={{
        '--every': `${textOf(period)} ${textOf(unit)}`,
        '--no-payer': !!given['--from'] && income,
        '--no-payee': !!given['--to'] && !form.values['--to'],
      }}
    >
      {!given.NAME && (
        <Field name="NAME" label="Name" hint={adding ? 'Such as Rent, Wages or Tolls.' : ''} />
      )}
      <Field name="--amount" label="Amount" hint="Each payer pays all of it." />
      <Labelled name="--every" label="Every">
        <div class="joined stepper">
          <TextInput
            numeric
            label="Every"
            value={period}
            onChange={(text) => form.change({ period: text })}
          />
          <PickOne
            label="Of"
            options={optionsOf(
              ['day', 'week', 'month', 'year'],
              (word) => `${capital(word)}${textOf(period) === '1' ? '' : 's'}`,
            )}
            value={textOf(unit)}
            onChange={(word) => word && form.change({ unit: word })}
          />
        </div>
      </Labelled>
      <Field name="--from" label="Who pays" hint="Choose nobody for an income." />
      <Field
        name="--to"
        label="Who is paid"
        hint={income ? '' : 'Choose nobody if it is spent in the world.'}
      />
      <details open={!!(form.values['--per-head'] ?? form.values['--tally']) || undefined}>
        <summary>For each soldier, or not in money</summary>
        <div class="fields">
          <Field name="--per-head" label="For each soldier of" hint="" />
          <Field name="--tally" label="Paid in" hint="Such as rations." />
        </div>
      </details>
    </Form>
  );
}

function RepayForm({ words, given }: FormProps) {
  const own = useOwn();
  const form = useForm(words, given);
  return (
    <Form form={form} submit="Repay">
      {given.NAME && given.owes && (
        <p class="lead">
          {textOf(given.NAME)} owes {textOf(given.owes)}
          {given['--to'] && ` to ${textOf(given['--to'])}`}.
        </p>
      )}
      {!given.NAME && (
        <Field
          name="NAME"
          label="Who owes it"
          hint=""
          kinds={['character', 'party', 'place', 'army']}
          options={own}
        />
      )}
      <Field name="AMOUNT" label="Amount" hint="" />
    </Form>
  );
}

function DowntimeForm({ words, given }: FormProps) {
  const own = useOwn();
  const form = useForm(words, given, {
    '--days': '7',
    CHARACTER: sole(own),
  });
  return (
    <Form form={form} submit="Begin the downtime">
      <Field name="CHARACTER" label="Who" hint="" options={own} />
      <Field
        name="TEXT"
        label="What they do"
        hint="Such as carousing, healing or copying a spell."
      />
      <Row>
        <Field name="--days" label="Days" hint="" />
        <Field name="--cost" label="What it costs" hint="" />
      </Row>
    </Form>
  );
}

function RemindForm({ words, given }: FormProps) {
  return (
    <Form form={useForm(words, given)} submit="Set the reminder">
      <Field name="DATE" label="When" hint="A date in the world." />
      <Field name="TEXT" label="What happens then" hint="" />
      <Field name="--about" label="About" hint="" kinds={['character', 'party', 'place', 'army']} />
      <Field name="--secret" label="Keep it secret" hint="Only referees see it on the calendar." />
    </Form>
  );
}

function DeathForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  return (
    <Form
      form={form}
      submit={given.dead ? 'Name the heir' : 'Record the death'}
      needs={given.dead ? '--heir' : undefined}
      derived={form.values['--heir'] ? {} : { '--tax': '' }}
    >
      {!given.NAME && <Field name="NAME" label="Who died" hint="" />}
      <Field
        name="--heir"
        label="Their heir"
        hint="The heir gets their money and items, and any stronghold or army that they can hold. You can name one later."
      />
      {!!form.values['--heir'] && (
        <Field
          name="--tax"
          label="Tax, per cent"
          hint="The part of the money that the heir does not get."
        />
      )}
    </Form>
  );
}

function DeclineForm({ words, given }: FormProps) {
  return (
    <Form form={useForm(words, given)} submit="Decline it">
      <Field name="--reason" label="Why" hint="The player will see this." />
    </Form>
  );
}

export const BETWEEN_FORMS: Forms = {
  'upkeep add': UpkeepForm,
  'upkeep set': UpkeepForm,
  repay: RepayForm,
  downtime: DowntimeForm,
  remind: RemindForm,
  'character die': DeathForm,
  decline: DeclineForm,
};
