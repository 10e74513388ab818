/** One rule of a brief: its sentence, its changes to this draft, and why it is here. */

import { button, h } from "../shared/dom.js";
import { plural, t } from "../shared/i18n.js";
import { cautionOf, drawPreview, previewOf } from "../shared/preview.js";
import { singleButton } from "./shell.js";

/** @import { Preview } from "../shared/preview.js" */
/** @import { BriefRule } from "../shared/operations.js" */
/** @import { CardState } from "./mount.js" */

/**
 * All that a row shows. It holds no offsets, so typing elsewhere in the draft does not redraw it.
 * @typedef {object} Row
 * @property {string | null} hypothesisId Null for a built-in check.
 * @property {string} sentence
 * @property {number} [number] What its changes are marked with in the tracked draft.
 * @property {Pick<BriefRule, "appliesBecause" | "boundaries" | "supportCount" | "onlyWritten" | "ref"> | null} basis
 * @property {(Preview & {key: string, caution: string})[]} fixes
 * @property {boolean} [applied] Its fixes are made, and stay on show.
 * @property {(Preview & {message: string})[]} flags
 *
 * @typedef {object} RuleActions
 * @property {(key: string) => unknown} apply
 * @property {(hypothesisId: string, action: "not_here" | "stop") => unknown} feedback
 * @property {(ref: string) => unknown} evidence
 */

let rowsDrawn = 0;

/**
 * @param {CardState} state
 * @returns {Row[]} Those with a fix come first, in the order of the draft, and then those with a flag.
 */
export function rowsOf({ kind, brief, draft, fixes, flags, labels = {} }) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const { hypothesisId, rule, appliesBecause, boundaries, supportCount, onlyWritten, ref } of brief?.rules ?? []) {
    const basis = { appliesBecause, boundaries, supportCount, onlyWritten, ref };
    rows.set(hypothesisId, { hypothesisId, sentence: withLabels(rule, labels), basis, fixes: [], flags: [] });
  }
  /** @type {(hypothesisId: string | null, sentence: string) => Row} */
  const rowFor = (hypothesisId, sentence) => {
    const row = rows.get(hypothesisId ?? sentence) ?? { hypothesisId, sentence, basis: null, fixes: [], flags: [] };
    rows.set(hypothesisId ?? sentence, row);
    return row;
  };
  /** @type {Set<Row>} */
  const fixing = new Set();
  const inBody = (/** @type {{field: string}} */ { field }) => Number(!draft?.fields || !(field in draft.fields));
  for (const fix of fixes.toSorted((a, b) => inBody(a) - inBody(b) || a.start - b.start)) {
    const row = rowFor(fix.hypothesisId, t(fix.hypothesisId ? "otherRule" : "noRule"));
    row.fixes.push({ ...previewOf(draft, fix, labels), key: fix.key, caution: cautionOf(fix) });
    fixing.add(row);
    if (kind === "draft") row.number ??= fixing.size;
  }
  for (const flag of flags)
    rowFor(flag.hypothesisId, flag.message).flags.push({ ...previewOf(draft, flag, labels), message: flag.message });
  return [...new Set([...fixing, ...[...rows.values()].filter(asksForChange), ...rows.values()])];
}

/**
 * The rows in the order in which they stand, with those that were applied still in their place.
 * @param {Row[]} rows
 * @param {Row[]} shown
 * @param {Set<string>} appliedKeys
 */
export function heldInPlace(rows, shown, appliedKeys) {
  const idOf = (/** @type {Row} */ row) => row.hypothesisId ?? row.sentence;
  const fresh = new Map(rows.map((row) => [idOf(row), row]));
  const held = shown.flatMap((old) => {
    const row = fresh.get(idOf(old));
    fresh.delete(idOf(old));
    const isApplied = !row?.fixes.length && old.fixes.some(({ key }) => appliedKeys.has(key));
    return isApplied ? { ...old, applied: true } : (row ?? []);
  });
  return [...held, ...fresh.values()];
}

/**
 * The service guesses the label of a portal's own property from its name. The page knows it.
 * @param {string} sentence
 * @param {Record<string, string>} labels
 */
function withLabels(sentence, labels) {
  const shown = new Map(
    Object.keys(labels).map((name) => [name.replace(/^hs_/, "").replace(/[\W_]/g, " "), labels[name]]),
  );
  const guesses = [...shown.keys()].sort((a, b) => b.length - a.length).map((guess) => `|\\b${guess}\\b`);
  // A word that follows a capitalised one within the sentence is part of a standard label, as in "Deal name".
  const named = new RegExp(`“[^”]*”| \\p{Lu}\\p{Ll}+ (?:name|type|stage|date|title|status)${guesses.join("")}`, "gu");
  return sentence.replace(named, (found) => shown.get(found) ?? found);
}

/** @param {Row} row */
function asksForChange({ fixes, flags }) {
  return fixes.length + flags.length > 0;
}

/**
 * @param {Row} row
 * @param {RuleActions} actions
 */
export function drawRow(row, actions) {
  const { hypothesisId, sentence, number, basis, fixes, flags } = row;
  const id = `rule-${rowsDrawn++}`;
  const described = { "aria-describedby": id };
  return h(
    "li",
    { class: asksForChange(row) ? "rule stack" : "rule stack settled", tabindex: -1, "data-number": number },
    h(
      "h3",
      { id, dir: "auto" },
      number !== undefined && h("span", { class: "number", "aria-hidden": "true" }, String(number)),
      sentence,
    ),
    fixes.flatMap((fix) => [
      h(
        "div",
        { class: "change" },
        drawPreview(fix),
        row.applied
          ? button(t("fixMade"), () => {}, { disabled: true })
          : singleButton(t("apply"), () => actions.apply(fix.key), described),
      ),
      fix.caution && h("p", { class: "caution" }, fix.caution),
    ]),
    flags.filter((flag) => flag.old).map((flag) => h("div", { class: "change" }, drawPreview(flag))),
    basis && h("p", { class: "muted", dir: "auto" }, reasonsOf(row, basis).join(" ")),
    basis && hypothesisId && drawRuleButtons(hypothesisId, basis, actions, described),
  );
}

/**
 * What a flag found, why the rule applies, and those of its limits that this has not already said.
 * @param {Row} row
 * @param {NonNullable<Row["basis"]>} basis
 */
function reasonsOf({ sentence, flags }, { appliesBecause, boundaries }) {
  const findings = new Set(flags.map((flag) => flag.message.replace(sentence, "").trim()).filter(Boolean));
  const limits = boundaries.filter((limit) => !appliesBecause.includes(limit));
  return [...findings, appliesBecause, ...(limits.length > 0 ? [t("limits", limits.join("; "))] : [])];
}

/**
 * @param {string} hypothesisId
 * @param {NonNullable<Row["basis"]>} basis
 * @param {RuleActions} actions
 * @param {Record<string, string>} described
 */
function drawRuleButtons(hypothesisId, { supportCount, onlyWritten, ref }, actions, described) {
  const quiet = { class: "quiet", ...described };
  const backing = onlyWritten ? t("writtenByYou") : plural("seen", supportCount ?? 0);
  return h(
    "div",
    { class: "row" },
    button(backing, () => actions.evidence(ref), { ...quiet, title: t("showEvidence") }),
    singleButton(t("notHere"), () => actions.feedback(hypothesisId, "not_here"), quiet),
    singleButton(t("stopSuggesting"), () => actions.feedback(hypothesisId, "stop"), quiet),
  );
}
