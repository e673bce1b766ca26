import { type ComponentChildren, createContext } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Passed, type Passing } from '../between/Passed';
import { awaited, keyOf } from '../campaign/ask';
import { edition, send } from '../campaign/connection';
import { commandNamed } from '../campaign/identity';
import { perform } from '../campaign/perform';
import { titleOf } from '../campaign/titles';
import { type Failure, type Result, type Values, type Written, failed } from '../campaign/values';
import { wordsOf } from '../proposals/words';
import { go, lastScreen, path, subjectHref } from '../shell/address';
import { Sentences } from '../ui/Prose';
import { clearDraft } from './draft';
import { MoreOptions } from './MoreOptions';
import { Refusal, type Refused } from './Refusal';
import { type FormState, argumentsOf } from './useForm';

interface Shared extends Refused {
  form: FormState;
  failure?: Failure;
}

export const FormContext = createContext<Shared>(undefined!);

const TYPING_PAUSE = 120;
const UNANSWERED = { error: 'Answer this first.', next_step: '', next: undefined };
// These make something that the next step is on.
const OPENS = ['session open', 'battle start', 'assault open', 'army raise'];

/** The dry run of these values, asked again when `round` changes. It says which values it is for. */
function usePreview<T>(
  command: string,
  values: Values | undefined,
  round: number,
): (Result<T> & { key: string }) | undefined {
  const [preview, setPreview] = useState<Result<T> & { key: string }>();
  const key = keyOf(values);
  useLayoutEffect(() => {
    if (!values) return setPreview(undefined);
    let wanted = true;
    const release = () => {
      if (wanted) awaited.value--;
      wanted = false;
    };
    awaited.value++;
    const timer = setTimeout(
      () => {
        void send<T>({ command, arguments: { ...values, '--dry-run': true } }).then((result) => {
          if (wanted) setPreview({ ...result, key });
          release();
        });
      },
      preview ? TYPING_PAUSE : 0,
    );
    return () => {
      clearTimeout(timer);
      release();
    };
  }, [command, key, round]);
  return preview;
}

interface Props<T> {
  form: FormState;
  /** The words on its button. */
  submit?: string;
  /** Arguments that are worked out from the values. */
  derived?: Values;
  /** In place of blanks, for the preview alone. */
  supposing?: Values;
  /** Draws the dry run, in place of its sentences. With `false` there is none. */
  preview?: ((answer: T) => ComponentChildren) | false;
  /** It does just what its preview showed, or nothing. The preview does not change by itself. */
  guarded?: boolean;
  /** An argument that the form needs, though the command does not. */
  needs?: string;
  /** Why it cannot be sent as it is. */
  lack?: string;
  /** Shown where a preview would be. */
  beside?: ComponentChildren;
  /** For refusals that the form deals with itself. */
  hides?: (failure: Failure) => boolean;
  /** Given the preview's refusal, if there is one. */
  children?: ComponentChildren | ((failure?: Failure) => ComponentChildren);
}

