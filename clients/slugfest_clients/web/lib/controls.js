// Controls that several screens share.

import { h, hold, redraw, release } from "./dom.js";
import { capital, keyLabel } from "./words.js";

/** @typedef {Event & {target: HTMLInputElement}} FieldEvent */
/** @typedef {[value: string, label: string]} Option */

/** @type {Record<string, string>} */
const PLACEHOLDERS = { position: "x,y", dice: "2D6", things: "A,B" };

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Fields} [props] */
export const button = (label, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, label);

/** @param {Child} label @param {() => unknown} onclick @param {Fields} [props] */
export const chip = (label, onclick, props = {}) => button(label, onclick, { class: { chip: true }, ...props });

/** @param {Child} label @param {Fields} [props] */
export const submit = (label, props = {}) => h("button.primary", { type: "submit", ...props }, label);

/** @param {string} label @param {Shape} control @param {string} [about] */
export const field = (label, control, about) =>
  h("label.field", { key: label }, h("span.label", label), control, about && h("small", about.replaceAll("`", "")));

/** @param {string} name @param {Fields} [props] */
export const input = (name, props = {}) =>
  h("input", { name, type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...props });

/** @param {Option[]} options @param {Fields} props */
export const select = (options, props) =>
  h(
    "select",
    props,
    options.map(([value, label]) => h("option", { key: value, value }, label)),
  );

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function toggle(label, checked, change) {
  /** @param {FieldEvent} event */
  const onchange = async ({ target }) => {
    if ((await change(target.checked)) === null) target.checked = checked;
    redraw();
  };
  return h("label.toggle", { key: label }, h("input", { type: "checkbox", role: "switch", checked, onchange }), label);
}

/** One of a few, side by side. @param {string} label @param {Option[]} options @param {string | undefined} chosen @param {(value: string) => unknown} choose */
export const segments = (label, options, chosen, choose) =>
  h(
    "div.segments",
    { role: "group", "aria-label": label },
    options.map(([value, text]) =>
      button(text, () => (choose(value), redraw()), { key: value, "aria-pressed": value === chosen }),
    ),
  );

/** A choice of several. Read it with `FormData.getAll`. @param {string} legend @param {string} name @param {Option[]} options @param {string[]} [chosen] */
export const ticks = (legend, name, options, chosen = []) =>
  h(
    "fieldset.ticks",
    h("legend.label", legend),
    options.map(([value, label]) =>
      h(
        "label.tick",
        { key: value },
        h("input", { type: "checkbox", name, value, checked: chosen.includes(value) }),
        label,
      ),
    ),
  );

/** The control for a key that a ruleset describes. Left blank, it leaves the key unsaid. @param {Key} key @param {Fields} [props] */
export function keyControl(key, props = {}) {
  const choices = key.kind === "flag" ? ["yes", "no"] : key.kind === "choice" ? key.choices : undefined;
  if (choices) {
    /** @type {Option[]} */
    const options = choices.map((choice) => [choice, capital(choice)]);
    if (!props.value || !(key.default || key.required)) options.unshift(["", key.default ? `(${key.default})` : "—"]);
    return select(options, { name: key.name, ...props });
  }
  const placeholder = key.default ?? (key.derived ? "worked out" : PLACEHOLDERS[key.kind]);
  return input(key.name, { placeholder, required: key.required, ...props });
}

/**
 * Props for a field that shows one of the server's values and sends each change. What is typed stands until the server
 * has answered, and then the server's value does. Escape gives up what was typed.
 * @param {string} value @param {(text: string) => Promise<unknown>} save
 */
export const correctable = (value, save) => ({
  value,
  oninput: (/** @type {FieldEvent} */ { target }) => hold(target),
  async onchange(/** @type {FieldEvent} */ { target }) {
    const text = target.value;
    if (text === value) return release(target);
    target.ariaBusy = "true";
    await save(text);
    target.ariaBusy = null;
    if (target.value === text) release(target);
  },
  onkeydown(/** @type {KeyboardEvent & FieldEvent} */ event) {
    if (event.key !== "Escape" || event.target.value === value) return;
    event.preventDefault();
    release(event.target);
  },
  // A window that loses the focus blurs its field too.
  onblur: (/** @type {FieldEvent} */ { target }) =>
    target.ariaBusy || target === document.activeElement || release(target),
});

/** @param {Key} key @param {Fields} [props] */
export const keyField = (key, props) => field(keyLabel(key.name), keyControl(key, props), key.about);

/**
 * A form that cannot be sent again while it is being sent.
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} send Several values of a name come joined by commas.
 * @param {Child[]} children
 */
export function form(send, ...children) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (element.ariaBusy) return;
    const data = new FormData(element, event.submitter);
    element.ariaBusy = "true";
    try {
      await send(Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join(",")])), element);
    } finally {
      element.ariaBusy = null;
      redraw();
    }
  }
  return h("form.stack", { onsubmit }, children);
}

/** @param {string} summary @param {Child[]} children */
export const disclosure = (summary, ...children) =>
  h("details.more", { key: summary, ontoggle: showOpened }, h("summary", summary), children);

/** At the foot of a pane, it would open out of sight. @param {Event & {target: HTMLDetailsElement}} event */
const showOpened = ({ target }) => target.open && target.scrollIntoView({ block: "nearest" });

/** The second tap of a double tap would land on whatever the first one put under the finger. */
export function ignoreDoubleTaps() {
  /** @param {MouseEvent} event */
  function swallow(event) {
    if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button:not([data-repeats])"))
      return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", swallow, { capture: true });
}
