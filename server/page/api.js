import { current } from './address.js';
import { askSite, siteDates } from './site.js';

// An invitation's token is kept, and taken out of the address so that it is not passed on.
function token() {
  const invited = current().get('token');
  if (invited) {
    localStorage.setItem('muster-token', invited);
    history.replaceState(null, '', '#');
  }
  return localStorage.getItem('muster-token') || '';
}

/** The campaign has considered the request and said no, so a retry is a new request. */
export class Refusal extends Error {
  /** @param {Answer} answer */
  constructor(answer) {
    super(`${answer.error}\n${answer.next_step}`);
    this.answer = answer;
  }
}

/** @param {string} path @param {object} [body] */
async function call(path, body) {
  const response = await fetch(`api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { Authorization: `Bearer ${token()}`, 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
  return succeeded(await response.json(), response.status === 422);
}

/** @template {Answer} T @param {T} answer */
function succeeded(answer, refused = false) {
  if (!answer.error) return answer;
  throw refused ? new Refusal(answer) : new Error(`${answer.error}\n${answer.next_step}`);
}

/** @returns {Promise<Guest>} */
export async function whoAmI() {
  return siteDates ? { name: '', role: 'player', commands: [] } : call('commands');
}

/**
 * @param {string} command @param {Values} values @param {string} [id]
 * @returns {Promise<Block[]>}
 */
export async function ask(command, values, id) {
  const answer = siteDates ? askSite(command, values)
    : call('report', { command, arguments: values, id });
  return succeeded(await answer).blocks;
}

/**
 * @param {() => void} onNews Called whenever the log has grown.
 * @param {(why: string) => void} onBusy Told what keeps writers waiting, if anything does.
 */
export async function watch(onNews, onBusy) {
  for (let size = 0; !siteDates;) {
    try {
      const known = size;
      const news = await call(`size?known=${known}`);
      size = news.size;
      onBusy(news.busy || '');
      if (known !== 0 && size !== known) onNews();
    } catch (unreachable) {
      await new Promise((resolve) => setTimeout(resolve, 3000));
    }
  }
}

export function randomWords() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join('');
}
