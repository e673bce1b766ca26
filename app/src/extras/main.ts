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
