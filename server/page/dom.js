/**
 * Makes an element. Strings become text nodes, so users' words are never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} text @param {boolean} good */
export function notice(text, good = false) {
  const element = make('p', { className: good ? 'notice good' : 'notice' }, text);
  element.setAttribute('role', 'status');
  return element;
}

/** @param {unknown} error */
export const complaint = (error) => notice(error instanceof Error ? error.message : String(error));
