import type { Rolled } from '../audit/Rolls';
import type { Chance, Name, Sentence } from '../campaign/values';
import type { Subject } from '../subjects/subject';

export interface Group {
  name: string;
  /** 1 is ours. */
  side: number;
  army: Name | null;
  strength: number;
  standing: number;
  dead: number;
  fled: number;
  withdrawn: number;
  morale: number | null;
  morale_parts: string;
  chance_to_hold: Chance | null;
  deaths_until_check: number | null;
  tactic_list: string[];
}

export interface Battle extends Subject, Rolled {
  state: string;
  ended: boolean;
  decided: boolean;
  round: number;
  front: number;
  no_room: boolean;
  groups: Group[];
  /** Its entries so far, and what happened in the last of them. */
  steps: number[];
  step: Sentence;
}

export const SIDES = ['Our side', 'The foe'];
