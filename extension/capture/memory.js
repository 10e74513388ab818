/**
 * Remembers an unfinished draft, so that reopening it does not turn the person's typing into the
 * baseline. The service keeps it across reloads and windows. Typed text is kept as lengths only.
 */

import { contain } from "./guard.js";
import { currentText, editedTo, isMachineWritten, joined } from "./ledger.js";
import { hashOf, linksIn, shareIn, withoutSpace } from "./text.js";

/** @import { Account } from "../shared/link.js" */
/** @import { Ledger, Origin } from "./ledger.js" */

/**
 * What a draft has been through, besides its text.
 * @typedef {object} History
 * @property {string} draftKey Ours, because the site's id may be missing, shared or replaced.
 * @property {Record<string, string>} fields As they arrived.
 * @property {Source | null} source
 * @property {string[]} appliedFixIds
 * @property {boolean} cardOpened
 * @property {boolean} skipped
 *
 * @typedef {{agent: string, template?: string}} Source
 *
 * @typedef {object} Saved
 * @property {History} history
 * @property {{origin: Origin, length: number, text?: string}[]} pieces
 * @property {number} hash Of the text.
 * @property {number[]} sketch Recognises the text after further edits.
 * @property {number} audience A hash of the recipients.
 * @property {boolean} sent
 *
 * @typedef {{id: string, text: string, audience: string}} Opening
 */

const SKETCH_SIZE = 24;
const SHINGLE = 5;
const SAME_DRAFT_SHARE = 0.5;
const UNDO_SEND_MS = 40_000;
const KEPT_IN_TAB = 30;

/** Also serves before "Turn on", when nothing may be stored. */
const inTab = /** @type {Map<string, {id: string, saved: Saved, at: number}>} */ (new Map());
let undoPressedAt = -Infinity;

/** The draft that opens next may be one that was just sent, under a new id. */
export function expectUndoneSend() {
  undoPressedAt = performance.now();
}

/**
 * @param {Ledger} ledger
 * @param {History} history
 * @param {{audience: string, sent: boolean}} state
 * @returns {Saved}
 */
export function pack(ledger, history, { audience, sent }) {
  const text = currentText(ledger);
  const pieces = ledger.map((piece) =>
    isMachineWritten(piece)
      ? { ...piece, length: piece.text.length }
      : { origin: piece.origin, length: piece.text.length },
  );
  const sketch = [...new Set(shinglesOf(text))].sort((a, b) => a - b).slice(0, SKETCH_SIZE);
  return { history, pieces, hash: hashOf(text), sketch, audience: hashOf(audience), sent };
}

/**
 * The ledger of a reopened draft.
 * @param {Saved} saved
 * @param {string} text
 * @returns {Ledger}
 */
export function unpack(saved, text) {
  if (saved.hash !== hashOf(text)) {
    const baseline = saved.pieces.map((piece) => piece.text ?? "").join("");
    return editedTo(joined([{ origin: "arrived", text: baseline }]), text);
  }
  let at = 0;
  return saved.pieces.map(({ origin, length, text: kept }) => {
    if (origin !== "deleted") at += length;
    return { origin, text: kept ?? text.slice(at - length, at) };
  });
}

/**
 * @param {Account | null} account
 * @param {string} id
 * @param {Saved} saved
 */
export async function remember(account, id, saved) {
  inTab.delete(saved.history.draftKey);
  inTab.set(saved.history.draftKey, { id, saved, at: performance.now() });
  for (const key of [...inTab.keys()].slice(0, -KEPT_IN_TAB)) inTab.delete(key);
  if (!account?.state.active) return;
  const baseline = saved.sent || saved.history.skipped ? withoutText(saved) : saved;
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
 * @param {(draftKey: string) => boolean} isOpen Whether a draft is being edited in this frame.
 * @returns {Promise<Saved | null>}
 */
export async function recall(opened, opening, isOpen) {
  const local = [...inTab.values()].findLast(
    (entry) => !isOpen(entry.saved.history.draftKey) && continuesInTab(entry, opening),
  );
  if (local?.saved.hash === hashOf(opening.text) || local?.saved.sent) return local.saved;
  const stored = await storedFor(opened, opening.id).catch(contain);
  const usable = stored && !isOpen(stored.history.draftKey) && continues(stored, opening);
  return usable ? stored : (local?.saved ?? null);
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

/**
 * @param {{id: string, saved: Saved, at: number}} entry
 * @param {Opening} opening
 */
function continuesInTab({ id, saved, at }, opening) {
  const now = performance.now();
  const undone = saved.sent && undoPressedAt > at && now - at < UNDO_SEND_MS;
  // A sales extension may have added to the mail as it was sent.
  if (undone) return resembles(saved, opening);
  if (id === opening.id) return continues(saved, opening);
  // Only this draft can hold exactly these typed words, whatever its id is now.
  const typedIn = saved.pieces.some((piece) => piece.origin !== "arrived");
  if (!typedIn || saved.hash !== hashOf(opening.text)) return false;
  return !saved.sent || (now - at < UNDO_SEND_MS && saved.audience === hashOf(opening.audience));
}

/**
 * Whether a draft with the same id is the same draft.
 * @param {Saved} saved
 * @param {Opening} opening
 */
function continues(saved, opening) {
  const sameText = saved.hash === hashOf(opening.text);
  if (saved.sent) return sameText && saved.audience === hashOf(opening.audience);
  return sameText || resembles(saved, opening);
}

/**
 * @param {Saved} saved
 * @param {Opening} opening
 */
function resembles(saved, { text, audience }) {
  const sameAudience = [hashOf(audience), hashOf("")].includes(saved.audience);
  return sameAudience && shareIn(saved.sketch, shinglesOf(text)) >= SAME_DRAFT_SHARE;
}

/**
 * Short hashes, each shared by countless strings, so that a sketch gives no text away.
 * @param {string} text
 */
function shinglesOf(text) {
  const solid = withoutSpace(linksIn(text).reduce((rest, link) => rest.replace(link, ""), text));
  const count = Math.max(solid.length - SHINGLE + 1, 0);
  return Array.from({ length: count }, (_, at) => hashOf(solid.slice(at, at + SHINGLE)) >>> 16);
}

/**
 * Enough to recognise the draft, and to know that it is not to be recorded (again).
 * @param {Saved} saved
 * @returns {Saved}
 */
function withoutText(saved) {
  const living = saved.pieces.filter((piece) => piece.origin !== "deleted");
  return {
    ...saved,
    history: { ...saved.history, fields: {}, source: null, skipped: true },
    pieces: [{ origin: "own", length: living.reduce((sum, piece) => sum + piece.length, 0) }],
  };
}
