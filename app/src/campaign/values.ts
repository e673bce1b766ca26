// What the app sends and gets, as docs/server.md describes it.

export interface Name {
  id: number;
  text: string;
}
export interface Player {
  player: number;
  text: string;
}
export interface Day {
  day: number;
  text: string;
}
/** A real one, in seconds since 1970. Its text is in the server's zone. */
export interface Time {
  time: number;
  text: string;
}
export interface Item {
  item: true;
  text: string;
}
export interface Amount {
  hundredths: number;
  text: string;
}
export interface Chance {
  chance: number;
  text: string;
}
/** An entry, or one of its rolls: the text is then like "42.3". */
export interface EntryLink {
  entry: number;
  text: string;
}
export interface TypedCommand {
  command: true;
  text: string;
}
export interface Sentence {
  parts: Part[];
  text: string;
}
export type Part =
  | string
  | number
  | boolean
  | null
  | Name
  | Player
  | Day
  | Time
  | Item
  | Amount
  | Chance
  | EntryLink
  | TypedCommand
  | Sentence
  | Part[];

export interface Upload {
  base64: string;
}
export type Value =
  string | number | boolean | undefined | string[] | { id: number } | { day: number } | Upload;
export type Values = Record<string, Value>;

export interface Request {
  command: string;
  arguments: Values;
  id?: string;
}

export interface Question {
  prompt: string;
  dice: number;
  sides: number;
}

export interface Failure {
  error: string;
  next_step: string;
  code: string;
  field?: string;
  choices?: string[];
  next?: Request;
  question?: Question;
  /** What fell due before the refusal, and stands. */
  text?: Sentence[];
}

export type Result<T> = { data: T; failure?: undefined } | { data?: undefined; failure: Failure };

/** The answer to a command that writes, or to its dry run. */
export interface Written {
  text: Sentence[];
  entries?: number[];
  preview?: string;
  total?: number;
  link?: string;
}

/** A row of the log. */
export interface Entry {
  entry: EntryLink;
  date: Day | null;
  kind: string;
  author: string;
  time: string;
  void: boolean;
  sealed: boolean;
  /** The game session, if the entry closed one or corrected its close. */
  closes: Name | null;
  text: Sentence;
}

export interface Log {
  entries: Entry[];
}

export function failed(code: string, error: string, next_step: string): { failure: Failure } {
  return { failure: { code, error, next_step } };
}
