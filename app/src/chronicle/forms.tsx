// Taking back. Each shows all that it will touch, and does that or nothing.
import { useAskNow } from '../campaign/ask';
import { isReferee } from '../campaign/identity';
import type { Entry, Name, Sentence, Written } from '../campaign/values';
import { Field, Row } from '../forms/Field';
import { Form } from '../forms/Form';
import type { FormProps, Forms } from '../forms/FormScreen';
import { type FormState, textOf, useForm } from '../forms/useForm';
import { ShareFields, type Shares, SharesPreview } from '../session/forms';
import { Prose, Sentences } from '../ui/Prose';
import { count } from '../ui/words';
import { CORRECTABLE, Entries } from './Entries';

interface Takeback {
  affected?: Entry[];
  revived?: number[];
}

interface Audited {
  kind: string;
  story: Sentence;
  /** The game session, if the entry closed one or corrected its close. */
  closes: Name | null;
}

const SUPPOSED_REASON = { '--reason': 'not given yet' };
const EVERY_ENTRY = { '--all': true };

function affected({ affected: entries = [], revived }: Takeback) {
  const these =
    entries.length === 1 ? 'This entry' : `These ${count(entries.length, 'entry', 'entries')}`;
  if (entries.length === 0) return <p>No entry will be touched.</p>;
  return (
    <>
      <p>
        <strong>
          {these} will {revived ? 'be brought back' : 'be voided'}.
        </strong>{' '}
        {!revived && 'Whatever is voided can still be read, and can be restored.'}
      </p>
      <Entries of={entries} empty="" still />
    </>
  );
}

/** The entry is the one that the form was opened on or, failing that, one of the latest. */
function WhichEntry({ given, kinds }: { given: FormProps['given']; kinds?: string[] }) {
  const latest = useAskNow<{ entries: Entry[] }>(
    'log',
    given.ENTRY ? null : { '--kind': kinds, '--latest': 100 },
  ).data?.entries;
  const options = latest
    ?.filter(({ kind, closes }) => !kinds || kind !== 'session' || closes)
    .map(({ entry, text }) => ({
      value: entry.text,
      label: `${entry.text}: ${text.text.slice(0, 80)}`,
    }))
    .reverse();
  return options ? <Field name="ENTRY" label="Which entry" hint="" options={options} /> : null;
}

function RewindForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const preview = (answer: Takeback) => (
    <>
      {!form.values['--only'] && <p>Today will be {textOf(form.values.DATE)} again.</p>}
      {affected(answer)}
    </>
  );
  return (
    <Form<Takeback>
      form={form}
      guarded
      derived={EVERY_ENTRY}
      supposing={SUPPOSED_REASON}
      preview={preview}
    >
      <Field name="DATE" label="The last day to keep" hint="" />
      <Field name="--reason" label="Why" hint="It stays in the chronicle." />
      <details open={!!form.values['--only'] || undefined}>
        <summary>Rewind only one party, character or army</summary>
        <Field
          name="--only"
          label="Only"
          hint="What was built on their entries goes too. Today stays as it is."
          kinds={['party', 'character', 'army']}
        />
      </details>
    </Form>
  );
}

function UndoForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const entry = useEntry(form);
  return (
    <Form<Takeback>
      form={form}
      guarded
      derived={EVERY_ENTRY}
      preview={form.values.ENTRY ? affected : false}
      needs="ENTRY"
    >
      <WhichEntry
        given={given}
        kinds={words === 'restore' ? ['undo', 'rewind', 'amend'] : undefined}
      />
      <Quoted of={entry} />
      <Field name="--reason" label="Why" hint="You can leave this blank." />
      {isReferee() && (
        <Field name="--cascade" label="Also take back what was built on it" hint="" />
      )}
    </Form>
  );
}

function useEntry({ values: { ENTRY } }: FormState) {
  return useAskNow<Audited>('audit', /^\d+$/.test(textOf(ENTRY)) ? { ENTRY } : null).data;
}

