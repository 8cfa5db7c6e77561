// The buttons of a fighter's moves: the likeliest few, and the rest one tap away.

import { button, disclosure, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { named, nameIn } from "../net/view.js";
import { whoIsUp } from "../table/alerts.js";
import { dots } from "../table/marks.js";
import { standingOrders } from "../table/standing-orders.js";
import { titleOf } from "./draft.js";
import { openImprovise } from "./improvise.js";
import { initiativeForm } from "./initiative.js";

/** @param {number} [cost] */
export const price = (cost) =>
  cost === undefined
    ? null
    : cost
      ? h("span.pips", { role: "img", "aria-label": counted(cost, "action") }, dots(cost))
      : h("small", "free");

/** Abilities first, then attacks. @param {Move} move */
const weight = (move) => (move.ability ? 2 : move.kind === "attack" ? 1 : 0);

/** @param {Desk} desk */
export function moves(desk) {
  const { table, menu } = desk;
  const known = menu.moves.filter((move) => move.kind !== "answer");
  const open = known.filter((move) => move.available).sort((a, b) => weight(b) - weight(a));
  const isUp = whoIsUp(table.view) === menu.actor;
  const isFirst = (/** @type {Move} */ move) =>
    isUp ? move.likely : menu.hasOpening ? move.kind === "attack" && move.likely : move.verb === "act now";
  const rest = menu.isComplete ? open.filter((move) => !isFirst(move)) : [];
  const improvise = button(h("span", "Improvise…"), () => openImprovise(desk), { class: { move: true } });
  if (isUp && !menu.isOpen) return h("div.row.wrap.waiting", actingAs(desk), stepIn(desk, "Act"));
  return [
    actingAs(desk),
    menu.hasOpening && h("p.question", h("b", "An opening! "), table.view.prompt?.text),
    !isUp && !menu.hasOpening && table.view.status !== "ended" && standingOrders(table, menu.actor),
    h(
      "div.moves",
      [...open.filter(isFirst), ...rest].map((move) => moveButton(desk, move)),
      isUp && menu.isComplete && improvise,
      moreButton(desk, isUp ? "More moves" : "Other moves"),
    ),
    (menu.isComplete || table.view.status === "setup") && initiativeForm(table, menu.actor),
    menu.isComplete && reasons(desk, known),
  ];
}

/** For a GM, when a player or the autopilot has the fighter. @param {Desk} desk @param {string} deed */
export const stepIn = ({ table, menu }, deed) =>
  button(`${deed} for ${nameIn(table.view, menu.actor)}`, () => menu.actAs(menu.actor));

/** @param {Desk} desk */
export function actingAs({ table, menu }) {
  const own = named(table.view.fighters).filter(([id]) => table.commands(id));
  const choose = (/** @type {import("../lib/controls.js").FieldEvent} */ { target }) => menu.actAs(target.value);
  return (
    own.length > 1 &&
    h("label.acting.row", h("span.label", "Acting as"), select(own, { value: menu.wanted, onchange: choose }))
  );
}

/** @param {Desk} desk @param {string} label */
export const moreButton = ({ menu }, label) =>
  button(menu.isComplete ? "Fewer" : label, () => menu.showAll(!menu.isComplete), {
    key: "more",
    class: { "more-moves": true },
    "aria-expanded": menu.isComplete,
  });

/** @param {Desk} desk @param {Move} move @param {() => void} [picked] */
export function moveButton(desk, move, picked) {
  function pick() {
    desk.menu.pick(move);
    if (move.kind !== "attack" && desk.menu.draft?.placeKey && desk.hasMap) desk.tab = "map";
    picked?.();
  }
  return button([h("span", titleOf(move)), price(move.cost)], pick, {
    key: move.verb,
    title: move.summary,
    class: { move: true, attack: move.kind === "attack", ability: move.ability },
  });
}

/** Each move that cannot be made, and why. The GM can make it all the same. @param {Desk} desk @param {Move[]} list */
export function reasons(desk, list) {
  const barred = list.filter((move) => !move.available);
  const row = (/** @type {Move} */ move) =>
    h(
      "li",
      { key: move.verb },
      h("button.move", { type: "button", disabled: true }, h("span", titleOf(move)), price(move.cost)),
      h("small", move.reason?.message.replaceAll("`", "")),
      desk.table.isGm &&
        button("Override", () => desk.suggest(`override @${desk.menu.actor}: ${move.verb} `), {
          class: { plain: true },
        }),
    );
  return barred.length > 0 && disclosure("Not possible now", h("ul.barred", barred.map(row)));
}
