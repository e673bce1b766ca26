// What each command is called on a button. One that is not here goes by its summary.
import { commandNamed, previewNamed } from './identity';
import type { Values } from './values';

const TITLES: Record<string, string> = {
  advance: 'Move time on',
  amend: 'Correct an entry',
  'ap give': 'Give action points',
  'ap milestone': 'Reach a milestone',
  'ap rest': 'Take an extended rest',
  'ap spend': 'Spend a unit’s point',
  'ap use': 'Use an action point',
  'army disband': 'Disband an army',
  'army experience': 'Roll owed experience',
  'army raise': 'Raise an army',
  'army transfer': 'Hand an army on',
  'assault cover': 'Rest under cover',
  'assault intel': 'Record scouting',
  'assault post': 'Post enemies',
  'assault thin': 'Draw enemies off',
  award: 'Award',
  'battle end': 'End the battle',
  'battle kill': 'Record deaths',
  'battle order': 'Give orders',
  'battle scare': 'Scare',
  'battle withdraw': 'Withdraw',
  decline: 'Decline a request',
  downtime: 'Take downtime',
  'group command': 'Promote a commander',
  'group form': 'Form a group',
  invite: 'Invite someone',
  'item add': 'Add an item',
  'item set': 'Change an item',
  'item identify': 'Identify an item',
  march: 'March',
  note: 'Write a note',
  'party add': 'Form a party',
  pay: 'Spend or pay',
  recruit: 'Recruit',
  remind: 'Set a reminder',
  rename: 'Rename',
  restore: 'Restore',
  reveal: 'Reveal a sealed entry',
  revoke: 'End someone’s links',
  rewind: 'Rewind',
  roll: 'Roll dice',
  ruling: 'Make a ruling',
  'session plan': 'Plan a game',
  'session signup': 'Sign up for a game',
  'session withdraw': 'Withdraw from a game',
  train: 'Train soldiers',
  undo: 'Undo',
  'upkeep add': 'Begin an upkeep',
};

const ITEM_VERBS: Record<string, string> = {
  'item buy': 'Buy',
  'item give': 'Hand over',
  'item identify': 'Identify',
  'item sell': 'Sell',
  'item set': 'Change',
  'item use': 'Use up',
};

export function titleOf(words: string, values: Values = {}): string {
  if (words === 'train' && values['--cancel']) return 'Stop training';
  if (words === 'character die' && values.dead) return `Name the heir of ${values.NAME as string}`;
  const verb = ITEM_VERBS[words];
  if (verb && typeof values.ITEM === 'string') return `${verb}: ${values.ITEM}`;
  return TITLES[words] ?? (commandNamed(words) ?? previewNamed(words))?.summary ?? words;
}
