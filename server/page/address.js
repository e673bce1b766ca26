// The page's address is its whole state: #view=status&NAME=Aldric&at=1+Ches+1492.

export const current = () => new URLSearchParams(location.hash.slice(1));

/**
 * The address of another page, on the same date as this one.
 * @param {Record<string, string>} parts
 */
export function link(parts) {
  const at = current().get('at');
  return `#${new URLSearchParams(at ? { at, ...parts } : parts)}`;
}
