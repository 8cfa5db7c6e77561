// Ending a round or the fight, and going on to the next one.

import { button, field, select, submit, ticks } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { anchor, draftForm, draftOf } from "../lib/drafts.js";
import { keyFields, keysOf, sendWithKeys } from "../lib/key-fields.js";
import { closeAfter, openDialog } from "../lib/layers.js";
import { mentioned } from "../net/view.js";

/** @param {View} view */
function winnerField({ fighters = {}, decided }) {
  const sides = new Set(Object.values(fighters).map(({ side, name }) => side ?? name));
  /** @type {[string, string][]} */
  const others = [...sides].map((side) => [side, side]);
  const usual = decided ? `${decided}, left standing` : "Not decided";
  return field("Winner", select([["", usual], ...others, ["none", "Nobody"]], { name: "winner" }));
}

/** @param {LiveTable} table */
export function openEnding(table) {
  const { round } = table.view;
  const thisRound = anchor(table, () => table.view.round === round, `Round ${round} has ended by itself.`);

  /** A winner who was chosen above is named on the way. @param {Record<string, string>} values */
  async function goOn(values) {
    const { winner } = draftOf("end");
    if (winner && table.view.status === "running" && !(await sendWithKeys(table, "end", { winner }))) return null;
    return sendWithKeys(table, "next", values);
  }

  openDialog("End, or go on", () =>
    h(
      "div.stack",
      table.view.status === "running" && [
        button("End this round", () => closeAfter(thisRound.send("new round")), { disabled: !thisRound.holds() }),
        draftForm(
          "end",
          (values) => closeAfter(sendWithKeys(table, "end", values)),
          h("div.row.bottom", winnerField(table.view), h("button", "End the fight")),
        ),
      ],
      thisRound.warning(),
      h("h3", "Next fight"),
      h("p.quiet", "Everybody's link follows to it, and this one stays to be replayed."),
      draftForm(
        "next",
        (values) => closeAfter(goOn(values)),
        ticks("Who goes on (the side left standing, unless you choose)", "fighters", mentioned(table.view.fighters)),
        keyFields(keysOf(table, "next", "fighters"), draftOf("next")),
        h("div.dialog-foot", submit("Open the next fight")),
      ),
    ),
  );
}
