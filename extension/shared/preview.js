/** A fix or a flag as the person reads it: the change, within a few words of its sentence. */

import { styleOf } from "../capture/text.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";

/** @import { Artifact, BriefFix as Fix, BriefFlag as Flag } from "./operations.js" */

/**
 * @typedef {object} Preview
 * @property {string | null} field Null for the body.
 * @property {string} lead
 * @property {string} old
 * @property {string | null} replacement Null for a flag.
 * @property {string} trail
 */

const CONTEXT = 18;
const LONGEST = 140;
const AMOUNT_FIELD = /amount|price|revenue|cost|budget|(?:^|_)(?:[ma]rr|[at]cv|fees?|value)(?:_|$)/i;
const SENTENCE_BREAK = /\n|(?<=[.!?]) |(?<=。)/;

/**
 * @param {Artifact | null} draft
 * @param {Fix | Flag} change
 * @param {Record<string, string>} [labels]
 * @returns {Preview}
 */
export function previewOf(draft, change, labels = {}) {
  const style = styleOf(change);
  const inBody = change.field === "content" || Boolean(style);
  const points = [...((inBody ? draft?.content : draft?.fields?.[change.field]) ?? "")];
  const old = points.slice(change.start, change.end).join("");
  if (style)
    return { field: null, lead: "", old: `[${t(`style_${style}`)}]`, replacement: "", trail: ` ${shortened(old)}` };
  const field = inBody ? null : (labels[change.field] ?? change.field);
  const replacement = "text" in change ? change.text : null;
  if (!inBody && AMOUNT_FIELD.test(change.field)) {
    const fixed = points.toSpliced(change.start, change.end - change.start, replacement ?? old);
    const [was, now] = [points, fixed].map((value) => grouped(value.join("")));
    if (was && now) return { field, lead: "", old: was, replacement: replacement === null ? null : now, trail: "" };
  }
  const changed = old + (replacement ?? "");
  const before = points.slice(Math.max(0, change.start - CONTEXT - 1), change.start).join("");
  const after = points.slice(change.end, change.end + CONTEXT + 1).join("");
  return {
    field,
    lead: changed.startsWith("\n") ? "" : leadOf(before.split(SENTENCE_BREAK).at(-1) ?? ""),
    old: shortened(old),
    replacement: replacement && shortened(replacement),
    trail: /(\n|[.!?。] ?)$/.test(changed) ? "" : trailOf(after.split(SENTENCE_BREAK)[0]),
  };
}

/** @param {Preview} preview */
export function drawPreview({ field, lead, old, replacement, trail }) {
  const removed = replacement === null ? h("mark", {}, old) : h("del", { title: t("previewBefore") }, old);
  return h(
    "p",
    { dir: "auto" },
    field && h("span", { class: "muted" }, t("previewField", field)),
    lead,
    old ? removed : null,
    replacement ? h("ins", { title: t("previewAfter") }, replacement) : null,
    trail,
  );
}

/** @param {string} value A sum as its box holds it. Anything else gives null. */
function grouped(value) {
  const [, whole, fraction = ""] = value.match(/^([1-9]\d{0,14}|0)(?:\.(\d{1,6}))?$/) ?? [];
  return whole ? Number(value).toLocaleString(undefined, { minimumFractionDigits: fraction.length }) : null;
}

/** @param {string} text */
function leadOf(text) {
  return [...text].length > CONTEXT ? `…${text.replace(/^\S*\s(?=\S)/, "")}` : text;
}

/** @param {string} text */
function trailOf(text) {
  return [...text].length > CONTEXT ? `${text.replace(/(?<=\S)\s\S*$/, "")}…` : text;
}

/** @param {string} text */
function shortened(text) {
  const inner = text.trim() ? text.replace(/^\n+|\n+$/g, "") : text;
  const points = [...inner.replace(/\n+/g, " ↵ ")];
  if (points.length <= LONGEST) return points.join("");
  return `${points.slice(0, LONGEST - 40).join("")} … ${points.slice(-35).join("")}`;
}

/**
 * What to know before applying a fix. A service that has yet to be upgraded gives no reason.
 * @param {Pick<Fix, "sensitive" | "caution">} fix
 */
export function cautionOf({ sensitive, caution }) {
  return sensitive ? caution || t("sensitiveFix") : "";
}
