// What lies over a page: one dialog, one passing notice, and what is said to screen readers.

import { h, redraw } from "./dom.js";
import { iconButton } from "./icons.js";

const NOTICE_MS = 8000;
const MOST_ANNOUNCED = 10;

/** @type {{key: number, title: string, body: Part, wide: boolean} | null} */
let dialog = null;
/** @type {{text: string, bad: boolean} | null} */
let notice = null;
let opened = 0;
let noticeTimer = 0;
/** @type {Part} */
let urgent = () => null;

/** What must not be hidden by a dialog, and so is drawn inside it. @param {Part} part */
export function keepInSight(part) {
  urgent = part;
}

/** Makes Back close a dialog, as it does in an app, instead of leaving the page. */
export function closeDialogsOnBack() {
  const { hash } = location;
  addEventListener("popstate", ({ state }) => {
    if (location.hash !== hash || state?.isDialog) return;
    // A dialog that was closed some other way left its entry behind, and Back must not seem to do nothing.
    if (dialog) closeDialog();
    else history.back();
  });
}

/** A browser would open a file that misses its target, in place of the page. */
export function catchStrayFiles() {
  /** @param {DragEvent} event */
  function intercept(event) {
    const isPicker = event.target instanceof HTMLInputElement && event.target.type === "file";
    if (event.defaultPrevented || isPicker || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop")
      notify("That file was not used. Drop it on a box that asks for a file, or as the GM, on the map.", { bad: true });
  }
  addEventListener("dragover", intercept);
  addEventListener("drop", intercept);
}

/** @param {string} title @param {Part} body */
export function openDialog(title, body, { wide = false } = {}) {
  if (!history.state?.isDialog) history.pushState({ isDialog: true }, "");
  dialog = { key: ++opened, title, body, wide };
  notice = null;
  redraw();
}

export function closeDialog() {
  // Closing the element, and not just removing it, hands focus back to whatever opened it.
  document.querySelector("dialog")?.close();
  dialog = null;
  redraw();
}

/** Closes the dialog if a deed gives something, unless another has been opened meanwhile. @template T @param {Promise<T>} deed */
export async function closeAfter(deed) {
  const key = dialog?.key;
  const result = await deed;
  if (result && dialog?.key === key) closeDialog();
  return result;
}

/** @param {string} text */
export function notify(text, { bad = false } = {}) {
  notice = { text, bad };
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(dismissNotice, NOTICE_MS + 40 * text.length);
  redraw();
}

export function dismissNotice() {
  notice = null;
  redraw();
}

/** Runs a deed, and shows its refusal if it meets one. @template T @param {() => Promise<T>} deed */
export async function attempt(deed) {
  try {
    return await deed();
  } catch (error) {
    notify(/** @type {Error} */ (error).message, { bad: true });
    return null;
  } finally {
    redraw();
  }
}

/** @param {string} text */
export function announce(text) {
  const region = /** @type {Element} */ (document.getElementById("announcer"));
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (region.childElementCount > MOST_ANNOUNCED) region.firstElementChild?.remove();
}

/** A modal dialog makes the rest of the page inert, so the notice goes inside it. @returns {Child} */
export function layers() {
  const note =
    notice &&
    h(
      "div.notice",
      { key: notice.text, role: notice.bad ? "alert" : "status", class: { bad: notice.bad } },
      h("p", notice.text),
      iconButton("close", "Dismiss", { onclick: dismissNotice }),
    );
  if (!dialog) return note;
  const { key, title, body, wide } = dialog;
  return h(
    "dialog",
    {
      key,
      class: { wide },
      "aria-label": title,
      mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
      onclose: () => dialog?.key === key && closeDialog(),
      onpointerdown: (/** @type {Event} */ event) => event.target === event.currentTarget && closeDialog(),
    },
    h("div.dialog-head", h("h2", title), iconButton("close", "Close", { onclick: closeDialog })),
    h("div.dialog-body", { tabindex: 0 }, body()),
    urgent(),
    note,
  );
}
