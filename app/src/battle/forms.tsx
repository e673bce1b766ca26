import { useAskNow } from '../campaign/ask';
import { useGlance } from '../campaign/overview';
import type { Values } from '../campaign/values';
import { Field, Labelled, Row } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { Anything } from '../forms/Generated';
import { type FormState, argumentsOf, listOf, textOf, useForm } from '../forms/useForm';
import { optionsOf } from '../ui/Chips';
import { Empty } from '../ui/layout';
import type { Battle } from './battle';
import { type Force, Forces, argumentsFor, bandOn, sizeOfBands } from './Forces';
import { Odds } from './Odds';
import { Tactics, wordOf } from './Tactics';

interface Sides {
  forces: Force[];
}

function SidesOdds({ form, ready }: { form: FormState<Sides>; ready: boolean }) {
  const { forces, BATTLE, '--front': front, '--no-room': noRoom } = form.values;
  const armies =
    useGlance().data?.armies.filter(({ name }) => forces.some(({ army }) => army === name.text)) ??
    [];
  const there = useBattle(form)?.groups.reduce((sum, { standing }) => sum + standing, 0) ?? 0;
  const sides = argumentsFor(forces);
  const values: Values = argumentsOf(form.command, {
    ...sides,
    BATTLE,
    '--front': front,
    '--no-room': noRoom,
  });
  return (
    <section class="preview pinned">
      <h2>The odds</h2>
      {sides && ready ? (
        <Odds
          of={values}
          brief
          fighters={armies.reduce((sum, { size }) => sum + size, there + sizeOfBands(forces))}
        />
      ) : (
        <Empty>They appear once each side has someone, and every band has a name.</Empty>
      )}
    </section>
  );
}

function useBattle({ values: { BATTLE } }: FormState): Battle | undefined {
  return useAskNow<Battle>('status', BATTLE ? { NAME: BATTLE } : null).data;
}

const WhichBattle = ({ given }: { given: Values }) =>
  given.BATTLE ? (
    <p class="lead">At {textOf(given.BATTLE)}.</p>
  ) : (
    <Field name="BATTLE" label="Battle" hint="" />
  );

const onBothSides = (forces: Force[]) => new Set(forces.map(({ side }) => side)).size === 2;

function startingForces(given: Values): Sides {
  return {
    forces: [...listOf(given['--army']).map((army) => ({ side: 1, army, tactics: [] })), bandOn(2)],
  };
}

function ForcesForm({ words, given }: FormProps) {
  const joining = words === 'battle join';
  const form = useForm<Sides>(words, given, joining ? { forces: [] } : startingForces(given));
  const { forces } = form.values;
  const sides = argumentsFor(forces);
  const ready = joining ? !!form.values.BATTLE : onBothSides(forces);
  const lack = !sides
    ? 'Each band needs a name, a number, a level and a morale.'
    : !ready || forces.length === 0
      ? 'Add an army or a band to each side that needs one.'
      : undefined;
  return (
    <Form
      form={form}
      submit={joining ? 'Bring them in' : 'Start the battle'}
      derived={sides}
      preview={false}
      lack={lack}
      beside={<SidesOdds form={form} ready={ready} />}
    >
      {joining ? (
        <WhichBattle given={given} />
      ) : (
        <Field name="NAME" label="Name of the battle" hint="" />
      )}
      <Forces forces={forces} onChange={(changed) => form.change({ forces: changed })} />
      <Row>
        <Field
          name="--front"
          label="Front"
          hint="The most clashes that there is room for. Blank for no limit."
        />
        <Field name="--no-room" label="No room for mounts" hint="" />
      </Row>
    </Form>
  );
}

function OddsForm({ words, given }: FormProps) {
  const form = useForm<Sides>(words, given, startingForces(given));
  const { forces } = form.values;
  return (
    <div class="form">
      <Forces forces={forces} onChange={(changed) => form.change({ forces: changed })} />
      <div class="result">
        <SidesOdds form={form} ready={onBothSides(forces)} />
      </div>
    </div>
  );
}

function WhichGroups({
  form,
  many,
  name = '--group',
  label = 'Who',
}: {
  form: FormState;
  many?: boolean;
  name?: string;
  label?: string;
}) {
  const groups = useBattle(form)?.groups.filter(({ standing }) => standing > 0) ?? [];
  return (
    <Field
      name={name}
      label={label}
      hint=""
      many={many}
      options={groups.map((group) => ({
        value: group.name,
        label: group.name,
        hint: `${group.standing} standing`,
      }))}
    />
  );
}

function OrderForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const groups = useBattle(form)?.groups ?? [];
  const group = groups.find(({ name }) => name === listOf(form.values['--group'])[0]);
  const before = group?.tactic_list ?? [];
  // Each group's orders are drafted apart.
  const draft = `tactics of ${group?.name}`;
  const tactics = (form.values[draft] as string[] | undefined) ?? before;
  return (
    <Form
      form={form}
      submit="Give the order"
      derived={{ '--set': tactics, '--unset': before.map(wordOf) }}
    >
      <WhichBattle given={given} />
      <WhichGroups form={form} many={false} />
      {group && (
        <Labelled name="--set" label="Tactics">
          <Tactics
            tactics={tactics}
            targets={groups
              .filter(({ side, standing }) => side !== group.side && standing > 0)
              .map(({ name }) => name)}
            onChange={(changed) => form.change({ [draft]: changed })}
          />
        </Labelled>
      )}
    </Form>
  );
}

function GroupsForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  return (
    <Form form={form}>
      <WhichBattle given={given} />
      <WhichGroups form={form} />
      <Field
        name="--count"
        label="How many die"
        hint="One, if this is blank. The last in line die first."
      />
      <Field
        name="--reason"
        label={words === 'battle scare' ? 'What they saw' : 'What killed them'}
        hint=""
      />
    </Form>
  );
}

function EndForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const battle = useBattle(form);
  const standing =
    battle?.groups.filter((group) => group.standing > 0).map(({ name }) => name) ?? [];
  return (
    <Form form={form} preview={(answer) => <Anything of={answer} />}>
      <WhichBattle given={given} />
      {battle && !battle.decided && (
        <Field
          name="--winner"
          label="Whose side has won"
          hint="Choose nobody if it has no winner."
          options={optionsOf(standing)}
        />
      )}
      <Field
        name="--significant"
        label="It was significant"
        hint="The survivors roll for experience."
      />
      <Field
        name="--notable"
        label="It was a notable victory"
        hint="Each winning army earns a roll for replacements."
      />
    </Form>
  );
}

export const BATTLE_FORMS: Forms = {
  'battle start': ForcesForm,
  'battle join': ForcesForm,
  odds: OddsForm,
  'battle order': OrderForm,
  'battle scare': GroupsForm,
  'battle kill': GroupsForm,
  'battle withdraw': GroupsForm,
  'battle end': EndForm,
};
