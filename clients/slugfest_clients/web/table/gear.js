// What a card says of a fighter's gear: the suit or vehicle that they are in, and what its guns and their
// abilities have left to fire. What they hold is among their tags.

import { h } from "../lib/dom.js";
import { thingIn } from "../net/view.js";
import { health, supply } from "./marks.js";

/** The props that a sheet names, such as a pilot's suit or that suit's guns. @param {View} view @param {Thing} thing */
const namedBy = (view, thing) =>
  Object.values(thing.sheet ?? {})
    .flat()
    .map(String)
    .filter((id) => view.props && Object.hasOwn(view.props, id));

/** @param {Thing} [thing] */
function supplyRow(thing) {
  const left = supply(thing);
  return left && h("li.supply", h("span", thing?.name), h("b", left));
}

/** @param {View} view @param {Id} id @param {Thing} fighter */
export function gear(view, id, fighter) {
  const berth = view.props?.[String(fighter.sheet?.in)];
  const abilities = Object.keys(view.abilities ?? {}).filter((each) => view.abilities?.[each].holder === id);
  const ids = [...abilities, ...(berth ? namedBy(view, berth) : [])];
  const rows = [
    berth && h("li", h("span", `In ${berth.name}`), health(berth)),
    ...[...new Set(ids)].map((each) => !fighter.holding?.includes(each) && supplyRow(thingIn(view, each))),
  ].filter(Boolean);
  return rows.length > 0 && h("ul.carried", rows);
}
