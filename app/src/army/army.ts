import type { Amount, Day, EntryLink, Name } from '../campaign/values';
import type { Subject } from '../subjects/subject';

export interface Soldier {
  number: number;
  name: string;
  level: number;
  group: string;
  battles: number;
  kills: number;
  doing: string;
}

export interface Army extends Subject {
  general: Name;
  stronghold: Name;
  doing: string;
  size: number;
  dead: number;
  departed: number;
  morale: number;
  morale_led: number;
  rerolls: number;
  kills: Amount;
  victories: Amount;
  groups: { name: string; size: number; morale: number; commander: string }[];
  courses: { entry: EntryLink; trainees: number; target: number | null; due: Day; ends: Day }[];
  /** Only the first few, unless all were asked for. */
  soldiers: Soldier[];
  ranks: { group: string; level: number; size: number; numbers: string }[];
  battles: { name: Name; date: Day }[];
}
