/** Tells the person how their action went. */

import { button, byId, fill, h } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";
import { messageOf } from "./format.js";

const TOAST_MS = 6000;

let timer = 0;

/**
 * A message that has a failure or an Undo stays until it is closed or replaced.
 * @param {string} text
 * @param {{undo?: () => Promise<unknown>, failed?: boolean}} [options]
 */
export function toast(text, { undo, failed } = {}) {
  const close = () => fill(byId("toast"));
  const undoButton = undo && action(t("undo"), () => undo().then(close));
  const closeButton = button(t("dashClose"), close);
  fill(byId("toast"), h("div", { class: failed && "failed" }, h("p", { dir: "auto" }, text), undoButton, closeButton));
  clearTimeout(timer);
  if (!undo && !failed) timer = setTimeout(close, TOAST_MS);
}

/**
 * Runs the work, and shows its error if it fails.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    toast(messageOf(error), { failed: true });
  }
}

/**
 * A button that cannot be pressed again while its work is under way. Disabling it would drop the focus.
 * @param {string} label
 * @param {() => unknown} work
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export function action(label, work, attributes = {}) {
  const press = async () => {
    if (pressed.ariaDisabled) return;
    pressed.ariaDisabled = "true";
    await attempt(work);
    pressed.ariaDisabled = null;
  };
  const pressed = button(label, press, attributes);
  return pressed;
}
