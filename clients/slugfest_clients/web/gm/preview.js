// What was read from a stat block, beside the words that it was read from. Every edit goes straight into the reading.

import { button, field, input, keyControl, select } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { isFamily, keyNamed } from "../lib/key-fields.js";
import { counted, keyLabel, spelled } from "../lib/words.js";

/** @typedef {import("../lib/controls.js").FieldEvent} FieldEvent */
/** @typedef {{words?: string, line?: number}} Source */
/** @typedef {Source & {key: string, value: Value}} Found */
/** @typedef {Source & {kind: keyof typeof HEADINGS, message: string}} Remark */
/** @typedef {Source & {name: string, values: Record<string, Value>}} Gear */
/** @typedef {{name: string, text: string, line?: number}} Note */
/**
 * @typedef {{name: string, count: number, line: number, values: Found[], implied: Found[], items: Gear[],
 *   abilities: Gear[], notes: Note[], remarks: Remark[], isOpen?: boolean, key?: number}} Creature
 */
/** @typedef {{ruleset: string, creatures: Creature[], remarks: Remark[]}} Reading */

const HEADINGS = {
  ambiguous: "Two readings",
  not_understood: "Not understood",
  assumed: "Assumed",
  unused: "Not used",
};

/** @param {Remark[]} remarks */
export const doubts = (remarks) => remarks.filter(({ kind }) => kind === "ambiguous" || kind === "not_understood");

/** @param {Source} source */
const quote = ({ words, line }) => [line ? `Line ${line}` : "", words && `“${words}”`].filter(Boolean).join(": ");

/** @param {(text: string) => unknown} change */
const onEdit = (change) => ({ oninput: (/** @type {FieldEvent} */ { target }) => (change(target.value), redraw()) });

/** @template T @param {T[]} list @param {T} member */
const drop = (list, member) => (list.splice(list.indexOf(member), 1), redraw());

/** @param {Remark[]} remarks */
export function remarksOn(remarks) {
  return Object.entries(HEADINGS).map(([kind, heading]) => {
    const these = remarks.filter((remark) => remark.kind === kind);
    const lines = these.map((remark) => h("li", remark.message, quote(remark) && h("small", quote(remark))));
    return (
      these.length > 0 &&
      h("div.remarks", { key: kind, class: { doubt: doubts(these).length > 0 } }, h("b.label", heading), h("ul", lines))
    );
  });
}

/** Only an open one is drawn in full, since a roster can have hundreds. @param {Reading} reading @param {Creature} creature @param {Help["forms"]} forms */
export function creatureCard(reading, creature, forms) {
  const toCheck = doubts(creature.remarks).length;
  const armed = creature.items.length + creature.abilities.length;
  /** @param {Event & {target: HTMLDetailsElement}} event */
  const ontoggle = ({ target }) => ((creature.isOpen = target.open), redraw());
  return h(
    "details.creature",
    { key: creature.key, open: creature.isOpen, ontoggle },
    h(
      "summary",
      h("b", creature.name, creature.count > 1 && ` ×${creature.count}`),
      h("small", counted(creature.values.length, "value")),
      armed > 0 && h("small", armed === 1 ? "1 weapon or power" : `${armed} weapons and powers`),
      creature.notes.length > 0 && h("small", counted(creature.notes.length, "note")),
      toCheck > 0 && h("small.doubt", `${toCheck} to check`),
    ),
    creature.isOpen && sheet(reading, creature, forms),
  );
}

