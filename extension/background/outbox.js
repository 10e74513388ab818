/** Holds what pages queue until the service confirms it, within a bound. */

import { AthenaError } from "../shared/messages.js";
import * as store from "./outbox-store.js";
import { knownKey, seal } from "./seal.js";
import { serial } from "./serial.js";

/** @import { ServiceKey } from "./seal.js" */

/** @typedef {{op: string, params: Record<string, any>}} Request */

const MAX_ENTRIES = 5000;
const MAX_BYTES = 200 * 1024 * 1024;
// A request of this size still fits the host's 8 MiB once sealed.
const MAX_REQUEST_BYTES = 5.9 * 1024 * 1024;
const WARN_AT = 0.8;

const inOrder = serial();
/** @type {Promise<Map<number, number>> | undefined} */
let loadedSizes;

function entrySizes() {
  loadedSizes ??= store.sizes();
  return loadedSizes;
}

/**
 * Before the first contact there is no key to seal with, so requests wait in memory.
 * @returns {Promise<Request[]>}
 */
async function unsealed() {
  return /** @type {Request[]} */ ((await chrome.storage.session.get("unsealed")).unsealed ?? []);
}

/** How many requests wait, and whether the bound is near. */
export async function usage() {
  const sizes = await entrySizes();
  const waiting = sizes.size + (await unsealed()).length;
  const share = Math.max(
    waiting / MAX_ENTRIES,
    [...sizes.values()].reduce((sum, size) => sum + size, 0) / MAX_BYTES,
    (await chrome.storage.session.getBytesInUse("unsealed")) / chrome.storage.session.QUOTA_BYTES,
  );
  return { waiting, nearlyFull: share >= WARN_AT, full: share >= 1 };
}

/**
 * Stores a request. A full outbox refuses new ones and keeps what it has.
 * @param {Request} request
 * @returns {Promise<number | null>} The entry's id, or null if it waits unsealed.
 */
export function add(request) {
  return inOrder(async () => {
    if (new Blob([JSON.stringify(request)]).size > MAX_REQUEST_BYTES) {
      throw new AthenaError("too_large", "The draft is too large to keep.");
    }
    if ((await usage()).full) throw new AthenaError("unavailable", "The outbox is full.");
    const key = await knownKey();
    if (key) {
      await sealWaiting(key);
      return putSealed(request, key);
    }
    const others = (await unsealed()).filter((other) => !slotOf(other) || slotOf(other) !== slotOf(request));
    await chrome.storage.session.set({ unsealed: [...others, request] });
    return null;
  });
}

/**
 * Seals and stores whatever was waiting for a key.
 * @param {ServiceKey} key
 */
export function adoptKey(key) {
  return inOrder(() => sealWaiting(key));
}

/** @param {number} id */
export function remove(id) {
  return inOrder(async () => {
    await store.remove(id);
    (await entrySizes()).delete(id);
  });
}

/** @param {ServiceKey} key */
async function sealWaiting(key) {
  const requests = await unsealed();
  for (const request of requests) await putSealed(request, key);
  if (requests.length > 0) await chrome.storage.session.remove("unsealed");
}

/**
 * @param {Request} request
 * @param {ServiceKey} key
 */
async function putSealed(request, key) {
  const envelope = await seal(request, key);
  const sizes = await entrySizes();
  const { id, replacedId } = await store.put({ ...envelope, slot: slotOf(request) });
  if (replacedId !== undefined) sizes.delete(replacedId);
  sizes.set(id, envelope.sealed.length);
  return id;
}

/**
 * Only the last word on a draft's baseline is worth delivering.
 * @param {Request} request
 * @returns {string | undefined}
 */
function slotOf({ op, params }) {
  return op.startsWith("baseline.") ? params.draftKey : undefined;
}
