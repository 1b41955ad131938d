// Small things that a page keeps in the browser. Where storage is off or full, nothing is kept.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @param {Place} place */
export function stored(place, key) {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Place} place */
export function store(place, key, value) {
  try {
    window[place].setItem(key, JSON.stringify(value));
  } catch {
    // The page goes on from what it has in memory.
  }
}
