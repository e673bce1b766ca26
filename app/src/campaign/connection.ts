// The link to the server: its state, its news, and requests over it.
import { signal } from '@preact/signals';
import { type Guest, forgetToken, guest, token, welcome } from './identity';
import { loadScript, published, source } from './source';
import { type Failure, type Request, type Result, failed } from './values';

export const link = signal<'live' | 'offline' | 'revoked' | 'replaced'>('live');
/** What keeps writers waiting, if anything does. */
export const busy = signal('');
export const size = signal(source.size);
/** It rises whenever answers may have changed. */
export const edition = signal(0);

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

export function hearOf(entries: number): void {
  if (entries === size.peek()) return;
  size.value = entries;
  edition.value++;
}

const OFFLINE = failed(
  'offline',
  'The campaign cannot be reached just now.',
  'Muster keeps trying by itself.',
);
const SHUT_OUT = failed(
  'shut-out',
  'Your link no longer works here.',
  'Ask your referee for a new one.',
);
const LONGEST_ANSWER = 130_000;
const LONGEST_NEWS = 35_000;
const HUNG_UP = Symbol();

let waking: Promise<void> | undefined;

async function exchange<T>(
  path: string,
  request: Request | undefined,
  read: (response: Response) => Promise<T>,
  patience = LONGEST_ANSWER,
  giveUp = new AbortController(),
): Promise<Result<T>> {
  if (waking) await waking;
  // After any break, another campaign may be at this address, and must not get the token.
  if (link.peek() !== 'live') return link.peek() === 'offline' ? OFFLINE : SHUT_OUT;
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(`api/${path}`, {
      method: request ? 'POST' : 'GET',
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(request),
      signal: giveUp.signal,
    });
    clearTimeout(timer);
    if (response.ok) return { data: await read(response) };
    const failure = (await response.json()) as Failure;
    if (response.status === 429)
      return pause(300).then(() => exchange(path, request, read, patience, giveUp));
    if (response.status !== 401) return { failure };
    link.value = 'revoked';
    forgetToken();
    return SHUT_OUT;
  } catch {
    clearTimeout(timer);
    if (link.peek() === 'live' && giveUp.signal.reason !== HUNG_UP) void recover();
    return OFFLINE;
  }
}

const asJson = <T>(response: Response) => response.json() as Promise<T>;

let site: Promise<void> | undefined;
const siteReader = () => (site ??= loadScript('site.js')).then(() => window.musterSite);

export async function send<T>(request: Request): Promise<Result<T>> {
  if (published) return (await siteReader()).answer(request) as Promise<Result<T>>;
  return exchange('data', request, asJson<T>);
}

export async function fetchFile(request: Request): Promise<Result<Blob>> {
  if (published) return (await siteReader()).receipt(request.arguments.ENTRY as string);
  return exchange('file', request, (response) => response.blob());
}

const reach = () =>
  loadScript(`source.js?${Date.now()}`).then(
    () => true,
    () => false,
  );

async function recover(): Promise<void> {
  link.value = 'offline';
  for (let wait = 250; ; wait = Math.min(2 * wait, 2000)) {
    await pause(wait);
    if (await reach()) return goOn();
  }
}

/** With whatever has just been reached at this address. */
function goOn(): void {
  const now = window.musterSource;
  if (now.campaign !== source.campaign) return void (link.value = 'replaced');
  // Drafts, and an action that awaits its answer, outlast a reload.
  if (now.build !== source.build) return location.reload();
  link.value = 'live';
  size.value = now.size;
  edition.value++;
  connect();
}

let listening = new AbortController();

// A browser has only six connections to one server for all its tabs, and each listener holds one.
async function listen(): Promise<void> {
  listening.abort(HUNG_UP);
  const mine = (listening = new AbortController());
  while (!mine.signal.aborted && !document.hidden && link.peek() === 'live') {
    const { data } = await exchange(
      `size?known=${size.peek()}`,
      undefined,
      asJson<{ size: number; busy?: string }>,
      LONGEST_NEWS,
      mine,
    );
    busy.value = data?.busy ?? '';
    if (data) hearOf(data.size);
    else await pause(1000);
  }
}

export function connect(): void {
  if (published) guest.value = { name: '', role: 'visitor', commands: [] };
  if (published || !token) return;
  void exchange('commands', undefined, asJson<Guest>).then(({ data }) => data && welcome(data));
  void listen();
}

addEventListener('offline', () => !published && link.peek() === 'live' && void recover());

document.addEventListener('visibilitychange', () => {
  if (published || !token || link.peek() !== 'live') return;
  if (document.hidden) return listening.abort(HUNG_UP);
  waking = reach().then((reached) => {
    waking = undefined;
    if (reached) goOn();
    else void recover();
  });
});
