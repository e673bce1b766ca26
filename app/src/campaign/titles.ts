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
  'group command': 'Promote a commander',
  'group form': 'Form a group',
  invite: 'Invite someone',
  march: 'March',
  note: 'Write a note',
  'party add': 'Form a party',
  pay: 'Spend or pay',
  recruit: 'Recruit',
  rename: 'Rename',
  restore: 'Restore',
  reveal: 'Reveal a sealed entry',
  revoke: 'End someone’s links',
  rewind: 'Rewind',
  roll: 'Roll dice',
  ruling: 'Make a ruling',
  train: 'Train soldiers',
  undo: 'Undo',
  verify: 'Check the whole campaign',
};

export function titleOf(words: string, values: Values = {}): string {
  if (words === 'train' && values['--cancel']) return 'Stop training';
  return TITLES[words] ?? (commandNamed(words) ?? previewNamed(words))?.summary ?? words;
}