/** @param {Reading} reading @param {Creature} creature @param {Help["forms"]} forms */
function sheet(reading, creature, { fighter: keys = [], prop = [], ability = [] }) {
  const stated = new Set(creature.values.map(({ key }) => key));
  const implied = creature.implied.filter(({ key }) => !stated.has(key));
  /** @param {Found} found @param {string} about */
  function valueField(found, about) {
    const key = keyNamed(keys, found.key);
    const props = { value: spelled(found.value), ...onEdit((text) => (found.value = text)) };
    return field(keyLabel(found.key), keyControl(key, props), about);
  }
  return h(
    "div.stack",
    remarksOn(doubts(creature.remarks)),
    h(
      "div.fields",
      field(
        "Name",
        input("name", {
          value: creature.name,
          required: true,
          maxlength: 60,
          ...onEdit((text) => (creature.name = text)),
        }),
      ),
      field(
        "How many",
        input("count", {
          type: "number",
          min: 1,
          placeholder: "1",
          value: creature.count || "",
          ...onEdit((text) => (creature.count = Number(text))),
        }),
      ),
      creature.values.map((found) => valueField(found, quote(found))),
      implied.map((found) => valueField(found, `Worked out. ${quote(found)}`)),
      valueAdder("Add a value", creature, keys, [...stated, ...implied.map(({ key }) => key)], (key) =>
        creature.values.push({ key, value: "" }),
      ),
    ),
    creature.items.map((gear) => gearRow("Holds", gear, creature.items, prop)),
    creature.abilities.map((gear) => gearRow("Ability", gear, creature.abilities, ability)),
    creature.notes.map((note) => noteRow(note, creature.notes)),
    remarksOn(creature.remarks.filter((remark) => !doubts([remark]).length)),
    h(
      "div.row",
      button(`Leave out ${creature.name}`, () => drop(reading.creatures, creature), { class: { danger: true } }),
    ),
  );
}

/** @param {(text: string) => unknown} add */
const onChoice = (add) => ({
  onchange: (/** @type {FieldEvent} */ { target }) => (add(target.value.trim()), (target.value = ""), redraw()),
});

/** The family, such as `pool`, whose new member is being named for a creature or a piece of gear. @type {WeakMap<object, string>} */
const naming = new WeakMap();

/** Adds any key that is not stated yet. @param {string} label @param {Creature | Gear} owner @param {Key[]} keys @param {string[]} stated @param {(key: string) => unknown} add */
function valueAdder(label, owner, keys, stated, add) {
  const families = keys.filter(isFamily).map(({ name }) => name.split(".")[0]);
  const lacking = keys.filter((key) => !isFamily(key) && key.kind !== "picture" && !stated.includes(key.name));
  /** @type {import("../lib/controls.js").Option[]} */
  const options = [["", "—"]];
  for (const prefix of families) options.push([`${prefix}.`, `New ${prefix}…`]);
  for (const { name } of lacking) options.push([name, keyLabel(name)]);
  const choose = (/** @type {string} */ name) =>
    name.endsWith(".") ? naming.set(owner, name.slice(0, -1)) : add(name);

  const family = naming.get(owner);
  /** @param {string} member */
  function addMember(member) {
    naming.delete(owner);
    if (member && !stated.includes(`${family}.${member}`)) add(`${family}.${member}`);
  }
  return [field(label, select(options, onChoice(choose))), family && field(`New ${family}`, nameBox(addMember))];
}

/** @param {(name: string) => unknown} take */
const nameBox = (take) =>
  input("", {
    placeholder: "Its name",
    maxlength: 40,
    mounted: (/** @type {HTMLElement} */ element) => element.focus(),
    // Enter would send the whole import.
    onkeydown: (/** @type {KeyboardEvent & FieldEvent} */ event) =>
      void (event.key === "Enter" && (event.preventDefault(), event.target.blur())),
    ...onChoice(take),
  });

/** @param {string} role @param {Gear} gear @param {Gear[]} list @param {Key[]} keys */
function gearRow(role, gear, list, keys) {
  return h(
    "div.gear",
    h(
      "div.fields.grow",
      field(role, input("gear", { value: gear.name, maxlength: 60, ...onEdit((text) => (gear.name = text)) })),
      Object.entries(gear.values).map(([key, value]) =>
        field(keyLabel(key), input(key, { value: spelled(value), ...onEdit((text) => (gear.values[key] = text)) })),
      ),
      valueAdder("Add to it", gear, keys, Object.keys(gear.values), (key) => (gear.values[key] = "")),
    ),
    iconButton("close", `Leave out ${gear.name}`, { onclick: () => drop(list, gear) }),
    h("small", quote(gear)),
  );
}

/** @param {Note} note @param {Note[]} list */
function noteRow(note, list) {
  return h(
    "div.gear",
    h(
      "div.stack.grow",
      field("Note", input("note", { value: note.name, maxlength: 60, ...onEdit((text) => (note.name = text)) })),
      field("It says", h("textarea", { rows: 2, value: note.text, ...onEdit((text) => (note.text = text)) })),
    ),
    iconButton("close", `Leave out ${note.name}`, { onclick: () => drop(list, note) }),
  );
}
