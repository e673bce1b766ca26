// Draws any report. Like the other renderers, it knows only blocks and cells.
import { current, link } from './address.js';
import { make } from './dom.js';

const NUMERIC = ['INTEGER', 'DECIMAL', 'CHANCE'];
// In characters: a cell that should wrap, and a table that a phone cannot show side by side.
const LONG_TEXT = 28;
const PHONE_WIDTH = 40;

/** @param {Cell} cell @returns {Node | string} */
function drawCell(cell) {
  if (cell.href) return make('a', { href: cell.href }, cell.text);
  switch (cell.kind) {
    case 'NAME': return make('a', { href: link({ view: 'status', NAME: cell.text }) }, cell.text);
    case 'LINK': return make('a', { href: link({ view: 'audit', ENTRY: cell.text }) }, cell.text);
    case 'COMMAND':
      if (cell.text !== '--all') return make('code', {}, cell.text);
      return make('a', { href: link({ ...Object.fromEntries(current()), '--all': '' }) }, 'all');
    case 'BAR': return make('meter', { max: 1000, value: cell.number });
    case 'LIST':
      return make('span', {}, ...cell.items.flatMap((item, i) => [i ? ', ' : '', drawCell(item)]));
    default: return cell.text;
  }
}

/** @param {TableBlock} table */
function drawTable(table) {
  const shown = table.columns
    .map(({ label }, at) => ({ label, at, cells: table.rows.map((row) => row[at]) }))
    .filter(({ label, cells }) => label && cells.some((cell) => cell.text))
    .map(({ label, at, cells }) => {
      const long = cells.some((cell) => cell.kind === 'TEXT' && cell.text.length > LONG_TEXT);
      const number = cells.some((cell) => NUMERIC.includes(cell.kind));
      const width = cells.reduce((most, cell) =>
        Math.max(most, cell.kind === 'BAR' ? 6 : cell.text.length), label.length) + 1;
      return { label, at, width, className: long ? 'long' : (number ? 'number' : '') };
    });
  if (shown.length === 0) return [];
  const head = shown.map(({ label, className }) => make('th', { className }, label));
  const rows = table.rows.map((row) =>
    make('tr', {}, ...shown.map(({ label, at, className }) =>
      make('td', { className, title: row[at].text ? label : '' }, drawCell(row[at])))));
  if (table.column.key === 'entries') rows.reverse();
  // A table that is only for people, such as a month, has a shape that must be kept.
  const wide = table.column.key && shown.reduce((sum, { width }) => sum + width, 0) > PHONE_WIDTH;
  const drawn = make('div', { className: wide ? 'table wide' : 'table', tabIndex: 0 },
    make('table', {}, make('thead', {}, make('tr', {}, ...head)), make('tbody', {}, ...rows)));
  return table.column.label ? [make('h2', {}, table.column.label), drawn] : [drawn];
}

/** @param {Block[]} blocks */
export function drawReport(blocks) {
  /** @type {HTMLElement[]} */
  const drawn = [];
  for (const block of blocks) {
    if (block.kind === 'heading') drawn.push(make('h1', {}, ...block.cells.map(drawCell)));
    if (block.kind === 'sentence') drawn.push(make('p', {}, ...block.cells.map(drawCell)));
    if (block.kind === 'verbatim') drawn.push(make('pre', {}, block.text));
    if (block.kind === 'table') drawn.push(...drawTable(block));
    if (block.kind !== 'field' || !block.column.label) continue;
    if (!(drawn[drawn.length - 1] instanceof HTMLDListElement)) drawn.push(make('dl'));
    drawn[drawn.length - 1].append(
      make('dt', {}, block.column.label), make('dd', {}, drawCell(block.value)));
  }
  return drawn;
}

/** @param {Block[]} blocks @param {string} key */
export function field(blocks, key) {
  const block = blocks.find((one) => one.kind === 'field' && one.column.key === key);
  return block && block.kind === 'field' ? block.value : undefined;
}

/**
 * A table's rows, with their cells by key.
 * @param {Block[]} blocks @param {string} key @returns {Record<string, Cell>[]}
 */
export function rowsOf(blocks, key) {
  const table = blocks.find((one) => one.kind === 'table' && one.column.key === key);
  if (!table || table.kind !== 'table') return [];
  return table.rows.map((row) =>
    Object.fromEntries(row.map((cell, at) => [table.columns[at].key, cell])));
}
