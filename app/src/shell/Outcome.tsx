// The dialog that follows an action from its sending to its result.
import { Check, Undo2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Passed, type Passing } from '../between/Passed';
import { commandNamed, isReferee } from '../campaign/identity';
import { BACK, type Stage, stage } from '../campaign/perform';
import { Refusal } from '../forms/Refusal';
import { Invitation } from '../settings/Invitation';
import { Dialog } from '../ui/Dialog';
import { Sentences } from '../ui/Prose';
import { count, rangesOf } from '../ui/words';
import { formHref } from './address';

type At<Kind> = Extract<Stage, { kind: Kind }>;

const close = () => (stage.value = undefined);
const FOR_GOOD = ['reveal', 'player rename'];
// Their first entry is for good, and the rest can be undone.
const BEGIN_FOR_GOOD = ['approve', 'item identify'];
const MOST_FACES_TO_TAP = 20;

function Done({ request, answer }: At<'done'>) {
  const { total, link } = answer;
  const entries = answer.entries?.slice(BEGIN_FOR_GOOD.includes(request.command) ? 1 : 0) ?? [];
  const mayUndo =
    entries.length > 0 &&
    commandNamed('undo') &&
    !FOR_GOOD.includes(request.command) &&
    (isReferee() || !['roll', 'undo', 'session withdraw'].includes(request.command));
  return (
    <>
      {total !== undefined && <p class="total">{total}</p>}
      {link ? (
        <Invitation link={link} />
      ) : (
        <div
          class="scrolls"
          tabIndex={0}
          onClick={({ target }) => (target as Element).closest('a') && close()}
        >
          <Sentences of={answer.text} />
          <Passed {...(answer as Passing)} />
        </div>
      )}
      <div class="buttons">
        <button class="primary" autofocus onClick={close}>
          <Check aria-hidden />
          Done
        </button>
        {mayUndo && (
          <a class="button" href={formHref('undo', { ENTRY: rangesOf(entries) })} onClick={close}>
            <Undo2 aria-hidden />
            Undo
          </a>
        )}
      </div>
    </>
  );
}

function Asking({ question: { prompt, dice, sides }, mistake, given, reply }: At<'asking'>) {
  const [typed, setTyped] = useState('');
  const faces = typed.match(/\d+/g) ?? [];
  const callOff = (
    <>
      {given.length > 0 && (
        <button type="button" onClick={() => reply(BACK)}>
          Back
        </button>
      )}
      <button type="button" onClick={() => reply()}>
        Call it off
      </button>
    </>
  );
  if (dice === 0) {
    return (
      <>
        <p>{prompt}</p>
        <div class="buttons">
          <button onClick={() => reply('y')}>Yes</button>
          <button onClick={() => reply('n')}>No</button>
          {callOff}
        </div>
      </>
    );
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (faces.length >= dice) reply(faces.join(' '));
      }}
    >
      <p>{prompt}.</p>
      {mistake && (
        <p class="refusal" role="alert">
          {mistake.error}
        </p>
      )}
      {sides <= MOST_FACES_TO_TAP && (
        <div class="buttons">
          {Array.from({ length: sides }, (_, face) => (
            <button
              key={face}
              type="button"
              class="die"
              disabled={faces.length >= dice}
              onClick={() => setTyped([...faces, face + 1].join(' '))}
            >
              {face + 1}
            </button>
          ))}
        </div>
      )}
      <label class="field">
        <span class="label">
          What the dice show ({faces.length} of {count(dice, 'die', 'dice')})
        </span>
        <input
          autofocus
          autocomplete="off"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <small>
          {given.length > 0 && `So far: ${given.slice(-12).join(', ')}. `}
          You can type the faces of the next rolls too. Nothing is written until the last is in.
        </small>
      </label>
      <div class="buttons">
        <button class="primary" disabled={faces.length < dice}>
          Enter these dice
        </button>
        {callOff}
      </div>
    </form>
  );
}

export function Outcome() {
  const now = stage.value;
  switch (now?.kind) {
    case undefined:
      return null;
    case 'sending':
      return (
        <Dialog title={now.lost ? 'No answer yet' : 'Writing it down'}>
          <p role="status">
            {now.lost
              ? 'Muster is finding out whether this was written, and will tell you as soon as it reaches the campaign. It cannot happen twice.'
              : 'One moment.'}
          </p>
        </Dialog>
      );
    case 'asking':
      return (
        <Dialog
          title={now.question.dice > 0 ? 'Roll real dice' : 'Your call'}
          onClose={now.given.length > 0 ? undefined : () => now.reply()}
        >
          <Asking {...now} />
        </Dialog>
      );
    case 'done':
      return (
        <Dialog title={now.answer.entries?.length ? 'It is written' : 'It is done'} onClose={close}>
          <Done {...now} />
        </Dialog>
      );
    case 'refused':
      return (
        <Dialog title="That was not done" onClose={close}>
          <div onClick={({ target }) => (target as Element).closest('a') && close()}>
            <Refusal failure={now.failure} />
          </div>
          <div class="buttons">
            <button autofocus onClick={close}>
              Close
            </button>
          </div>
        </Dialog>
      );
  }
}
