// What a referee most often does next, one tap from each page.
import { link } from './address.js';
import { ask, randomWords } from './api.js';
import { complaint, make } from './dom.js';

/**
 * By the kind of subject: a command, and the argument that the subject fills in.
 * @type {Record<string, [string, string][]>}
 */
const FORMS = {
  '': [['session open', ''], ['army raise', ''], ['battle start', ''], ['advance', ''],
    ['undo', '']],
  'character': [['award', 'NAME'], ['pay', 'FROM'], ['army raise', '--general']],
  'party': [['session open', '--with'], ['assault open', '--party']],
  'army': [['train', 'ARMY'], ['recruit', 'ARMY'], ['march', 'ARMY'], ['battle start', '--army']],
  'battle': [['battle order', 'BATTLE'], ['battle kill', 'BATTLE'], ['battle end', 'BATTLE']],
  'game session': [['session close', 'SESSION']],
  'assault': [['assault post', '--assault'], ['assault engage', '--assault'],
    ['assault close', 'ASSAULT']],
};

/**
 * Its answer shows when the page hears the news.
 * @param {string} step @param {string} BATTLE
 */
function battleButton(step, BATTLE) {
  const id = randomWords();
  const button = make('button', {}, step);
  button.onclick = () => ask(`battle ${step.toLowerCase()}`, { BATTLE }, id).then(
    () => { location.hash = link({ view: 'status', NAME: BATTLE }); },
    (error) => button.after(complaint(error)));
  return button;
}

/** @param {string} kind @param {string} name */
export function drawActions(kind, name) {
  const steps = kind === 'battle' ? ['Round', 'Volley', 'Fight'] : [];
  return make('div', { className: 'actions' },
    ...steps.map((step) => battleButton(step, name)),
    ...(FORMS[kind] || []).map(([form, argument]) =>
      make('a', { href: link(argument ? { form, [argument]: name } : { form }) }, form)));
}
