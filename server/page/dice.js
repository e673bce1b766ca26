// Works an entry's dice out again, by the formulas of docs/format.md.
import { field, rowsOf } from './report.js';

/** @param {Words} seed @param {string} cut @returns {Generator<number, never>} */
function* wordsOf(seed, cut) {
  const key = CryptoJS.HmacSHA256(cut, seed).toString();
  for (let block = 0; ; block++) {
    const bytes = CryptoJS.enc.Hex.parse(key + block.toString(16).padStart(16, '0'));
    for (const word of CryptoJS.SHA256(bytes).words) yield word >>> 0;
  }
}

/**
 * @param {Block[]} audit The audit of a whole entry.
 * @returns {{count: number, holds: boolean} | undefined} Nothing, if it has no seeded dice.
 */
export function checkDice(audit) {
  const text = (/** @type {string} */ key) => (field(audit, key) || { text: '' }).text;
  const dice = rowsOf(audit, 'dice');
  if (!text('seed') || text('table_dice') === 'yes' || dice.length === 0) return undefined;
  const seed = CryptoJS.enc.Hex.parse(text('seed'));
  const words = wordsOf(seed, text('cut'));
  const matches = dice.every(({ sides, face }) => {
    let word = words.next().value;
    while (word >= 2 ** 32 - 2 ** 32 % sides.number) word = words.next().value;
    return word % sides.number + 1 === face.number;
  });
  const committed = CryptoJS.SHA256(seed).toString() === text('commitment');
  return { count: dice.length, holds: matches && committed };
}
