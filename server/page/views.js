// The pages that show the campaign: a report each, and what the page adds to it.
import { drawActions } from './actions.js';
import { link } from './address.js';
import { ask } from './api.js';
import { drawBattle } from './battle.js';
import { drawChart } from './chart.js';
import { checkDice } from './dice.js';
import { make, notice } from './dom.js';
import { drawReport, field, rowsOf } from './report.js';

/** @param {[string, Record<string, string>][]} places */
const menu = (places) =>
  make('nav', {}, ...places.map(([text, parts]) => make('a', { href: link(parts) }, text)));

/**
 * Where each party stands in time, beside today.
 * @param {Block[]} glance
 */
function drawTimeline(glance) {
  const today = field(glance, 'today');
  const parties = rowsOf(glance, 'parties').map(({ name, date }) => ({ name: name.text, date }));
  if (!today || parties.length === 0) return [];
  const marks = [...parties, { name: 'Today', date: today }];
  const days = marks.map(({ date }) => date.number);
  const max = Math.max(...days);
  const min = Math.min(...days) - Math.max(7, (max - Math.min(...days)) / 4);
  return [make('div', { className: 'timeline' }, ...marks.map(({ name, date }) =>
    make('div', {}, make('b', {}, name), date.text,
      make('meter', { min, max, value: date.number }))))];
}

/** @param {string} entry */
async function drawCheck(entry) {
  const checked = checkDice(await ask('audit', { ENTRY: entry.split('.')[0] }));
  const onclick = async () => {
    const [receipt] = await ask('receipt', { ENTRY: entry });
    const href = URL.createObjectURL(new Blob([receipt.kind === 'verbatim' ? receipt.text : '']));
    make('a', { href, download: `${entry}.tlog-proof` }).click();
  };
  const save = make('button', { onclick }, 'Save a receipt');
  if (!checked) return [save];
  return [notice(checked.holds
    ? `Your browser has worked out this entry's dice (${checked.count}) from the seed. They match.`
    : 'These dice do not come from their seed. Save the receipt, and tell your table.',
  checked.holds), save];
}

/**
 * The picture that goes above a subject's status.
 * @param {string} kind @param {string} NAME @param {string | undefined} step @param {Values} moment
 */
async function drawPicture(kind, NAME, step, moment) {
  if (kind === 'battle') return [await drawBattle(NAME, step, moment)];
  if (!['army', 'character', 'party'].includes(kind)) return [];
  const points = rowsOf(await ask('trend', { NAME, ...moment }), 'points');
  return drawChart(kind === 'army' ? 'Strength' : 'Purse', points);
}

/** @param {URLSearchParams} address @param {Guest} guest */
export async function drawView(address, guest) {
  const { view = 'status', at, step, ...values } = Object.fromEntries(address);
  const moment = { '--at': at || false };
  const { NAME } = values;
  const blocks = await ask(view, { ...values, ...moment });
  for (const { name, number } of rowsOf(blocks, 'soldiers')) {
    name.href = link({ view, NAME, '--soldier': number.text });
  }
  const drawn = drawReport(blocks);
  if (view === 'audit') return [...drawn, ...await drawCheck(values.ENTRY)];
  if (view === 'leaderboard') {
    const boards = (field(blocks, 'boards') || { items: [] }).items;
    return [menu(boards.map(({ text }) => [text, { view, BOARD: text }])), ...drawn];
  }
  if (view === 'log' && guest.commands.length > 0) {
    return [menu([['Filter the log', { form: view }]]), ...drawn];
  }
  if (view !== 'status' || values['--soldier']) return drawn;

  const [heading, ...rest] = drawn;
  const kind = (field(blocks, 'kind') || { text: '' }).text;
  const over = (field(blocks, 'ended') || { number: 0 }).number;
  const actions = guest.role === 'referee' && !at && !over ? [drawActions(kind, NAME)] : [];
  if (!NAME) return [heading, ...actions, ...drawTimeline(blocks), ...rest];
  const more = menu([['Log', { view: 'log', NAME }], ['Statement', { view: 'balance', NAME }],
    ['Dice', { view: 'dice-stats', NAME }]]);
  return [heading, ...actions, ...await drawPicture(kind, NAME, step, moment), ...rest, more];
}
