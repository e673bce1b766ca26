// Answers from the files of `muster publish`, where there is no server to ask.

/** The dates on which something happened, with their day numbers. Only a published site has any. */
export const siteDates = window.musterDates;

/** @type {Map<string, {day: number | null, answer: Answer}[]>} */
const siteAnswers = new Map();
/** @type {Map<string, Promise<unknown>>} */
const shards = new Map();

window.musterAnswer = (key, day, answer) => {
  siteAnswers.set(key, [...siteAnswers.get(key) || [], { day, answer }]);
};

/** @param {string} key */
function loadShard(key) {
  const src = `answers/${CryptoJS.SHA256(key).toString().slice(0, 2)}.js`;
  if (!shards.has(src)) {
    shards.set(src, new Promise((onload) => document.head.append(
      Object.assign(document.createElement('script'), { src, onload, onerror: onload }))));
  }
  return shards.get(src);
}

/** @param {string} command @param {Values} values @returns {Promise<Answer>} */
export async function askSite(command, values) {
  const { '--at': at, ...rest } = values;
  // It has the audit of each whole entry, which lists every roll.
  if (typeof rest.ENTRY === 'string') [rest.ENTRY] = rest.ENTRY.split('.');
  const parts = Object.entries(rest).filter(([name, value]) => value && name !== '--all');
  const key = [command, ...parts.map(([name, value]) => `${name}=${value}`)].join('\n');
  await loadShard(key);
  const [present, ...past] = siteAnswers.get(key) || [];
  if (!present) return { error: 'This copy has no such page.', next_step: 'Try the campaign.' };
  if (!at || past.length === 0) return present.answer;
  const day = (siteDates || {})[String(at)];
  if (day === undefined) {
    return { error: 'This copy has no page for that date.', next_step: 'Pick one from the list.' };
  }
  const then = past.filter((version) => Number(version.day) <= day).pop();
  return then ? then.answer : { error: 'That did not exist yet.', next_step: 'Pick a later date.' };
}
