// Sending a map or a portrait, and saying how far it has got.

import { h, redraw } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { attempt, notify } from "../lib/layers.js";
import { button } from "../lib/controls.js";
import { MAP_FILES, PICTURE_FILES, uploadMap, uploadPortrait } from "../net/pictures.js";

/** The share that has been sent, by what it is for: "map", or a thing's id. @type {Map<string, number>} */
const underWay = new Map();

/** @template T @param {string} purpose @param {(progress: (sent: number, size: number) => void) => Promise<T>} send */
async function upload(purpose, send) {
  if (underWay.has(purpose)) return notify("Wait for the upload that is under way.", { bad: true });
  underWay.set(purpose, 0);
  redraw();
  const reply = await attempt(() => send((sent, size) => (underWay.set(purpose, sent / size), redraw())));
  underWay.delete(purpose);
  return reply;
}

/** @param {string} purpose */
export function uploadStatus(purpose) {
  const share = underWay.get(purpose);
  if (share === undefined) return null;
  const words = share < 1 ? "Uploading…" : "Reading the file…";
  return h("label.hint.row", { role: "status" }, words, h("progress", share < 1 ? { key: "sent", value: share } : {}));
}

/** @param {string} label @param {string} accept @param {(file: File) => unknown} take */
function filePicker(label, accept, take) {
  /** @param {import("../lib/controls.js").FieldEvent} event */
  function onchange({ target }) {
    if (target.files?.[0]) take(target.files[0]);
    target.value = "";
  }
  return h("label.button.file-picker", icon("upload"), label, h("input", { type: "file", accept, onchange }));
}

/** @param {Desk} desk @param {File} file */
async function sendMap(desk, file) {
  const reply = await upload("map", (progress) => uploadMap(desk.table, file, {}, progress));
  if (!reply) return;
  const advice = file.type.startsWith("image/") ? ["To line it up, use Grid, under Edit the map."] : [];
  notify([...reply.lines, ...advice].join(" ").replaceAll("`", ""));
}

/** @param {Desk} desk */
export const mapPicker = (desk) => filePicker("Map file", MAP_FILES, (file) => sendMap(desk, file));

/** Props for an element on which the GM can drop a map file. @param {Desk} desk */
export const dropZone = (desk) => ({
  ondragover: (/** @type {DragEvent} */ event) => void (desk.isRuling && event.preventDefault()),
  ondrop(/** @type {DragEvent} */ event) {
    if (!desk.isRuling) return;
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) sendMap(desk, file);
  },
});

/** @param {LiveTable} table @param {Id} id @param {Thing} thing */
export const portraitControls = (table, id, thing) =>
  h(
    "div.row.wrap",
    filePicker("Portrait", PICTURE_FILES, (file) =>
      upload(id, (progress) => uploadPortrait(table, id, file, progress)),
    ),
    thing.portrait && button("Remove portrait", () => table.send(`set @${id} portrait=""`)),
    uploadStatus(id),
  );
