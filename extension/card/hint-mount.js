/** Offers a fix in place while the pointer rests on its underline. */

import { debounced, listen } from "../capture/guard.js";
import { Frame } from "./frame.js";
import { hintSpot } from "./placement.js";
import { HOST_TAG, viewportSize } from "./surroundings.js";

/** @import { Preview } from "../shared/preview.js" */

/**
 * @typedef {{preview: Preview, sentence: string, caution: string}} Hint
 * @typedef {{id: string, box: DOMRect, hint: Hint, apply: () => unknown}} HintTarget
 */

/** Long enough to cross the gap between an underline and its hint. */
const REST_MS = 200;

/**
 * @param {HTMLElement} editor
 * @param {(x: number, y: number) => HintTarget | null} targetAt
 * @param {AbortSignal} signal
 */
export function startHints(editor, targetAt, signal) {
  /** @type {{id: string, life: AbortController, frame: Frame} | null} */
  let shown = null;
  /** @type {PointerEvent | null} */
  let pointer = null;
  const hide = () => {
    shown?.life.abort();
    shown = null;
  };
  const look = debounced(
    () => {
      if (shown?.frame.isPointedAt) return;
      const inEditor = pointer?.buttons === 0 && editor.contains(/** @type {Node} */ (pointer.target));
      const target = pointer && inEditor ? targetAt(pointer.clientX, pointer.clientY) : null;
      if (target?.id === shown?.id) return;
      hide();
      if (target) show(target);
    },
    REST_MS,
    signal,
  );
  /** @param {HintTarget} target */
  const show = ({ id, box, hint, apply }) => {
    const life = new AbortController();
    const whileShown = AbortSignal.any([signal, life.signal]);
    listen(window, ["keydown", "pointerdown", "scroll"], onWork, whileShown);
    const frame = new Frame({
      page: "hint.html",
      passing: true,
      signal: whileShown,
      locate: (size) => ({ chip: hintSpot(box, size, viewportSize()), container: null }),
      actions: { hint: () => hint, apply: () => Promise.resolve(apply()).then(hide) },
    });
    shown = { id, life, frame };
  };
  /** @param {PointerEvent} event */
  const onMove = (event) => {
    if (!event.isTrusted) return;
    pointer = event;
    if (shown || editor.contains(/** @type {Node} */ (event.target))) look();
  };
  /** @param {Event} event */
  const onWork = ({ target }) => {
    if (target instanceof Element && target.localName === HOST_TAG) return;
    pointer = null;
    hide();
  };
  listen(window, ["pointermove", "pointerover", "pointerdown"], onMove, signal);
}
