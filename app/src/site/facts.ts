// Reads the scripts that server/site/facts.cc writes.
import { gunzipSync, strFromU8 } from 'fflate';
import { loadScript, published, source } from '../campaign/source';

export type Answer = Record<string, unknown>;

type Splice = [start: number, removed: number, ...added: number[]];
type Version = [from: number | null, changes: Record<string, Splice>];

interface Script {
  values: unknown[];
  questions: Record<string, Version[]>;
}

declare global {
  interface Window {
    musterFacts: (name: string, packed: string) => void;
  }
}

export const fromBase64 = (text: string): Uint8Array =>
  Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

const arrived = new Map<string, string>();
const scripts = new Map<string, Promise<Script>>();
window.musterFacts = (name, packed) => arrived.set(name, packed);

async function load(name: string): Promise<Script> {
  // The size keeps a browser from mixing in the files of an earlier publication.
  await loadScript(`answers/${name}.js?${source.size}`);
  return JSON.parse(strFromU8(gunzipSync(fromBase64(arrived.get(name)!)))) as Script;
}

async function scriptFor(command: string, number: number): Promise<Script> {
  const place = published?.scripts[command]?.findLastIndex((first) => first <= number) ?? -1;
  if (place < 0) return { values: [], questions: {} };
  const name = `${command}-${place}`;
  if (!scripts.has(name)) scripts.set(name, load(name));
  return scripts.get(name)!;
}

/** The greatest number up to that one about which there is a question. */
export async function numberFor(command: string, most: number): Promise<number> {
  const numbers = Object.keys((await scriptFor(command, most)).questions).map(Number);
  return Math.max(...numbers.filter((number) => number <= most));
}

/** The answer on a day or, with none, now. Nothing, if there was none then. */
export async function factsAt(
  command: string,
  number: number,
  rest: string,
  day?: number,
): Promise<Answer | undefined> {
  const { values, questions } = await scriptFor(command, number);
  const lists = new Map<string, number[]>();
  for (const [from, changes] of questions[`${number}${rest}`] ?? []) {
    if (day !== undefined && (from === null || from > day)) break;
    for (const [name, [start, removed, ...added]] of Object.entries(changes)) {
      const cells = lists.get(name) ?? [];
      lists.set(name, [...cells.slice(0, start), ...added, ...cells.slice(start + removed)]);
    }
  }

  const answer: Answer = {};
  for (const [name, cells] of lists) {
    const [key, column] = name.split('.') as [string, string?];
    cells.forEach((cell, row) => {
      if (column === undefined) answer[key] = values[cell];
      else (((answer[key] ??= []) as Answer[])[row] ??= {})[column] = values[cell];
    });
  }
  return Object.keys(answer).length > 0 ? answer : undefined;
}
