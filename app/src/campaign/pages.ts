// How many rows of each long list the server gives, unless it is asked for all. A published site
// has them all, and shows as many.

/** Of a subject's history, and of its notes. */
export const LATEST = 12;
export const LATEST_IN_MONTH = 40;
/** Of a roster, a statement or a leaderboard. */
export const FIRST_ROWS = 20;
export const FIRST_ITEMS = 40;
export const FIRST_BATTLES = 5;
export const FIRST_ROLLS = 200;
