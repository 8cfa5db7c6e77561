// The second step of a move: at whom, with what, and the button that declares it.

import { chip, disclosure, form, keyField, submit, toggle } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { notify } from "../lib/layers.js";
import { capital, counted, spelled } from "../lib/words.js";
import { Inquiry } from "../net/inquiry.js";
import { colourOf, hasMap, nameIn, thingIn } from "../net/view.js";
import { prefers } from "../table/preferences.js";
import { keyed, mayTypeRolls } from "./dice.js";
import { ASPECTS, switchesOf } from "./draft.js";
import { oddsPanel } from "./odds.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("../lib/controls.js").FieldEvent} FieldEvent */

const LEGENDS = { target: "Target", item: "With", word: "Which", args: "How" };
const NONE = { target: "No target", item: "Nothing", word: "Plain", args: "Plain" };

/** @type {Key} */
const BONUS = { name: "bonus", kind: "whole", about: "Added to the roll to hit" };

/** @param {View} view @param {Record<string, Value>} args */
export const argsText = (view, args) =>
  Object.entries(args)
    .map(([name, value]) => `${name} ${thingIn(view, String(value))?.name ?? spelled(value)}`)
    .join(", ");

/** A variation of a move, which writes to `args`. @param {Key} key @param {Record<string, string>} args @param {Value} [offered] */
export function switchFor(key, args, offered) {
  const usual = offered === undefined ? (key.default ?? "no") : spelled(offered);
  const flip = (/** @type {boolean} */ isOn) => (args[key.name] = spelled(isOn) === usual ? "" : spelled(isOn));
  const label = capital(key.name.replace(/[-_]/g, " "));
  const about = h("small", key.about.replaceAll("`", ""));
  return h("div.switch", { key: key.name }, toggle(label, (args[key.name] || usual) === "yes", flip), about);
}

/** @param {Desk} desk @returns {(draft: Draft) => Child} */
export function composer({ table, menu }) {
  const oddsOf = oddsPanel(table);
  const previews = new Inquiry((fields) => table.socket.request("preview", fields));
  /** The last that each draft had, so that its boxes stay while the next one comes. @type {WeakMap<Draft, Wire.Preview>} */
  const previewed = new WeakMap();

  /** @param {Draft} draft @returns {Wire.Preview} */
  function previewOf(draft) {
    const { command } = draft;
    if (command === draft.choice.command && !(mayTypeRolls(table) && draft.move.rolls.length)) return {};
    const { reply } = draft.isReady && !menu.isSending ? previews.about({ commands: [command] }, table.edition) : {};
    if (reply) previewed.set(draft, reply.previews[0]);
    return previewed.get(draft) ?? {};
  }

  /** @param {Draft} draft */
  function send(draft) {
    if (draft.rolls.problem) notify(draft.rolls.problem, { bad: true });
    else if (draft.isReady) return menu.declare(draft.command + draft.rolls.statedFor(draft.move), draft.moment);
  }

  return (draft) => {
    const { move, choice, title } = draft;
    const { cost = choice.cost, dice, refusal } = previewOf(draft);
    const target = !draft.isUndecided && choice.target;
    const price = [choice.step && "walks up", cost ? counted(cost, "action") : "free"].filter(Boolean).join(" · ");
    const label = [
      h("span", title, target && `${move.ability ? " on" : ""} ${nameIn(table.view, target)}`),
      h(
        "small",
        menu.isSending ? "Sending…" : draft.isUndecided ? "Choose above" : draft.lacksSpot ? "Choose a spot" : price,
      ),
    ];
    const showsOdds = move.kind === "attack" && prefers("odds") && draft.isReady && !refusal && !menu.isSending;
    const odds = showsOdds ? oddsOf(draft.command) : null;
    const body = form(
      () => send(draft),
      h(
        "div.composer-body",
        h(
          "div.composer-head",
          iconButton("back", "Back to moves", { onclick: () => menu.pick(null) }),
          h("p", h("b", title), " ", move.summary.replaceAll("`", "")),
        ),
        draft.lacksOpponent && h("p.caution", "No standing opponent can be attacked with this from here."),
        ASPECTS.map((aspect) => aspectChips(table.view, draft, aspect)),
        draft.placeKey &&
          h(
            "p.quiet",
            "Tap the map to choose the spot",
            draft.place && !draft.lacksSpot ? `: ${draft.place.join(", ")}` : ".",
          ),
        switchesOf(move).map((key) => switchFor(key, draft.args, choice.args?.[key.name])),
        extras(table, draft, draft.rolls.boxes(keyed(dice))),
      ),
      refusal ? h("small.assumption.caution", refusal.replaceAll("`", "")) : odds?.assumption,
      h(
        "div.commit",
        odds?.figures,
        submit(label, {
          "aria-disabled": !draft.isReady || menu.isSending,
          mounted: (/** @type {HTMLElement} */ element) => element.focus({ preventScroll: true }),
        }),
      ),
    );
    return h(
      "div.composer",
      {
        key: move.verb,
        onkeydown: (/** @type {KeyboardEvent} */ event) => void (event.key === "Escape" && menu.pick(null)),
      },
      body,
    );
  };
}

