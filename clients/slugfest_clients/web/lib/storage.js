// What the browser keeps. It may refuse to keep anything, and the pages must still work.

/** @param {() => Storage} storage */
function shelf(storage) {
  /** @type {Map<string, any>} */
  const known = new Map();
  return {
    /** @template T @param {string} name @param {T} fallback @returns {T} */
    get(name, fallback) {
      try {
        return known.get(name) ?? JSON.parse(storage().getItem(`slugfest.${name}`) ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },
    /** @param {string} name @param {unknown} value */
    set(name, value) {
      known.set(name, value);
      try {
        storage().setItem(`slugfest.${name}`, JSON.stringify(value));
      } catch {
        // It lasts as long as the page, then.
      }
    },
  };
}

export const preferences = shelf(() => localStorage);

/** Keys and tokens last only as long as the tab. */
export const secrets = shelf(() => sessionStorage);
