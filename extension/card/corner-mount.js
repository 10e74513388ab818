/** Shows the tab's question in a corner, and tells the worker whether it was seen or ignored. */

import { alive, notify } from "../shared/link.js";
import { onWorkerMessage } from "../shared/messages.js";
import { Frame } from "./frame.js";
import { cornerSpots } from "./placement.js";
import { clearSpot, viewportSize } from "./surroundings.js";

/** @import { Box } from "./placement.js" */

const SEEN_AFTER_MS = 5000;
const IGNORED_AFTER_MS = 90_000;

/** Call it once in each frame. Only the top frame has a corner. */
export function startCorner() {
  if (window !== top) return;
  /** @type {string | null} */
  let shownId = null;
  let life = new AbortController();
  const refresh = async () => {
    const probeId = await notify("question.waiting");
    if (probeId === shownId) return;
    shownId = probeId;
    life.abort();
    life = new AbortController();
    if (probeId) showCorner(AbortSignal.any([life.signal, alive]));
  };
  onWorkerMessage("question.changed", refresh, { signal: alive });
  onWorkerMessage("preferences.changed", refresh, { signal: alive });
  refresh();
}

/** @param {AbortSignal} signal */
function showCorner(signal) {
  /** @type {Element | null} */
  let focusedBefore = null;
  /** @type {Box[]} */
  let spots = [];
  let chosen = 0;
  const frame = new Frame({
    page: "corner.html",
    signal,
    actions: {
      ready: () => watchAttention(frame, signal),
      leave: () => focusedBefore instanceof HTMLElement && focusedBefore.focus(),
    },
    locate(chip) {
      spots = cornerSpots(chip, viewportSize());
      if (!frame.isOpen) chosen = spots.indexOf(clearSpot(spots, { also: "[role=dialog], [role=alert]" }));
      return { chip: spots[chosen], container: null };
    },
  });
  const enter = () => {
    focusedBefore = document.activeElement;
    frame.enter();
  };
  onWorkerMessage("command", ({ command }) => command === "open-question" && enter(), { signal });
}

/**
 * A question is seen once it has been visible for five seconds without typing, and ignored if it
 * is then left closed for a minute and a half.
 * @param {Frame} frame
 * @param {AbortSignal} signal
 */
function watchAttention(frame, signal) {
  let seen = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const restart = () => {
    clearTimeout(timer);
    if (!document.hidden && !signal.aborted) timer = setTimeout(elapse, seen ? IGNORED_AFTER_MS : SEEN_AFTER_MS);
  };
  const elapse = () => {
    if (!seen) notify("question.seen");
    else if (!frame.isOpen) notify("question.ignored");
    seen = true;
    restart();
  };
  const onTyping = () => seen || restart();
  const listenInFocusedFrame = () => {
    const focused = document.activeElement;
    const inner = focused instanceof HTMLIFrameElement ? focused.contentDocument : null;
    inner?.addEventListener("keydown", onTyping, { capture: true, signal });
  };
  addEventListener("keydown", onTyping, { capture: true, signal });
  addEventListener("blur", listenInFocusedFrame, { signal });
  document.addEventListener("visibilitychange", restart, { signal });
  signal.addEventListener("abort", restart);
  listenInFocusedFrame();
  restart();
}
