// What might come next in a command.

const MOST = 6;

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

/**
 * Whole texts that go on from this one. Names and verbs can have spaces, so the longest ending that fits one wins.
 * @param {string} text @param {Help} help @param {View} view @returns {{label: string, text: string}[]}
 */
export function completions(text, help, view) {
  if (/(^|: *)say /i.test(text)) return [];
  const names = Object.values({ ...view.fighters, ...view.props, ...view.abilities }).map((thing) => thing.name);
  const starts = [...text.matchAll(/(?<=^|[\s,:=])\S/g)].map((match) => match.index);
  for (const start of starts) {
    const [before, ending] = [text.slice(0, start), folded(text.slice(start))];
    const fitting = wordsAfter(before, help, names).filter(
      (word) => folded(word).startsWith(ending) && folded(word).trim() !== ending.trim(),
    );
    if (fitting.length)
      return [...new Set(fitting)].slice(0, MOST).map((word) => ({ label: word.trim(), text: before + word }));
  }
  return [];
}

/** @param {string} before @param {Help} help @param {string[]} names */
function wordsAfter(before, help, names) {
  const verbs = help.verbs.map((verb) => `${verb} `);
  if (/\brolled\s/i.test(before)) return help.rolls.map((roll) => `${roll}=`);
  if (/^((override|odds|help|declare)\s+)*$/i.test(before)) return [...verbs, ...names.map((name) => `${name}: `)];
  if (/:\s*(declare\s+)?$/i.test(before)) return verbs;
  const spelt = names.map((name) => (name.includes("=") ? `"${name}" ` : `${name} `));
  return [...spelt, "with ", "rolled ", ...help.keys.map((key) => `${key}=`)];
}
