// Advice is written once for every interface, and some of it quotes a command line. Here that is put
// in the app's own words.
import { guest } from '../campaign/identity';
import { titleOf } from '../campaign/titles';
import { humane } from '../ui/words';

const SCREENS: Record<string, string> = {
  log: 'The chronicle',
  status: 'The world screen',
  names: 'The world screen',
  audit: 'The audit',
  rules: 'Settings',
  players: 'Settings',
};

/** The command that a typed line gives. */
export function commandIn(line: string): string | undefined {
  const typed = `${line.replace(/^muster /, '')} `;
  const { commands = [], previews = [] } = guest.value ?? {};
  const fitting = [...commands, ...previews]
    .map(({ words }) => words)
    .filter((words) => typed.startsWith(`${words} `));
  return fitting.sort((one, other) => other.length - one.length)[0];
}

/** `labels` are those of the form's fields, by their names. */
export function plain(text: string, labels = new Map<string, string>()): string {
  return text
    .replace(/`([^`]+)`/g, (_, line: string) => {
      const words = commandIn(line);
      return words ? (SCREENS[words] ?? `“${titleOf(words)}”`) : `“${line}”`;
    })
    .replace(/(?<=^|[\s(“])--[a-z][a-z-]*( ([a-z]+=)?[A-Z][A-Z=]+\b)?/g, (option) => {
      const name = option.split(' ')[0]!;
      return `“${labels.get(name) ?? humane(name)}”`;
    })
    .replace(/\b[A-Z]{3,}\b/g, (name) => (labels.has(name) ? `“${labels.get(name)}”` : name));
}
