/**
 * Who wrote each part of a draft, kept like tracked changes. Every function is pure.
 *
 * - `arrived`: written by something else. `deleted`: arrived, and since removed by the person.
 * - `own`: typed before anything arrived. `edit`: typed after.
 *
 * @typedef {"arrived" | "deleted" | "own" | "edit"} Origin
 * @typedef {{origin: Origin, text: string}} Piece
 * @typedef {readonly Piece[]} Ledger
 */

import { changeBetween, withoutSpace } from "./text.js";

/** @import { Change } from "./text.js" */

/** Own writing this many times the size of what arrived makes the draft the person's own mail. */
const OWN_MAIL_RATIO = 2;

/**
 * @param {Ledger} ledger
 * @param {Origin[]} origins
 */
export function textFrom(ledger, ...origins) {
  let text = "";
  for (const piece of ledger) if (origins.includes(piece.origin)) text += piece.text;
  return text;
}

/** @param {Ledger} ledger */
export function currentText(ledger) {
  return textFrom(ledger, "arrived", "own", "edit");
}

/** @param {Ledger} ledger */
export function baselineOf(ledger) {
  return textFrom(ledger, "arrived", "deleted").trim();
}

/** @param {Piece} piece */
export function isMachineWritten({ origin }) {
  return origin === "arrived" || origin === "deleted";
}

/**
 * Cuts a ledger around a range of the current text. Deleted pieces at its edges fall inside.
 * @param {Ledger} ledger
 * @param {number} start
 * @param {number} end
 */
export function cut(ledger, start, end) {
  /** @type {Record<"head" | "inside" | "tail", Piece[]>} */
  const parts = { head: [], inside: [], tail: [] };
  let at = 0;
  for (const piece of ledger) {
    const { origin, text } = piece;
    if (origin === "deleted") {
      parts[at < start ? "head" : at <= end ? "inside" : "tail"].push(piece);
      continue;
    }
    const from = Math.max(start - at, 0);
    const to = Math.max(end - at, 0);
    if (from > 0) parts.head.push({ origin, text: text.slice(0, from) });
    if (from < to && from < text.length) parts.inside.push({ origin, text: text.slice(from, to) });
    if (to < text.length) parts.tail.push({ origin, text: text.slice(to) });
    at += text.length;
  }
  return parts;
}

/**
 * Joins pieces into a ledger, merging neighbours so that it stays short.
 * @param {Ledger} pieces
 * @returns {Ledger}
 */
export function joined(pieces) {
  /** @type {Piece[]} */
  const ledger = [];
  for (const { origin, text } of pieces) {
    const last = ledger.at(-1);
    if (last?.origin === origin) last.text += text;
    else if (text) ledger.push({ origin, text });
  }
  return ledger;
}

/**
 * Enters a change that the person made. The baseline stays as it is.
 * @param {Ledger} ledger
 * @param {Change} change
 */
export function withEdit(ledger, { start, removed, inserted }) {
  const { head, inside, tail } = cut(ledger, start, start + removed.length);
  return joined([
    ...head,
    { origin: "deleted", text: textFrom(inside, "arrived", "deleted") },
    { origin: ledger.some(isMachineWritten) ? "edit" : "own", text: inserted },
    ...tail,
  ]);
}

/**
 * Enters whatever leads to `text` as the person's edit.
 * @param {Ledger} ledger
 * @param {string} text
 */
export function editedTo(ledger, text) {
  return withEdit(ledger, changeBetween(currentText(ledger), text));
}

/**
 * What a sent draft shows: the text that arrived, and what became of it.
 * `judged` is `after` without what the person had written beforehand, which corrects nothing.
 * @param {Ledger} ledger
 */
export function evidenceOf(ledger) {
  const before = baselineOf(ledger);
  const ownSize = withoutSpace(textFrom(ledger, "own")).length;
  if (ownSize > OWN_MAIL_RATIO * withoutSpace(before).length) {
    const passage = passageOf(ledger);
    return { before, after: passage, judged: passage };
  }
  return { before, after: currentText(ledger), judged: textFrom(ledger, "arrived", "edit").trim() };
}

/**
 * The present state of the text that arrived, with edits on its first and last lines.
 * @param {Ledger} ledger
 */
function passageOf(ledger) {
  const first = ledger.findIndex(isMachineWritten);
  const last = ledger.findLastIndex(isMachineWritten);
  const editAt = (/** @type {number} */ index) =>
    ledger[index]?.origin === "edit" ? ledger[index].text.split("\n") : [""];
  const middle = textFrom(ledger.slice(first, last + 1), "arrived", "edit");
  return `${editAt(first - 1).at(-1)}${middle}${editAt(last + 1)[0]}`.trim();
}
