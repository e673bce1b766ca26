// The answers that many screens share.
import type { Option } from '../ui/Combobox';
import { type Asked, useAsk } from './ask';
import { guest, isReferee } from './identity';
import type { Amount, Day, Name, Player } from './values';

export interface Span {
  campaign: string;
  date: Day;
  weekday: string;
  today: Day;
  first: Day;
  last: Day;
}

export interface Levelled {
  level: number;
  xp: Amount;
  level_xp: Amount | null;
  next_level_xp: Amount | null;
}

export interface CharacterRow extends Levelled {
  name: Name;
  player: Player | '';
  class: string;
  money: Amount;
  date: Day;
  doing: string;
  standing: string;
  party: Name | null;
  retainer_of: Name | null;
  debt: Amount;
}

export interface DueRow {
  date: Day;
  what: string;
  kind: string;
  about: Name | null;
  sealed: boolean;
}

export interface UnitRow {
  name: Name;
  party: Name | null;
  tier: string;
  max: string;
  ap: number;
}

export interface Glance {
  today: Day;
  parties: { name: Name; date: Day; money: Amount; members: Name[] }[];
  characters: CharacterRow[];
  armies: { name: Name; general: Name; size: number; morale: number; date: Day; doing: string }[];
  units: UnitRow[];
  places: { name: Name; owner: Name | null; beds: number | null; state: string }[];
  open: { name: Name; kind: string; date: Day; state: string }[];
  due: DueRow[];
}

export interface Names {
  names: { name: Name; kind: string }[];
}

export const useSpan = (): Asked<Span> => useAsk('date');
export const useGlance = (): Asked<Glance> => useAsk('status', { '--all': true });

export function isMine(player: Player | ''): boolean {
  return player !== '' && player.text.toLowerCase() === guest.value?.name.toLowerCase();
}

/** What a choice of one comes to. */
export const sole = (options?: Option[]) => (options?.length === 1 ? options[0]?.value : undefined);

/** A player chooses among their own characters. A referee has the usual choice of all. */
export function useOwn(): Option[] | undefined {
  const characters = useGlance().data?.characters ?? [];
  if (isReferee()) return undefined;
  return characters
    .filter(({ player, standing }) => isMine(player) && standing === 'active')
    .map(({ name, money }) => ({ value: name.text, label: name.text, hint: money.text }));
}
