/** Follows each fix from one answer of the service to the next, while typing moves it. Every function is pure. */

import { changeBetween, styleOf } from "./text.js";

/** @import { Artifact, BriefFix as Fix } from "../shared/operations.js" */
/** @import { Offer } from "../shared/types.js" */

const CONTEXT = 80;

/**
 * A fix that was offered before keeps its key, and stays in or out as the person chose.
 * A new one that may change the meaning starts left out.
 * @param {{draft: Artifact | null, fixes: Fix[]}} now
 * @param {{draft: Artifact | null, fixes: Offer[]}} earlier
 * @returns {Offer[]}
 */
export function offersOf(now, earlier) {
  const [olds, news] = [placesOf(earlier), placesOf(now)];
  const pairs = news.flatMap((place, to) =>
    olds.flatMap((old, from) => (old.gist === place.gist ? [{ from, to, likeness: likeness(old, place) }] : [])),
  );
  /** @type {Map<number, Offer>} */
  const continued = new Map();
  const taken = new Set();
  for (const { from, to } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (taken.has(from) || continued.has(to)) continue;
    taken.add(from);
    continued.set(to, earlier.fixes[from]);
  }
  return now.fixes.map((fix, index) => {
    const { key = crypto.randomUUID(), leftOut = fix.sensitive } = continued.get(index) ?? {};
    return { ...fix, key, leftOut };
  });
}

/**
 * Whether a fix changes words that a sensitive cut would take out.
 * @param {Fix} fix
 * @param {Fix} cut
 */
export function isInside(fix, cut) {
  const isHeld = cut.start <= fix.start && fix.start < fix.end && fix.end <= cut.end;
  return isHeld && cut.sensitive && !fix.sensitive && fix.field === "content" && cut.field === "content";
}

/**
 * Those that can be made together.
 * @param {Offer[]} fixes
 */
export function outermost(fixes) {
  return fixes.filter((fix) => !fixes.some((cut) => isInside(fix, cut)));
}

/**
 * Without those inside a cut that the person has taken.
 * @param {Offer[]} fixes
 */
export function uncovered(fixes) {
  return fixes.filter((fix) => !fixes.some((cut) => !cut.leftOut && isInside(fix, cut)));
}

/**
 * What each fix does, and the text on both sides of it.
 * @param {{draft: Artifact | null, fixes: Fix[]}} advice
 */
function placesOf({ draft, fixes }) {
  const body = [...(draft?.content ?? "")];
  return fixes.map((fix) => {
    const { hypothesisId, field, start, end, text, sensitive } = fix;
    const points = field === "content" || styleOf(fix) ? body : [...(draft?.fields?.[field] ?? "")];
    return {
      gist: JSON.stringify([hypothesisId, field, points.slice(start, end).join(""), text, sensitive]),
      backwards: points
        .slice(Math.max(start - CONTEXT, 0), start)
        .reverse()
        .join(""),
      onwards: points.slice(end, end + CONTEXT).join(""),
    };
  });
}

/**
 * How far the text around two places agrees.
 * @param {{backwards: string, onwards: string}} one
 * @param {{backwards: string, onwards: string}} other
 */
function likeness(one, other) {
  return changeBetween(one.backwards, other.backwards).start + changeBetween(one.onwards, other.onwards).start;
}
