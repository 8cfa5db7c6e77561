// Small pieces of wording, and the spelling of commands.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A sheet key as a label. Short ones are abbreviations, unless it `isWord`. @param {string} key */
export const labelOf = (key, { isWord = false } = {}) =>
  key.length <= 3 && key !== "at" && !isWord ? key.toUpperCase() : capital(key.replaceAll("_", " "));

/** Keys of every game whose names say little outside a command. */
const KEY_LABELS = new Map([
  ["at", "Position"],
  ["like", "Works like"],
  ["uses", "Each use spends"],
  ["vs", "Check against"],
  ["under", "Roll under"],
  ["fail", "On a failure"],
  ["on_save", "On a save"],
  ["type", "Damage type"],
  ["self", "On its user"],
  ["skip", "Skips turns"],
  ["hurt", "Damage a round"],
  ["every", "Regenerates every"],
]);

/** What a form or a sheet calls a key, such as `like` or `save.magic`. @param {string} name */
export const keyLabel = (name) => KEY_LABELS.get(name) ?? labelOf(name.replace(/^pool\./, "").replace(".", ": "));

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 }).replace("-", "−");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** A value as it would be typed. @param {Value} value */
export const spelled = (value) => (value === true ? "yes" : value === false ? "no" : String(value));

/** Quoted, so that nothing in it is read as syntax. Inches, as in 6'2", get two apostrophes. @param {string} text */
export const quoted = (text) =>
  `"${text
    .trim()
    .replace(/^([^"“”]*\d)["”]$/, "$1''")
    .replace(/["“”]/g, "'")}"`;

/** ` key="value"` for each value that is not blank. @param {Record<string, string>} values */
export function pairs(values) {
  const stated = Object.entries(values).filter(([, value]) => value.trim());
  return stated.map(([key, value]) => ` ${/^[\w.]+$/.test(key) ? key : quoted(key)}=${quoted(value)}`).join("");
}

/**
 * What comes before, in and after a span. The server counts code points, and `slice` would count an emoji twice.
 * @param {string} text @param {[number, number] | null} [span]
 */
export function splitAt(text, span) {
  if (!span) return [text, "", ""];
  const signs = [...text];
  return [signs.slice(0, span[0]), signs.slice(...span), signs.slice(span[1])].map((part) => part.join(""));
}

/** Two or three letters for a token: "Thug 12" is "T12". @param {string} name */
export function initials(name) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name];
  const [first, last] = [[...words[0]], words[words.length - 1]];
  if (words.length === 1) return capital(first.slice(0, 2).join(""));
  return (first[0] + (/^\d+$/.test(last) ? last.slice(-2) : [...last][0])).toUpperCase();
}
