/** Watches how HubSpot's own saves end. It only observes: no request is made, held or changed. */

import { sleep } from "../shared/activity.js";
import { mentions, summarise } from "../sites/hubspot/request-summary.js";
import { siteOf } from "../sites/index.js";
import { readPreferences } from "./preferences.js";
import { serial } from "./serial.js";
import { tellTab } from "./tabs.js";

/** @import { Event } from "../shared/operations.js" */
/** @import { RequestSummary } from "../sites/hubspot/request-summary.js" */

/** @type {chrome.webRequest.RequestFilter} */
const FILTER = { urls: ["https://*.hubspot.com/*"], types: ["xmlhttprequest"] };
const WRITING = ["POST", "PUT", "PATCH"];
const LONGEST_BODY = 500_000;
/** A little longer than a press of Save waits for its composer to close. */
const KEPT_MS = 35_000;
const LONGEST_REQUEST_MS = 120_000;
/** A page may close its composer first, and send the request then. */
const GRACE_MS = 400;

/** @type {Map<string, RequestSummary & {tabId: number, accepted: Promise<boolean>, end: (ok: boolean) => void}>} */
const recent = new Map();
const inOrder = serial();

export function watchHubSpotRequests() {
  const { onBeforeRequest, onResponseStarted, onErrorOccurred } = chrome.webRequest;
  onBeforeRequest.addListener((request) => void onWrite(request, () => onStart(request)), FILTER, ["requestBody"]);
  // 207 says that some part failed.
  const isAccepted = (/** @type {number} */ status) => status >= 200 && status < 207;
  // The status decides. A page may close the frame before the reply is read, which Chrome then calls an error.
  onResponseStarted.addListener((reply) => onWrite(reply, () => onEnd(reply, isAccepted(reply.statusCode))), FILTER);
  onErrorOccurred.addListener((request) => onWrite(request, () => onEnd(request, false)), FILTER);
}

/**
 * Whether HubSpot turned down the note, mail or new record that an event reports. That is asked here, because
 * the frame that held it may be gone by the time of the answer.
 * @param {number} tabId
 * @param {Event} event
 */
export async function wasRefused(tabId, { kind, situation, after }) {
  const isNewRecord = situation?.summary?.startsWith("Create ");
  const text = after?.content || (!situation?.domain?.endsWith("_update") && after?.fields?.title);
  if (kind === "manual_note" || !(isNewRecord || text)) return false;
  await sleep(GRACE_MS);
  const carrying = [...recent.values()].filter(
    (request) => request.tabId === tabId && (text ? mentions(request, text) : request.creates),
  );
  return (await carrying.at(-1)?.accepted) === false;
}

/**
 * @param {{method: string, tabId: number, initiator?: string}} request
 * @param {() => unknown} handle
 */
function onWrite({ method, tabId, initiator }, handle) {
  if (WRITING.includes(method) && tabId >= 0 && siteOf(initiator) === "hubspot") inOrder(async () => handle());
}

async function isWatching() {
  const { sites, pausedUntil, accounts } = await readPreferences();
  const isAnyOn = Object.values(accounts).some(({ site, on }) => on && site === "hubspot");
  return sites.hubspot && pausedUntil <= Date.now() && isAnyOn;
}

/** @param {chrome.webRequest.OnBeforeRequestDetails} request */
async function onStart({ requestId, tabId, method, url, requestBody }) {
  if (!(await isWatching())) return;
  const parts = (requestBody?.raw ?? []).flatMap(({ bytes }) =>
    bytes && bytes.byteLength <= LONGEST_BODY ? bytes : [],
  );
  const summary = summarise(method, new URL(url).pathname, await new Blob(parts).text());
  let end = (/** @type {boolean} */ _ok) => {};
  /** @type {Promise<boolean>} */
  const accepted = new Promise((resolve) => {
    end = resolve;
    setTimeout(resolve, LONGEST_REQUEST_MS, false);
  });
  recent.set(requestId, { ...summary, tabId, accepted, end });
  accepted.then(() => setTimeout(() => recent.delete(requestId), KEPT_MS));
  tellTab(tabId, "request.started", { requestId, ...summary });
}

/**
 * @param {{requestId: string, tabId: number}} request
 * @param {boolean} accepted
 */
async function onEnd({ requestId, tabId }, accepted) {
  recent.get(requestId)?.end(accepted);
  // The worker may have been stopped since the request began, and the page still waits.
  if (await isWatching()) tellTab(tabId, "request.ended", { requestId, accepted });
}
