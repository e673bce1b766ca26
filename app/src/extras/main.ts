// What the first screen can do without. It is a script of its own, which load.ts fetches.
import { encode } from 'uqr';
import { checkDice } from './dice';
import { plot } from './plot';

const extras = {
  checkDice,
  plot,
  qrSquares: (text: string): boolean[][] => encode(text, { border: 3 }).data,
};

export type Extras = typeof extras;

window.musterExtras = extras;

// A browser's first chart takes several times as long as the rest, so one is drawn while nobody waits.
const point = (day: number) => ({
  date: { day, text: `Day ${day}` },
  value: { hundredths: day, text: '' },
});
const unseen = document.body.appendChild(
  Object.assign(document.createElement('div'), { className: 'rehearsal' }),
);
const takeDown = plot(unseen, [point(1), point(2)], () => {});
setTimeout(() => {
  takeDown();
  unseen.remove();
});
