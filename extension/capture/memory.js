/**
 * Remembers drafts, so that reopening one does not turn the person's typing into the baseline.
 * The service keeps them across reloads and windows.
 */

import { contain } from "./guard.js";
import { continuesAfterUndo, continuesUnderAnotherId, continuesUnderItsId, withoutText } from "./saved-draft.js";
import { hashOf } from "./text.js";

/** @import { Account } from "../shared/link.js" */
/** @import { Opening, Saved } from "./saved-draft.js" */

const KEPT_IN_TAB = 30;

/** By draft key. It also serves before "Turn on", when nothing may be stored. */
const inTab = /** @type {Map<string, {id: string, saved: Saved}>} */ (new Map());
let undoneAt = 0;

/** The draft that opens next may be one that was just sent, under a new id. */
export function expectUndoneSend() {
  undoneAt = Date.now();
}

/**
 * @param {Account | null} account
 * @param {string} id
 * @param {Saved} saved
 */
export async function remember(account, id, saved) {
  inTab.delete(saved.history.draftKey);
  inTab.set(saved.history.draftKey, { id, saved });
  for (const key of [...inTab.keys()].slice(0, -KEPT_IN_TAB)) inTab.delete(key);
  if (!account?.state.active) return;
  const baseline = saved.sentAt || saved.history.skipped ? withoutText(saved) : saved;
  await account.queue("baseline.put", { draftKey: id, baseline });
}

/**
 * @param {Account | null} account
 * @param {string} id
 * @param {string} draftKey
 */
export async function forget(account, id, draftKey) {
  inTab.delete(draftKey);
  if (account?.state.active) await account.queue("baseline.drop", { draftKey: id });
}

/**
 * The saved state of the draft that has just opened, if it is one that was seen before.
 * @param {Promise<Account>} opened
 * @param {Opening} opening
 * @param {string[]} openKeys The drafts that are open in this frame, which it cannot be.
 * @returns {Promise<Saved | null>}
 */
export async function recall(opened, opening, openKeys) {
  const isClosed = (/** @type {Saved} */ saved) => !openKeys.includes(saved.history.draftKey);
  const local = [...inTab.values()].findLast((entry) => isClosed(entry.saved) && continues(entry, opening))?.saved;
  if (local?.sentAt) undoneAt = 0;
  if (local && (local.sentAt || local.hash === hashOf(opening.text))) return local;
  const stored = await storedFor(opened, opening.id).catch(contain);
  return stored && isClosed(stored) && continuesUnderItsId(stored, opening) ? stored : (local ?? null);
}

/**
 * @param {{id: string, saved: Saved}} entry
 * @param {Opening} opening
 */
function continues({ id, saved }, opening) {
  const continuesAsNamed = id === opening.id ? continuesUnderItsId : continuesUnderAnotherId;
  return continuesAsNamed(saved, opening) || continuesAfterUndo(saved, opening, undoneAt);
}

/**
 * @param {Promise<Account>} opened
 * @param {string} id
 * @returns {Promise<Saved | null>}
 */
async function storedFor(opened, id) {
  const account = await opened;
  if (!account.state.active) return null;
  return (await account.call("baseline.get", { draftKey: id })).baseline;
}
