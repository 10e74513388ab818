/** Reading the page around a card: what is visible, what is a control, and when things move. */

/** @import { Box } from "./placement.js" */

/**
 * @typedef {object} Obstacles
 * @property {string} [also] Selects more things to keep clear of.
 * @property {Element} [except] An editor on which the chip may lie.
 */

export const HOST_TAG = "athena-card";

const CONTROLS = [
  "a[href], button, input, select, textarea, [contenteditable=true]",
  "[role=button], [role=link], [role=checkbox], [role=combobox], [role=menuitem], [role=option], [role=tab]",
].join();
// Smaller than any control that a person can hit.
const SAMPLE_STEP = 14;

export function viewportSize() {
  const root = document.compatMode === "BackCompat" ? document.body : document.documentElement;
  return { width: root.clientWidth, height: root.clientHeight };
}

/**
 * The part of an element that no scrolling ancestor or window edge cuts off.
 * @param {Element} element
 * @returns {Box | null}
 */
export function visibleBox(element) {
  const { width, height } = viewportSize();
  const clips = [{ left: 0, top: 0, right: width, bottom: height }, element.getBoundingClientRect()];
  for (let node = element; node.parentElement && node.parentElement !== document.body; node = node.parentElement) {
    if (getComputedStyle(node).position === "fixed") break;
    if (getComputedStyle(node.parentElement).overflowY !== "visible") {
      clips.push(node.parentElement.getBoundingClientRect());
    }
  }
  const box = {
    left: Math.max(...clips.map((clip) => clip.left)),
    top: Math.max(...clips.map((clip) => clip.top)),
    right: Math.min(...clips.map((clip) => clip.right)),
    bottom: Math.min(...clips.map((clip) => clip.bottom)),
  };
  return box.right > box.left && box.bottom > box.top ? box : null;
}

/**
 * @param {number} x
 * @param {number} y
 */
function pageElementAt(x, y) {
  return document.elementsFromPoint(x, y).find((element) => element.localName !== HOST_TAG);
}

/**
 * Whether something else, such as a dialog, lies over the middle of a box that belongs to `owner`.
 * @param {Box} box
 * @param {Element} owner
 */
export function isCovered({ left, top, right, bottom }, owner) {
  const found = pageElementAt((left + right) / 2, (top + bottom) / 2);
  return found !== undefined && !owner.contains(found) && !found.contains(owner);
}

/**
 * @param {Box} box
 * @param {Obstacles} obstacles
 */
function coversControl({ left, top, right, bottom }, { also, except }) {
  const selector = also ? `${CONTROLS}, ${also}` : CONTROLS;
  const steps = Math.ceil((right - left) / SAMPLE_STEP);
  for (let step = 0; step <= steps; step++) {
    for (const y of [top + 1, (top + bottom) / 2, bottom - 1]) {
      const control = pageElementAt(left + 1 + ((right - left - 2) * step) / steps, y)?.closest(selector);
      if (control && !except?.contains(control)) return true;
    }
  }
  return false;
}

/**
 * The first spot that covers no control, or else the first.
 * @param {Box[]} spots
 * @param {Obstacles} obstacles
 */
export function clearSpot(spots, obstacles) {
  return spots.find((spot) => !coversControl(spot, obstacles)) ?? spots[0];
}

/**
 * Calls `onChange` after the events that can rearrange a page. Typing is not one of them.
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watchPage(onChange, signal) {
  for (const type of ["scroll", "resize", "focusin", "click"]) {
    addEventListener(type, onChange, { capture: true, passive: true, signal });
  }
}

/**
 * Calls `onChange` when an element is resized or moved, without polling.
 * @param {Element} element
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watchElement(element, onChange, signal) {
  /** @type {IntersectionObserver | undefined} */
  let moves;
  // An observer whose root is shrunk to the element's own box reports any move out of that box.
  const fence = (threshold = 1) => {
    moves?.disconnect();
    const box = element.getBoundingClientRect();
    if (!box.width || !box.height) return;
    const { width, height } = viewportSize();
    const insets = [box.top, width - box.right, height - box.bottom, box.left];
    const rootMargin = insets.map((inset) => `${-Math.floor(inset)}px`).join(" ");
    let settled = false;
    moves = new IntersectionObserver(
      ([{ intersectionRatio }]) => {
        const now = element.getBoundingClientRect();
        if (settled || now.left !== box.left || now.top !== box.top) {
          onChange();
          fence();
        } else if (threshold === 1 && intersectionRatio < 1) fence(intersectionRatio);
        settled = true;
      },
      { root: document, rootMargin, threshold },
    );
    moves.observe(element);
  };
  const sizes = new ResizeObserver(() => {
    onChange();
    fence();
  });
  sizes.observe(element);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    moves?.disconnect();
  });
}