const Quoted = ({ of }: { of?: Audited }) =>
  of ? (
    <blockquote>
      <Prose of={of.story} />
    </blockquote>
  ) : null;

function CloseFields({ form, session }: { form: FormState; session: Name }) {
  const { members = [], report } =
    useAskNow<{ members: { name: Name }[]; report: string }>('status', { NAME: session.text })
      .data ?? {};
  return (
    <>
      <p class="lead">
        Fill in only what was wrong. The differences are paid or taken back, and all later play
        stands.
      </p>
      <Row>
        <Field name="--xp" label="The right XP each" hint="" />
        <Field name="--xp-pool" label="The right XP to divide" hint="" />
      </Row>
      <Field name="--loot" label="The right loot" hint="" />
      <ShareFields form={form} session={session.text} />
      {form.values['--with'] ? (
        <Field name="--with" label="Who was really there" hint="" kinds={['character']} />
      ) : (
        <div class="buttons small">
          <button
            type="button"
            onClick={() => form.change({ '--with': members.map(({ name }) => name.text) })}
          >
            Change who was there
          </button>
        </div>
      )}
      {form.values['--report'] !== undefined || !report ? (
        <Field name="--report" label="The right report" hint="" long />
      ) : (
        <div class="buttons small">
          <button type="button" onClick={() => form.change({ '--report': report })}>
            Change the report
          </button>
        </div>
      )}
    </>
  );
}

function AmendForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const entry = useEntry(form);
  const preview = (answer: Written & Partial<Shares>) =>
    answer.shares ? (
      <SharesPreview {...answer} shares={answer.shares} />
    ) : (
      <>
        <p>
          <strong>The entry will be voided, and this will stand in its place:</strong>
        </p>
        <Sentences of={answer.text.slice(1)} />
      </>
    );
  return (
    <Form form={form} submit="Correct it" guarded supposing={SUPPOSED_REASON} preview={preview}>
      <WhichEntry given={given} kinds={[...CORRECTABLE, 'session']} />
      <Quoted of={entry} />
      {entry?.closes && <CloseFields form={form} session={entry.closes} />}
      {entry?.kind === 'note' && <Field name="--text" label="The right words" hint="" long />}
      {entry?.kind === 'pay' && <Field name="--amount" label="The right amount" hint="" />}
      {entry?.kind === 'sale' && (
        <Field
          name="--amount"
          label="What it really fetched"
          hint="A sale from a haul is shared afresh, by the shares as they now stand, even if this is blank."
        />
      )}
      {entry?.kind === 'award' && (
        <>
          <Row>
            <Field name="--xp" label="The right XP" hint="" />
            <Field name="--money" label="The right money" hint="" />
          </Row>
          <Field name="--tally" label="The right amount of anything else" hint="" />
          <Field
            name="--for"
            label="Only the part of"
            hint="Otherwise it is corrected for everyone in it."
            kinds={['character', 'party', 'army']}
          />
        </>
      )}
      {(entry?.kind === 'pay' || entry?.kind === 'award') && (
        <Field
          name="--to"
          label="Who should have had it"
          hint="Only if it went to the wrong one."
          kinds={['character', 'party', 'army']}
        />
      )}
      <Field name="--reason" label="Why" hint="It stays in the chronicle." />
    </Form>
  );
}

function RevealForm({ words, given }: FormProps) {
  const form = useForm(words, given);
  const entry = useEntry(form);
  return (
    <Form
      form={form}
      submit="Reveal it"
      preview={() => (
        <>
          <p>
            <strong>Every player will see this, and it cannot be sealed again:</strong>
          </p>
          <p>{entry && <Prose of={entry.story} />}</p>
        </>
      )}
    >
      <WhichEntry given={given} kinds={['sealed']} />
    </Form>
  );
}

export const TAKEBACK_FORMS: Forms = {
  rewind: RewindForm,
  undo: UndoForm,
  restore: UndoForm,
  amend: AmendForm,
  reveal: RevealForm,
};
