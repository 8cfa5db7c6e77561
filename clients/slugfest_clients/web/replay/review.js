// What the fight adds up to: the chart, the figures, and files to keep.

import { button, segments } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { attempt, openDialog } from "../lib/layers.js";
import { figure, labelOf, percent } from "../lib/words.js";
import { download } from "../net/transfers.js";
import { BAND, chart, seriesOf } from "./chart.js";

const WIDEST_CHART = 760;

/** @type {[heading: string, cell: (row: Fields, unitSize: number) => string][]} */
const COLUMNS = [
  ["Dealt", (row, unitSize) => figure(row.damage_dealt / unitSize)],
  ["Taken", (row, unitSize) => figure(row.damage_taken / unitSize)],
  ["Hits", (row) => `${row.hits} of ${row.attacks}`],
  ["Hit rate", (row) => (typeof row.hit_rate === "number" ? percent(row.hit_rate) : "–")],
  ["Biggest blow", (row, unitSize) => figure(row.biggest_blow / unitSize)],
  ["Actions lost", (row) => figure(row.actions_lost)],
  ["Luck", (row) => (typeof row.luck === "number" ? `${row.luck > 0 ? "+" : ""}${figure(row.luck)}` : "–")],
];

/** @param {Desk} desk */
export async function openReview(desk) {
  const { table } = desk;
  const replies = await attempt(() => Promise.all(["statistics", "outline"].map((type) => table.socket.request(type))));
  if (!replies) return;
  const [statistics, outline] = /** @type {[Wire.Statistics, Wire.Outline]} */ (replies);
  const { pools, everybody } = seriesOf(outline);
  // The pool that most fighters show comes first, which for closed sheets is the band.
  const names = [...pools.keys()].sort((a, b) => (pools.get(b)?.size ?? 0) - (pools.get(a)?.size ?? 0));
  let [pool] = names;
  /** @param {string} format @param {string} label */
  const file = (format, label) => button([icon("download"), label], () => attempt(() => download(table, format)));

  const body = () =>
    h(
      "div.stack",
      pool && [
        segments(
          "Pool",
          names.map((name) => [name, name === BAND ? "Condition" : labelOf(name)]),
          pool,
          (name) => (pool = name),
        ),
        chart(pools.get(pool) ?? new Map(), everybody, {
          pool,
          start: outline.opening,
          now: desk.seq,
          end: outline.seq,
          width: Math.min(WIDEST_CHART, innerWidth - 32),
        }),
      ],
      statistics.main_unit && h("small", `Damage is in ${statistics.main_unit.replace(/\.?$/, ".")}`),
      figures(statistics.fighters, statistics.main_unit_size ?? 1),
      !table.isRecorded &&
        h(
          "div.row.wrap",
          file("html", "Replay as one file"),
          file("recap", "Recap"),
          file("csv", "Statistics as CSV"),
          table.isGm ? file("archive", "Archive") : file("transcript", "Transcript"),
        ),
    );
  openDialog("Statistics", body, { wide: true });
}

/** @param {Fields[]} rows @param {number} unitSize */
const figures = (rows, unitSize) =>
  h(
    "div.scroller",
    { tabindex: 0, role: "group", "aria-label": "Figures for each fighter" },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          ["Fighter", ...COLUMNS.map(([heading]) => heading)].map((heading) =>
            h("th.label", { scope: "col" }, heading),
          ),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            h("th", { scope: "row" }, row.name),
            COLUMNS.map(([, cell]) => h("td", cell(row, unitSize))),
          ),
        ),
      ),
    ),
  );
