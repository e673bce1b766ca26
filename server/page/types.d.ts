// What the server sends, as server/wire.cc and server/description.cc write it.
interface Cell { kind: string; text: string; number: number; items: Cell[]; href?: string }
interface Column { key: string; label: string }
interface TextBlock { kind: 'heading' | 'sentence'; cells: Cell[] }
interface FieldBlock { kind: 'field'; column: Column; value: Cell }
interface TableBlock {
  kind: 'table'; column: Column; columns: Column[]; preview: number; rows: Cell[][]
}
type Block = TextBlock | FieldBlock | TableBlock | { kind: 'verbatim'; text: string };

interface Param {
  name: string; placeholder: string; help: string;
  required: boolean; repeats: boolean; file: boolean; own: boolean
}
interface Command {
  words: string; topic: string; summary: string; details: string; writes: boolean; params: Param[]
}
interface Guest { name: string; role: string; commands: Command[] }
type Values = Record<string, string | string[] | boolean | { base64: string }>;

interface Answer {
  blocks?: Block[]; error?: string; next_step?: string; field?: string;
  next?: { command: string; arguments: Record<string, string | string[] | true> };
  question?: { prompt: string; dice: number }
}

// What the files of `muster publish` define and call.
interface Window {
  musterDates?: Record<string, number>;
  musterAnswer(key: string, day: number | null, answer: Answer): void;
}

// The part of CryptoJS that the dice need.
interface Words { words: number[]; toString(): string }
declare const CryptoJS: {
  SHA256(message: Words | string): Words;
  HmacSHA256(message: string, key: Words): Words;
  enc: { Hex: { parse(hex: string): Words } };
};
