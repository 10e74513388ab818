/** Starts capture in a Gmail tab or pop-out window. */

import { Composers } from "../../capture/composers.js";
import { isShown } from "../../capture/dom.js";
import { debounced, listen } from "../../capture/guard.js";
import { pageReport } from "../../capture/page-report.js";
import { startCorner } from "../../card/corner-mount.js";
import { alive, setPageStatus, startLink } from "../../shared/link.js";
import { describeCompose, rootOf } from "./compose.js";
import { Gestures } from "./gestures.js";
import { GMAIL } from "./selectors.js";

/** @import { Untouched } from "../../capture/site.js" */

/** A compose is built in several steps, so it is judged only after this long. */
const BUILD_MS = 1500;

/** @param {Untouched} untouched */
export function start(untouched) {
  startLink({ report: pageReport });
  startCorner();
  /** Elements that show that a compose is there, whether or not it is understood. */
  const signs = /** @type {Set<Element>} */ (new Set());
  const judgeSoon = debounced(() => judge(signs, composers), BUILD_MS, alive);
  const composers = new Composers({
    editors: GMAIL.editor,
    describe: describeCompose,
    landmarks: [GMAIL.compose, GMAIL.subjectBox, GMAIL.refusal, GMAIL.sentToast].join(),
    onLandmark(element) {
      if (element.matches(GMAIL.refusal)) return gestures.onRefusal();
      if (element.matches(GMAIL.sentToast)) return gestures.onSentToast();
      signs.add(element);
      judgeSoon();
    },
  });
  const gestures = new Gestures(composers, alive);
  composers.start(untouched);
  listen(window, ["focusin"], () => signs.size > 0 && judgeSoon(), alive);
}

/**
 * Tells the toolbar icon whether every compose on show has an editor and a Send button we know.
 * @param {Set<Element>} signs
 * @param {Composers} composers
 */
function judge(signs, composers) {
  for (const sign of signs) if (!sign.isConnected) signs.delete(sign);
  const recognised = [...signs].every((sign) => {
    const session = composers.around(sign);
    if (session) return session.composer.root.querySelector(GMAIL.send) !== null;
    const root = rootOf(sign) ?? sign;
    // A minimised compose, or the shell of a closed one, has nothing to capture.
    return !isShown(root) || ![...root.querySelectorAll("[contenteditable=true], textarea")].some(isShown);
  });
  setPageStatus({ recognised });
}
