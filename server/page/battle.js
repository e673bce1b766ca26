// A battle as a picture, one entry at a time.
import { link } from './address.js';
import { ask } from './api.js';
import { make } from './dom.js';
import { drawReport, rowsOf } from './report.js';

const MOST_FIGURES = 120;
const MOST_CLASHES = 60;

/** @param {Record<string, Cell>} group */
function drawGroup(group) {
  const fates = ['standing', 'fled', 'withdrawn', 'dead'].filter((fate) => group[fate].number > 0);
  const heads = fates.reduce((sum, fate) => sum + group[fate].number, 0);
  const each = Math.ceil(heads / MOST_FIGURES);
  const figures = fates.flatMap((fate) => Array.from(
    { length: Math.ceil(group[fate].number / each) }, () => make('i', { className: fate })));
  return make('div', { className: `group ${group.side.text}` },
    make('b', {}, group.name.text),
    make('div', { className: 'figures' }, ...figures),
    make('small', {}, fates.map((fate) => `${group[fate].text} ${fate}`).join(', ')));
}

/**
 * Our dice above and theirs below. A slain fighter's is struck out.
 * @param {Block[]} audit @param {Record<string, Cell>[]} groups
 */
function drawClashes(audit, groups) {
  const ours = groups.filter(({ side }) => side.text === 'ours').map(({ name }) => name.text);
  /** @type {Map<string, Record<string, Cell>[][]>} */
  const clashes = new Map();
  for (const fighter of rowsOf(audit, 'fighters')) {
    const halves = clashes.get(fighter.roll.text) || [[], []];
    halves[ours.includes(fighter.group.text) ? 0 : 1].push(fighter);
    clashes.set(fighter.roll.text, halves);
  }
  return make('div', { className: 'clashes' }, ...[...clashes].slice(0, MOST_CLASHES).map(
    ([ENTRY, halves]) => make('a', { href: link({ view: 'audit', ENTRY }), title: `Roll ${ENTRY}` },
      ...halves.map((half, side) => make('span', { className: side ? 'foe' : 'ours' },
        ...half.map(({ face, slain }) => make(slain.number ? 's' : 'b', {}, face.text)),
        make('small', {}, half[0].total.text))))));
}

/** @param {string} NAME @param {string | undefined} step @param {Values} moment */
export async function drawBattle(NAME, step, moment) {
  const steps = rowsOf(await ask('log', { NAME, '--all': true, ...moment }), 'entries')
    .filter(({ kind }) => kind.text === 'battle').map(({ entry }) => entry.text);
  const shown = step && steps.includes(step) ? steps.indexOf(step) : steps.length - 1;
  const [status, audit] = await Promise.all([
    ask('status', { NAME, '--as-of': steps[shown] }), ask('audit', { ENTRY: steps[shown] })]);
  const groups = rowsOf(status, 'groups');
  const line = (/** @type {string} */ which) => make('div', { className: 'line' },
    ...groups.filter(({ side }) => side.text === which).map(drawGroup));
  const turn = (/** @type {string} */ text, /** @type {number} */ by) => (steps[shown + by]
    ? make('a', { href: link({ view: 'status', NAME, step: steps[shown + by] }) }, text)
    : make('span'));
  const story = audit.slice(0, audit.findIndex((block) => block.kind === 'table'));
  return make('section', { className: 'battle' },
    make('nav', {}, turn('‹ Before', -1), `Step ${shown + 1} of ${steps.length}`,
      turn('After ›', 1)),
    line('ours'), drawClashes(audit, groups), line('foe'),
    ...drawReport(story.filter((block) => block.kind === 'sentence')));
}