/** @param {View} view @param {Draft} draft @param {import("./draft.js").Aspect} aspect */
function aspectChips(view, draft, aspect) {
  const options = draft.options(aspect);
  const isNamed = aspect === "item" ? !draft.move.ability : aspect === "target" && draft.choice.needs_choosing;
  if (options.length < 2 && !(isNamed && options[0]?.value)) return null;
  /** @param {string} value */
  const text = (value) =>
    (aspect === "args"
      ? argsText(view, JSON.parse(value))
      : aspect === "word"
        ? value
        : value && nameIn(view, value)) || NONE[aspect];
  const chips = options.map(({ value, isPicked }) => {
    const swatch = aspect === "target" && value && h("i.swatch", { style: { "--side": colourOf(view, value) } });
    return chip([swatch, text(value)], () => draft.pick(aspect, value), { key: value, "aria-pressed": isPicked });
  });
  return chipGroup(LEGENDS[aspect], chips);
}

/** @param {string} legend @param {Child} chips */
const chipGroup = (legend, chips) =>
  h("div.aspect", { key: legend, role: "group", "aria-label": legend }, h("span.label", legend), h("div.chips", chips));

/** @param {LiveTable} table @param {Draft} draft @param {Child} dice */
function extras(table, draft, dice) {
  const { move, choice } = draft;
  const alwaysHits = thingIn(table.view, move.ability ?? choice.item)?.sheet?.hits === "always";
  const mayGiveBonus = move.kind === "attack" && !alwaysHits && (table.isGm || table.view.options?.trust);
  const keys = [...move.args.filter((key) => !switchesOf(move).includes(key)), ...(mayGiveBonus ? [BONUS] : [])];
  const canSplash = choice.target && (move.ability || choice.item) && !move.args.some((key) => key.name === "targets");
  const others = canSplash ? draft.options("target").filter(({ value, isPicked }) => value && !isPicked) : [];

  /** @param {Key} key */
  const argument = (key) => {
    const offered = key.name === "step" ? choice.step : choice.args?.[key.name];
    return keyField(
      { ...key, required: false, default: offered === undefined ? key.default : spelled(offered) },
      { oninput: (/** @type {FieldEvent} */ { target }) => ((draft.args[key.name] = target.value), redraw()) },
    );
  };
  /** @param {{value: Id}} option */
  const other = ({ value: id }) =>
    chip(nameIn(table.view, id), () => draft.toggleOther(id), { key: id, "aria-pressed": draft.others.includes(id) });
  const isInSight = table.view.options?.dice === "table" || move.kind === "answer";
  const rest = [
    keys.length > 0 && h("div.fields", keys.map(argument)),
    others.length > 0 && chipGroup("Also hits", others.map(other)),
    others.length > 0 &&
      hasMap(table.view) &&
      toggle("Pick them on the map", draft.isSpreading, (isOn) => (draft.isSpreading = isOn)),
    !isInSight && dice,
  ];
  return [isInSight && dice, rest.some(Boolean) && disclosure("Options", h("div.stack", rest))];
}
