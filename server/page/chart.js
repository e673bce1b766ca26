import { make } from './dom.js';

const SVG = 'http://www.w3.org/2000/svg';

/**
 * A value over time, as steps.
 * @param {string} title @param {Record<string, Cell>[]} points
 */
export function drawChart(title, points) {
  const most = points.reduce((a, b) => (b.value.number > a.value.number ? b : a)).value;
  if (points.length < 2 || most.number === 0) return [];
  const [first, last] = [points[0], points[points.length - 1]];
  const x = (/** @type {Cell} */ date) =>
    96 * (date.number - first.date.number) / (last.date.number - first.date.number);
  const steps = points.map(({ date, value }) =>
    `H${x(date)}V${30 - 29 * value.number / most.number}`);
  const path = document.createElementNS(SVG, 'path');
  path.setAttribute('d', `M0 30${steps.join('')}H100V30Z`);
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 100 30');
  svg.setAttribute('preserveAspectRatio', 'none');
  svg.append(path);
  return [make('figure', {},
    make('figcaption', {}, make('b', {}, title), `at most ${most.text}`), svg,
    make('figcaption', {}, make('span', {}, first.date.text), last.date.text))];
}
