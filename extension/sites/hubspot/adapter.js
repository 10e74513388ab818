/** Starts capture in a HubSpot page, or in one of its frames. */

import { Composers } from "../../capture/composers.js";
import { debounced, guarded } from "../../capture/guard.js";
import { pageReport } from "../../capture/page-report.js";
import { startCorner } from "../../card/corner-mount.js";
import { alive, setPageStatus, startLink } from "../../shared/link.js";
import { describeComposer } from "./composer.js";
import { ComposerGestures } from "./composer-gestures.js";
import { isBoardOrTable, recordAt } from "./location.js";
import { PropertyGestures } from "./property-gestures.js";
import { HUBSPOT } from "./selectors.js";

/** @import { Untouched } from "../../capture/site.js" */

/** A record's page loads in parts, so it is judged only after this long. */
const LOAD_MS = 3000;
const RECORD_SIGNS = [HUBSPOT.property, HUBSPOT.deferred, HUBSPOT.opener, HUBSPOT.layout].join();

/** @param {Untouched} untouched */
export function start(untouched) {
  const isBreeze = location.href.includes("chatspot") || frameElement?.matches(HUBSPOT.breezeFrame);
  if (isBreeze) return;
  startLink({ report: pageReport });
  startCorner();
  const properties = new PropertyGestures(alive);
  const judgeSoon = debounced(() => judge(composers), LOAD_MS, alive);
  const composers = new Composers({
    editors: HUBSPOT.editor,
    describe: describeComposer,
    landmarks: `${HUBSPOT.property}, ${HUBSPOT.refusal}`,
    onLandmark(element) {
      if (element.matches(HUBSPOT.refusal)) return gestures.onRefusal();
      guarded(() => properties.onControl(element))();
      judgeSoon();
    },
    onAdded: (element) => gestures.onAdded(element),
    onChanged: () => properties.review(),
  });
  const gestures = new ComposerGestures(composers, alive);
  const onNavigation = () => {
    gestures.onNavigation();
    properties.review();
    if (window === top) {
      setPageStatus({ recognised: true, boardEditsMissed: isBoardOrTable(location.pathname) });
    }
    judgeSoon();
  };
  navigation.addEventListener("currententrychange", guarded(onNavigation), { signal: alive });
  composers.start(untouched);
  properties.catchUp(untouched);
  onNavigation();
}

/**
 * Tells the toolbar icon whether a record's page has anything that we know.
 * @param {Composers} composers
 */
function judge(composers) {
  if (window !== top || !recordAt(location.pathname)) return;
  const recognised = composers.sessions.length > 0 || document.querySelector(RECORD_SIGNS) !== null;
  setPageStatus({ recognised });
}