export function Form<T = object>({
  form,
  submit,
  derived,
  supposing,
  preview: drawPreview,
  guarded,
  needs,
  lack,
  beside,
  hides,
  children,
}: Props<Written & T>) {
  const { command } = form;
  const element = useRef<HTMLFormElement>(null);
  const labels = useRef(new Map<string, string>()).current;
  const [round, setRound] = useState(0);

  const sent = argumentsOf(command, { ...form.values, ...derived });
  const supposed = { ...supposing, ...sent };
  const lacking = (values: Values) =>
    command.params.find(({ name, required }) => (required || name === needs) && !(name in values));
  const previewed = drawPreview !== false && command.writes && !lacking(supposed);
  const preview = usePreview<Written & T>(
    command.words,
    previewed ? supposed : undefined,
    guarded ? round : edition.value,
  );
  const current = preview?.key === keyOf(supposed);
  // A player may have to ask for it: always, or for these values.
  const asks =
    !commandNamed(command.words) || !!form.values.ask || form.failure?.next?.command === 'propose';

  // A form that is only half filled in is not scolded for it.
  const early = preview?.failure?.code === 'usage' && !preview.failure.field;
  const foreseen = early ? undefined : preview?.failure;
  const failure = form.failure ?? (foreseen && !hides?.(foreseen) ? foreseen : undefined);
  useEffect(() => {
    if (form.failure)
      element.current?.querySelector('.refusal')?.scrollIntoView({ block: 'center' });
  }, [form.failure]);

  // A guarded form that is sent before its preview has caught up waits for it.
  const [waiting, setWaiting] = useState(false);
  useEffect(() => {
    if (waiting && current) void carryOut();
  });

  async function carryOut() {
    const missing = lacking(sent);
    setWaiting(!missing && !!guarded && !current);
    if (missing)
      return form.setFailure({
        ...failed('usage', 'This is needed.', '').failure,
        field: missing.name,
      });
    if (lack) return form.setFailure(failed('usage', lack, '').failure);
    if (guarded && !current) return;
    if (guarded && preview?.failure) {
      setRound(round + 1);
      return form.setFailure(preview.failure.code === 'offline' ? undefined : preview.failure);
    }
    const result = await (asks
      ? perform('propose', { COMMAND: wordsOf(command, sent) }, form.key)
      : perform(
          command.words,
          { ...sent, '--expect': guarded ? preview?.data?.preview : undefined },
          form.key,
        ));
    if (result?.failure?.code === 'stale-preview') {
      setRound(round + 1);
      return form.setFailure(
        failed(
          'stale-preview',
          'The campaign changed while you were looking, so nothing was done.',
          'Read what would happen now, and confirm again.',
        ).failure,
      );
    }
    const unanswered = result?.failure && hides?.(result.failure);
    form.setFailure(unanswered ? { ...result.failure, ...UNANSWERED } : result?.failure);
    if (!result?.data || !path.peek().startsWith('/do/')) return;
    const made = result.data.entries?.at(-1);
    go(made && !asks && OPENS.includes(command.words) ? subjectHref(made) : lastScreen(), {
      replace: true,
    });
  }

  const shared: Shared = {
    form,
    command: command.words,
    sent,
    labels,
    change: form.change,
    failure,
  };
  const drawn =
    preview?.data &&
    (drawPreview
      ? drawPreview(preview.data)
      : preview.data.text.length > 0 && (
          <>
            <Sentences of={preview.data.text} />
            <Passed {...(preview.data as Passing)} />
          </>
        ));
  return (
    <FormContext.Provider value={shared}>
      <form
        ref={element}
        class="form"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          void carryOut();
        }}
      >
        <div class="fields">
          {typeof children === 'function'
            ? (children as (failure?: Failure) => ComponentChildren)(foreseen)
            : children}
          <MoreOptions />
        </div>
        <div
          class={beside || (drawPreview !== false && command.writes) ? 'result' : 'result alone'}
        >
          {beside}
          {drawn && (
            <section class={current ? 'preview' : 'preview stale'} aria-live="polite">
              <h2>{asks ? 'If it is approved' : 'What will happen'}</h2>
              {drawn}
            </section>
          )}
          {!drawn && !failure && !beside && drawPreview !== false && command.writes && (
            <p class="empty awaiting">What will happen is shown here, as you fill this in.</p>
          )}
          <OtherRefusal shared={shared} />
          <div class="buttons">
            <button class="primary">
              {asks ? 'Ask the referee' : (submit ?? titleOf(command.words))}
            </button>
            {path.value.startsWith('/do/') && (
              <a class="button" href={lastScreen()}>
                Back
              </a>
            )}
            {form.touched && (
              <button
                type="button"
                class="quiet"
                onClick={() => {
                  clearDraft(form.key);
                  form.setFailure(undefined);
                }}
              >
                Clear
              </button>
            )}
          </div>
        </div>
      </form>
    </FormContext.Provider>
  );
}

// One that no field on the screen has shown. It is drawn after them, so they have all given their labels.
function OtherRefusal({ shared }: { shared: Shared }) {
  const { failure, labels } = shared;
  return failure && !labels.has(failure.field ?? '') ? (
    <Refusal failure={failure} form={shared} />
  ) : null;
}
