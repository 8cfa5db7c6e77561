// The small signs that stand for a fighter's state, wherever the fighter is shown.

import { h } from "../lib/dom.js";
import { capital, counted, figure, initials, labelOf } from "../lib/words.js";
import { colourOf, nameIn, thingIn } from "../net/view.js";

const MOST_PIPS = 10;

/** From worst to best. */
export const BANDS = ["down", "critical", "battered", "hurt", "unhurt"];

/** @param {View} view @param {Id} id */
export const avatar = (view, id) =>
  h(
    "span.avatar",
    { "aria-hidden": true, class: { prop: !view.fighters?.[id] }, style: { "--side": colourOf(view, id) } },
    initials(nameIn(view, id)),
  );

/** Cut short, a name keeps its number, which is all that tells one of a gang from the next. @param {string} name */
export function numbered(name) {
  const [, stem = name, number] = name.match(/^(.+)( \d+)$/) ?? [];
  return [h("span.stem", stem), number && h("span.number", number)];
}

/** @param {number} count @param {string} kind */
export const dots = (count, kind = "left") =>
  count > MOST_PIPS ? [h(`i.pip.${kind}`), `×${count}`] : Array.from({ length: count }, () => h(`i.pip.${kind}`));

/** @param {Thing} fighter */
export function pips({ actions_left: left = 0, actions_owed: owed = 0 }) {
  const label = `${counted(left, "action")} left${owed ? `, ${owed} owed` : ""}`;
  return h("span.pips", { role: "img", "aria-label": label, title: label }, dots(left), dots(owed, "owed"));
}

/** @param {number} share @param {Fields} [props] */
function bar(share, props = {}) {
  const level = share > 0.5 ? "good" : share > 0.25 ? "low" : "dire";
  return h(
    "span.bar",
    { "data-level": level, ...props },
    h("i", { style: { width: `${100 * Math.max(0, Math.min(1, share))}%` } }),
  );
}

/**
 * A bar for each pool, or for a closed sheet the band.
 * @param {Thing} thing @param {(pool: string, value: number) => Child} [number] Draws a pool's current value.
 */
export function health({ pools, maximums = {}, band }, number = (_, value) => h("b", figure(value))) {
  if (!pools) {
    const share = BANDS.indexOf(band ?? "") / (BANDS.length - 1);
    return (
      band &&
      h("div.pools", h("div.pool.closed", bar(share, { class: { banded: true } }), h("span.amount", capital(band))))
    );
  }
  const row = (/** @type {[string, number]} */ [name, value]) =>
    h(
      "div.pool",
      { key: name },
      h("span.pool-name", labelOf(name)),
      bar(value / (maximums[name] || 1)),
      h("span.amount", number(name, value), h("span.most", `/${figure(maximums[name] ?? 0)}`)),
    );
  return h("div.pools", Object.entries(pools).map(row));
}

/** What is left to fire. `uses` names the pool that each use spends, as in `ammo:3`. @param {Thing} [thing] */
export function supply(thing) {
  const [pool] = String(thing?.sheet?.uses ?? "").split(":");
  const left = thing?.pools?.[pool];
  if (left === undefined) return null;
  return `${figure(left)}/${figure(thing?.maximums?.[pool] ?? left)} ${labelOf(pool).toLowerCase()}`;
}

/** @param {View} view @param {Id} id */
function heldTag(view, id) {
  const left = supply(thingIn(view, id));
  return h("li.tag.held", h("span.unseen", "holds "), nameIn(view, id), left && h("b.supply", ` ${left}`));
}

/** Conditions, held things, and how the table treats the fighter. @param {View} view @param {Thing} thing */
export function tags(view, thing) {
  const all = [
    ...(thing.conditions ?? []).map((name) => h("li.tag.condition", name)),
    ...(thing.holding ?? []).map((id) => heldTag(view, id)),
    ...[
      thing.hidden && "hidden",
      thing.unseen && "out of sight",
      thing.auto && "autopilot",
      thing.away && "away",
    ].flatMap((name) => (name ? h("li.tag.setting", name) : [])),
  ];
  return all.length > 0 && h("ul.tags", all);
}
