// Who is using this tab. A tab keeps its own token, whatever other links the browser opens.
import { signal } from '@preact/signals';
import { inBrowser, inTab } from './storage';

export interface Param {
  name: string;
  help: string;
  type: string;
  required: boolean;
  repeats: boolean;
  /** False for those that most commands share. */
  own: boolean;
  choices: string[];
  kinds?: string[];
  least?: number;
  most?: number;
}

export interface Command {
  words: string;
  topic: string;
  summary: string;
  details: string;
  writes: boolean;
  params: Param[];
}

export interface Guest {
  name: string;
  role: 'referee' | 'player' | 'visitor';
  commands: Command[];
  previews?: Command[];
}

export const guest = signal<Guest | undefined>(undefined);
export const isReferee = (): boolean => guest.value?.role === 'referee';
export const commandNamed = (words: string): Command | undefined =>
  guest.value?.commands.find((one) => one.words === words);
export const previewNamed = (words: string): Command | undefined =>
  guest.value?.previews?.find((one) => one.words === words);

/** The links that this browser has opened for the campaign, by whose they are. */
export const knownTokens = (): Record<string, string> => inBrowser.get('tokens') ?? {};

const invitedWith = () => /^#token=(\w+)/.exec(location.hash)?.[1];

function tokenOfTab(): string | undefined {
  const invited = invitedWith();
  // It is taken out of the address, so that it is not passed on with a link.
  if (invited) history.replaceState(null, '', '#/');
  const known = Object.values(knownTokens());
  const token =
    invited ?? inTab.get<string>('token') ?? (known.length === 1 ? known[0] : undefined);
  inTab.set('token', token);
  return token || undefined;
}

export const token = tokenOfTab();
addEventListener('hashchange', () => invitedWith() && location.reload());

export function welcome(who: Guest): void {
  inBrowser.set('tokens', { ...knownTokens(), [`${who.name}, ${who.role}`]: token });
  guest.value = who;
}

export function forgetToken(): void {
  inBrowser.set(
    'tokens',
    Object.fromEntries(Object.entries(knownTokens()).filter(([, one]) => one !== token)),
  );
}

/** With no token, the tab asks who is there. */
export function become(other = ''): void {
  inTab.set('token', other);
  location.reload();
}
