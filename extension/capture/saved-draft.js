/**
 * The saved form of a draft, and how to tell that a draft which opens is that one.
 * Typed text is saved as lengths and short hashes only. Every function is pure.
 */

import { baselineOf, currentText, editedTo, isMachineWritten, joined } from "./ledger.js";
import { hashOf, shareIn, withoutSpace } from "./text.js";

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
 * @property {Record<"all" | "added" | "lost", number[]>} sketch Of the text, and of the person's changes.
 * @property {number} audience A hash of who it is for.
 * @property {number | null} sentAt
 * @property {string[]} [addresses] Kept with any text, so that exclusions and Forget can find it.
 *
 * @typedef {{id: string, text: string, audience: string}} Opening
 */

const SKETCH_SIZE = 24;
const SHINGLE = 5;
const SAME_DRAFT_SHARE = 0.6;
/** Gmail's longest undo window, and a little more. */
const UNDO_SEND_MS = 40_000;

/** @returns {History} */
export function newHistory() {
  const draftKey = crypto.randomUUID();
  return { draftKey, fields: {}, source: null, appliedFixIds: [], cardOpened: false, skipped: false };
}

/**
 * @param {Ledger} ledger
 * @param {History} history
 * @param {{audience: string, sentAt?: number}} state
 * @returns {Saved}
 */
export function pack(ledger, history, { audience, sentAt }) {
  const text = currentText(ledger);
  const pieces = ledger.map((piece) =>
    isMachineWritten(piece)
      ? { ...piece, length: piece.text.length }
      : { origin: piece.origin, length: piece.text.length },
  );
  const [now, before] = [shinglesOf(text), shinglesOf(baselineOf(ledger))];
  const sketch = { all: sample(now, new Set()), added: sample(now, before), lost: sample(before, now) };
  return { history, pieces, hash: hashOf(text), sketch, audience: hashOf(audience), sentAt: sentAt ?? null };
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
 * Enough to recognise a draft that was sent or skipped. An edited one has then lost its baseline,
 * so it is not recorded (again).
 * @param {Saved} saved
 * @returns {Saved}
 */
export function withoutText(saved) {
  const living = saved.pieces.filter((piece) => piece.origin !== "deleted");
  const skipped = saved.history.skipped || isEdited(saved);
  return {
    ...saved,
    addresses: undefined,
    history: { ...saved.history, fields: {}, source: null, skipped },
    pieces: living.map(({ origin, length }) => ({ origin: skipped ? "own" : origin, length })),
  };
}

/**
 * Whether a draft with the same id is the same draft. Ids are not always unique, and two machine
 * drafts can be much alike, so a changed text must still show the person's edits.
 * @param {Saved} saved
 * @param {Opening} opening
 */
export function continuesUnderItsId(saved, opening) {
  const sameText = saved.hash === hashOf(opening.text);
  if (saved.sentAt) return sameText && hasAudience(saved, opening) && (isEdited(saved) || isUndoable(saved));
  if (sameText) return isEdited(saved) || hasAudience(saved, opening);
  const shingles = [...shinglesOf(opening.text)];
  const { added, lost } = saved.sketch;
  const agreeing = shareIn(added, shingles) * added.length + (1 - shareIn(lost, shingles)) * lost.length;
  return agreeing > SAME_DRAFT_SHARE * (added.length + lost.length) && resembles(saved, opening);
}

/**
 * Only one draft holds exactly the words that the person left in it, whatever its id is now.
 * @param {Saved} saved
 * @param {Opening} opening
 */
export function continuesUnderAnotherId(saved, opening) {
  if (!isEdited(saved) || saved.hash !== hashOf(opening.text)) return false;
  return !saved.sentAt || (isUndoable(saved) && hasAudience(saved, opening));
}

/**
 * After Undo the text need only be alike: a sales extension may have added to it as it was sent.
 * @param {Saved} saved
 * @param {Opening} opening
 * @param {number} undoneAt
 */
export function continuesAfterUndo(saved, opening, undoneAt) {
  return isUndoable(saved) && undoneAt >= Number(saved.sentAt) && resembles(saved, opening);
}

/** @param {Saved} saved */
function isEdited({ pieces }) {
  return pieces.some((piece) => piece.origin !== "arrived");
}

/** @param {Saved} saved */
function isUndoable({ sentAt }) {
  return sentAt !== null && Date.now() - sentAt < UNDO_SEND_MS;
}

/**
 * @param {Saved} saved
 * @param {Opening} opening
 */
function hasAudience(saved, { audience }) {
  return saved.audience === hashOf(audience) || saved.audience === hashOf("");
}

/**
 * @param {Saved} saved
 * @param {Opening} opening
 */
function resembles(saved, opening) {
  return hasAudience(saved, opening) && shareIn(saved.sketch.all, [...shinglesOf(opening.text)]) >= SAME_DRAFT_SHARE;
}

/**
 * 16-bit hashes, each shared by very many strings.
 * @param {string} text
 */
function shinglesOf(text) {
  const solid = withoutSpace(text);
  const shingles = /** @type {Set<number>} */ (new Set());
  for (let at = 0; at + SHINGLE <= solid.length; at++) shingles.add(hashOf(solid.slice(at, at + SHINGLE)) >>> 16);
  return shingles;
}

/**
 * @param {Set<number>} shingles
 * @param {Set<number>} except
 */
function sample(shingles, except) {
  const sorted = Uint16Array.from(shingles).sort();
  return [...sorted.filter((shingle) => !except.has(shingle)).slice(0, SKETCH_SIZE)];
}
