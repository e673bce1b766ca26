// A form for any command, made from its row of the command table.
import { current, link } from './address.js';
import { Refusal, ask, randomWords } from './api.js';
import { complaint, make } from './dom.js';
import { drawReport } from './report.js';

// The page fills these in itself.
const UNASKED = ['--dry-run', '--expect', '--output', '--all'];

/**
 * Its bytes, untouched: the server knows workbooks and encodings.
 * @param {File} file @returns {Promise<{base64: string}>}
 */
function contentsOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ base64: String(reader.result).split(';base64,')[1] || '' });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {Param} param */
function controlFor(param) {
  const name = param.name.replace(/^--/, '').toLowerCase();
  const { required } = param;
  const type = param.file ? 'file' : (param.placeholder ? 'text' : 'checkbox');
  const input = param.repeats
    ? make('textarea', { required, rows: 2, placeholder: 'One on each line' })
    : make('input', { required, type, autocapitalize: 'off' });
  const given = current().get(param.name);
  if (input instanceof HTMLInputElement && type === 'checkbox') input.checked = given === 'true';
  if (type === 'text') input.value = given || '';
  const title = name[0].toUpperCase() + name.slice(1) + (required ? ' *' : '');
  const parts = type === 'checkbox' ? [input, ` ${title}`] : [title, input];
  /** @returns {Promise<Values[string]>} */
  const read = async () => {
    if (input instanceof HTMLTextAreaElement) return input.value.split('\n').filter(Boolean);
    if (input.files) return input.files.length > 0 && contentsOf(input.files[0]);
    return type === 'checkbox' ? input.checked : input.value || false;
  };
  return { param, read, label: make('label', {}, ...parts, make('small', {}, param.help)) };
}

/**
 * Asks for table dice, or whether to prevent a drop, for as long as the answer is a question.
 * @param {string} words @param {Values} values @param {string} id
 * @returns {Promise<Block[]>}
 */
async function converse(words, values, id) {
  try {
    return await ask(words, values, id);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { question, field } = error.answer;
    const reply = question && prompt(question.prompt + (question.dice ? '' : ' (y/n)'));
    if (!reply || !field) throw error;
    const soFar = String(values[field] || '').replace(/^ask$/i, '');
    return converse(words, { ...values, [field]: `${soFar} ${reply}` }, id);
  }
}

/**
 * A link to the form for the request that a refusal offers, filled in.
 * @param {Answer} refusal
 */
function nextStep({ next }) {
  if (!next) return [];
  const values = Object.entries(next.arguments).map(([name, value]) =>
    [name, Array.isArray(value) ? value.join('\n') : String(value)]);
  const href = link({ form: next.command, ...Object.fromEntries(values) });
  return [make('div', { className: 'actions' }, make('a', { href }, `Next: ${next.command}`))];
}

/** @param {Command} command @param {Guest} guest */
export function drawForm(command, guest) {
  const controls = command.params
    .filter(({ name }) => !UNASKED.includes(name))
    .map(controlFor);
  const labels = (/** @type {boolean} */ own) =>
    controls.filter(({ param }) => param.own === own).map(({ label }) => label);
  const result = make('section');
  result.setAttribute('aria-live', 'polite');

  // These stay until a moment after an answer, so a double tap or a retry is carried out once.
  let id = randomWords();
  let cut = randomWords();
  const renew = () => setTimeout(() => { [id, cut] = [randomWords(), randomWords()]; }, 600);
  const submit = async (/** @type {boolean} */ dryRun) => {
    /** @type {Values} */
    const values = { '--dry-run': dryRun };
    try {
      for (const { param, read } of controls) values[param.name] = await read();
      if (values['--cut'] === false && !values['--dice']) values['--cut'] = cut;
      const blocks = await converse(command.words, values, dryRun ? '' : id);
      result.replaceChildren(...drawReport(blocks));
      renew();
    } catch (error) {
      if (error instanceof Refusal) renew();
      const next = error instanceof Refusal ? nextStep(error.answer) : [];
      result.replaceChildren(complaint(error), ...next);
    }
    result.scrollIntoView({ block: 'nearest' });
  };

  const form = make('form', {}, ...labels(true));
  if (labels(false).length > 0) {
    form.append(make('details', {}, make('summary', {}, 'More'), ...labels(false)));
  }
  form.append(make('button', {}, command.writes ? 'Enter it' : 'Show'));
  if (command.writes && guest.role === 'referee') {
    const onclick = () => form.reportValidity() && submit(true);
    form.append(make('button', { type: 'button', className: 'quiet', onclick }, 'Preview'));
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(false);
  };
  return [make('h1', {}, command.summary), make('p', {}, command.details), form, result];
}

/** @param {Guest} guest */
export function drawMenu(guest) {
  // An archive is not text, so the page cannot show it.
  const commands = guest.commands.filter(({ words }) => words !== 'export archive');
  return [...new Set(commands.map(({ topic }) => topic))].flatMap((topic) => [
    make('h2', {}, topic),
    make('nav', {}, ...commands.filter((command) => command.topic === topic).map((command) =>
      make('a', { href: link({ form: command.words }), title: command.summary }, command.words))),
  ]);
}
