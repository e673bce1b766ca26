// Every action goes through here, one at a time, and happens once. Its id is kept until its answer
// comes, so that it can be sent again after a lost answer or a reload.
import { signal } from '@preact/signals';
import { edition, hearOf, link, pause, send, size } from './connection';
import { inTab } from './storage';
import { clearDraft } from '../forms/draft';
import {
  type Failure,
  type Question,
  type Request,
  type Result,
  type Values,
  type Written,
  failed,
} from './values';

export type Stage =
  | { kind: 'sending'; lost: boolean }
  | {
      kind: 'asking';
      question: Question;
      mistake?: Failure;
      given: string[];
      reply: (answer?: string) => void;
    }
  | { kind: 'done'; request: Request; answer: Written }
  | { kind: 'refused'; failure: Failure };

/** As an answer to a question, it takes back the answer before. */
export const BACK = 'back';

/** While there is one, a dialog covers the screen, so that a second tap reaches nothing. */
export const stage = signal<Stage | undefined>(undefined);

interface Pending {
  request: Request;
  draft?: string;
}

export function randomWords(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join(
    '',
  );
}

async function deliver(pending: Pending): Promise<Result<Written>> {
  inTab.set('pending', pending);
  for (let lost = false; ; lost = true) {
    stage.value = { kind: 'sending', lost };
    const result = await send<Written>(pending.request);
    if (result.failure?.code === 'offline') {
      await pause(200);
      continue;
    }
    inTab.set('pending', undefined);
    if (!lost || result.failure?.code !== 'shut-out') return result;
    return failed(
      'shut-out',
      'Your link stopped working before the answer came, so this may or may not have been written.',
      'Ask your referee to look in the chronicle.',
    );
  }
}

function finish({ request, draft }: Pending, answer: Written): void {
  if (draft) clearDraft(draft);
  stage.value = { kind: 'done', request, answer };
  const last = answer.entries?.at(-1);
  if (last === undefined) edition.value++;
  else hearOf(Math.max(last, size.peek()));
}

/** The command may stop to ask for real dice, or for a yes or no. */
async function converse(pending: Pending): Promise<Result<Written> | undefined> {
  const answers: Record<string, string[]> = {};
  const unanswered = { ...pending.request.arguments };
  let asked: { field: string; question: Question } | undefined;
  for (;;) {
    const result = await deliver(pending);
    const { field, question, code } = result.failure ?? {};
    const mistake = code === 'wrong-dice' ? result.failure : undefined;
    if (field && question) asked = { field, question };
    if (!asked || (!question && !mistake)) return result;

    const given = (answers[asked.field] ??= []);
    if (mistake) given.pop();
    const { question: prompt } = asked;
    const answer = await new Promise<string | undefined>((reply) => {
      stage.value = { kind: 'asking', question: prompt, mistake, given, reply };
    });
    if (answer === undefined) return undefined;
    if (answer === BACK) given.pop();
    else given.push(answer);
    pending.request.arguments[asked.field] = given.join(' ') || unanswered[asked.field];
  }
}

/** On success it clears the `draft`. Gives nothing if it was called off, or another is in hand. */
export async function perform(
  command: string,
  values: Values,
  draft?: string,
): Promise<Result<Written> | undefined> {
  if (stage.peek()) return undefined;
  if (link.peek() === 'offline') {
    return failed(
      'offline',
      'The campaign cannot be reached, so nothing was sent.',
      'Try again when it is back.',
    );
  }
  const pending = { request: { command, arguments: { ...values }, id: randomWords() }, draft };
  const result = await converse(pending);
  if (result?.data) finish(pending, result.data);
  else stage.value = undefined;
  return result;
}

/** For a button that has no form to show a refusal in. */
export async function performAtOnce(command: string, values: Values): Promise<void> {
  const failure = (await perform(command, values))?.failure;
  if (failure) stage.value = { kind: 'refused', failure };
}

/** Finds out what became of an action that a reload cut short. */
export async function resume(): Promise<void> {
  const pending = inTab.get<Pending>('pending');
  if (!pending) return;
  const { data, failure } = await deliver(pending);
  if (data) finish(pending, data);
  else stage.value = { kind: 'refused', failure };
}
