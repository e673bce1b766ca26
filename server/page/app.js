import { current, link } from './address.js';
import { watch, whoAmI } from './api.js';
import { complaint, make, notice } from './dom.js';
import { drawForm, drawMenu } from './forms.js';
import { siteDates } from './site.js';
import { drawView } from './views.js';

// An address can come from anyone, so it may only name a command that shows something.
const VIEWS = ['status', 'log', 'balance', 'leaderboard', 'dice-stats', 'calendar', 'audit'];

/** @type {[string, Record<string, string>][]} */
const PAGES = [
  ['Campaign', {}], ['Log', { view: 'log' }], ['Calendar', { view: 'calendar' }],
  ['Leaders', { view: 'leaderboard', BOARD: 'xp' }], ['Dice', { view: 'dice-stats' }],
  ['Roll', { form: 'roll' }], ['Note', { form: 'note' }], ['More', { form: '' }],
];

const main = document.getElementsByTagName('main')[0];
const nav = document.getElementsByTagName('nav')[0];
const dateBox = document.getElementsByTagName('input')[0];

async function drawPage() {
  const guest = await whoAmI();
  const address = current();
  if (!address.has('form')) {
    if (!VIEWS.includes(address.get('view') || 'status')) throw new Error('There is no such page.');
    return drawView(address, guest);
  }
  const command = guest.commands.find(({ words }) => words === address.get('form'));
  return command ? drawForm(command, guest) : drawMenu(guest);
}

let latest = 0;

async function show() {
  const turn = ++latest;
  const drawn = await drawPage().catch((error) => [complaint(error)]);
  if (turn !== latest) return;
  main.replaceChildren(...drawn);
  const pages = PAGES.filter(([, parts]) => !siteDates || !('form' in parts));
  nav.replaceChildren(...pages.map(([text, parts]) => {
    const page = make('a', { href: link(parts) }, text);
    if (page.hash === location.hash.replace(/^#$/, '')) page.setAttribute('aria-current', 'page');
    return page;
  }));
}

async function arrive() {
  dateBox.value = current().get('at') || '';
  await show();
  scrollTo(0, 0);
}

export function start() {
  document.forms[0].addEventListener('submit', (event) => {
    event.preventDefault();
    const address = current();
    address.set('at', dateBox.value);
    location.hash = address.toString();
  });
  if (siteDates) dateBox.placeholder = 'pick a date';
  const dates = Object.entries(siteDates || {}).sort((a, b) => b[1] - a[1]);
  document.getElementsByTagName('datalist')[0].append(
    ...dates.map(([value]) => make('option', { value })));
  window.onhashchange = arrive;
  arrive();
  // A form is left alone, so that nobody loses what they are typing.
  const busy = notice('');
  watch(() => current().has('form') || show(), (why) => {
    busy.textContent = why;
    if (why) main.before(busy); else busy.remove();
  });
}
