/** The whole draft as it would be, in tracked changes. It takes any list of fixes, from rules or not. */

import { isInside, outermost } from "../capture/offers.js";
import { styleOf, wordsOf } from "../capture/text.js";
import { button, fill, h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { cautionOf } from "../shared/preview.js";

/** @import { Artifact } from "../shared/operations.js" */
/** @import { CardContent, Offer } from "../shared/types.js" */

/**
 * @typedef {{number: number, sentence: string}} Reason The row that explains a change.
 * @typedef {{key: string, old: string, all?: string, text: string, caution: string, reason?: Reason}} Change
 * @typedef {string | Change | {text: string, message: string}} Part Words that stay, change, or are pointed out.
 *
 * @typedef {object} TrackedActions
 * @property {(key: string, leftOut: boolean) => unknown} choose
 * @property {(number: number) => unknown} explain
 */

const STEPS = /** @type {Record<string, number>} */ ({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 });

/**
 * How many words fewer the body has once the chosen fixes are made.
 * @param {Artifact | null} draft
 * @param {Offer[]} fixes
 */
export function wordsSaved(draft, fixes) {
  const body = draft?.content ?? "";
  const chosen = outermost(fixes.filter((fix) => fix.field === "content" && !fix.leftOut));
  const result = partsOf(body, chosen).map((part) => (typeof part === "string" ? part : part.text));
  return wordsOf(body).length - wordsOf(result.join("")).length;
}

/** @param {TrackedActions} actions */
export function createTracked(actions) {
  const element = h("div", { class: "tracked", role: "group", "aria-label": t("trackedLabel"), onkeydown: step });
  const changes = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".tracked-change")]);
  let drawn = "";

  /** @param {KeyboardEvent} event */
  function step(event) {
    const all = changes();
    const at = all.indexOf(/** @type {HTMLElement} */ (event.target));
    if (at < 0 || !STEPS[event.key]) return;
    event.preventDefault();
    all[at + STEPS[event.key]]?.focus();
  }

  /** @param {[string, Part[]][]} fields */
  function redraw(fields) {
    const focused = changes().find((change) => change === document.activeElement)?.dataset.key;
    fill(
      element,
      fields.map(([name, parts]) => drawField(name, parts, actions)),
    );
    changes()
      .find((change) => change.dataset.key === focused)
      ?.focus();
  }

  return {
    element,
    /**
     * @param {Artifact | null} draft
     * @param {Offer[]} fixes
     * @param {CardContent["flags"]} flags
     * @param {(fix: Offer) => Reason | undefined} reasonOf
     */
    update(draft, fixes, flags, reasonOf) {
      /** @type {[string, Part[]][]} */
      const fields = Object.entries({ ...draft?.fields, content: draft?.content ?? "" }).flatMap(([name, value]) => {
        const own = fixes.filter((fix) => (styleOf(fix) ? "content" : fix.field) === name);
        const flagged = flags.filter((flag) => flag.field === name);
        return own.length > 0 || (name === "content" && value) ? [[name, partsOf(value, own, flagged, reasonOf)]] : [];
      });
      if (JSON.stringify(fields) !== drawn) redraw(fields);
      drawn = JSON.stringify(fields);
      const leftOut = new Set(fixes.filter((fix) => fix.leftOut).map((fix) => fix.key));
      for (const change of changes()) change.ariaChecked = String(!leftOut.has(change.dataset.key ?? ""));
    },
  };
}

/**
 * A text cut at its fixes. Formatting that goes is named where it starts.
 * @param {string} value
 * @param {Offer[]} fixes
 * @param {CardContent["flags"]} [flags]
 * @param {(fix: Offer) => Reason | undefined} [reasonOf]
 * @returns {Part[]}
 */
function partsOf(value, fixes, flags = [], reasonOf = undefined) {
  const points = [...value];
  const endOf = (/** @type {Offer} */ fix) => (styleOf(fix) ? fix.start : fix.end);
  /** @type {Part[]} */
  const parts = [];
  let at = 0;
  /** @type {(fix: Offer) => Change} */
  const changeOf = (fix) => {
    const style = styleOf(fix);
    const old = style ? `[${t(`style_${style}`)}]` : points.slice(fix.start, fix.end).join("");
    return { key: fix.key, old, text: fix.text, caution: cautionOf(fix), reason: reasonOf?.(fix) };
  };
  const sorted = fixes.toSorted((a, b) => a.start - b.start || endOf(a) - endOf(b));
  for (const fix of outermost(sorted)) {
    const inner = sorted.filter((other) => isInside(other, fix));
    const change = changeOf(fix);
    parts.push(...unchanged(points, at, fix.start, flags));
    parts.push(
      ...(inner.length > 0
        ? around(
            points,
            fix,
            change,
            inner.map((one) => [one, changeOf(one)]),
          )
        : [change]),
    );
    at = Math.max(at, endOf(fix));
  }
  return [...parts, ...unchanged(points, at, points.length, flags)];
}

/**
 * A skipped cut in stretches, with the changes to its words between them. Only its last stretch has its number.
 * @param {string[]} points
 * @param {Offer} cut
 * @param {Change} whole
 * @param {[Offer, Change][]} inner
 * @returns {Part[]}
 */
function around(points, cut, whole, inner) {
  const edges = [cut.start, ...inner.flatMap(([{ start, end }]) => [start, end]), cut.end];
  const stretches = [...inner, null].map((_, n) => points.slice(edges[2 * n], edges[2 * n + 1]).join(""));
  const last = stretches.findLastIndex((words) => words.trim());
  return stretches.flatMap((old, n) => [
    old.trim() ? { ...whole, old, all: whole.old, reason: n === last ? whole.reason : undefined } : old,
    ...inner.slice(n, n + 1).map(([, change]) => change),
  ]);
}

/**
 * A stretch between fixes, cut at the flags that lie within it.
 * @param {string[]} points
 * @param {number} from
 * @param {number} to
 * @param {CardContent["flags"]} flags
 * @returns {Part[]}
 */
function unchanged(points, from, to, flags) {
  /** @type {Part[]} */
  const parts = [];
  let at = from;
  for (const { start, end, message } of flags.toSorted((a, b) => a.start - b.start)) {
    if (start < at || end > to || start === end) continue;
    parts.push(points.slice(at, start).join(""), { text: points.slice(start, end).join(""), message });
    at = end;
  }
  return [...parts, points.slice(at, to).join("")];
}

/**
 * @param {string} name
 * @param {Part[]} parts
 * @param {TrackedActions} actions
 */
function drawField(name, parts, actions) {
  const label = name !== "content" && h("span", { class: "muted" }, t("previewField", t(`field_${name}`) || name));
  const drawn = parts.flatMap((part) => {
    if (typeof part === "string") return [part];
    return "key" in part ? drawChange(part, actions) : [h("mark", { title: part.message }, part.text)];
  });
  return h("p", { dir: "auto" }, label, drawn);
}

/**
 * @param {Change} part
 * @param {TrackedActions} actions
 */
function drawChange({ key, old, all, text, caution, reason }, actions) {
  const toggle = (/** @type {UIEvent} */ event) => {
    event.preventDefault();
    if (event.isTrusted && event.detail < 2) actions.choose(key, change.ariaChecked === "true");
  };
  // Line breaks at the end stay outside, so that the rule's number is on the line of its change.
  const [, words, breaks] = /** @type {string[]} */ (
    (text || old).match(/^(.*?\S)(\s*\n\s*)$/s) ?? ["", text || old, ""]
  );
  const [shownOld, shownNew] = (text ? [old, words] : [words, ""]).map(withVisibleBreaks);
  const change = h(
    "span",
    {
      class: caution ? "tracked-change sensitive" : "tracked-change",
      role: "checkbox",
      tabindex: 0,
      title: [reason?.sentence, caution].filter(Boolean).join("\n"),
      "aria-label": t(
        old && text ? "changeReplace" : old ? "changeCut" : "changeAdd",
        all?.trim() ?? shownOld,
        shownNew,
      ),
      "data-key": key,
      onclick: toggle,
      onkeydown: (event) => (event.key === " " || event.key === "Enter") && toggle(event),
    },
    shownOld && h("del", {}, shownOld),
    shownNew && h("ins", {}, shownNew),
  );
  const why =
    reason &&
    button(String(reason.number), () => actions.explain(reason.number), {
      class: "number",
      title: reason.sentence,
      "aria-label": t("changeWhy", reason.number, reason.sentence),
    });
  return [change, why, breaks];
}

/**
 * A change of white space alone would not show.
 * @param {string} text
 */
function withVisibleBreaks(text) {
  return text.trim() ? text : text.replaceAll(" ", "␣").replaceAll("\n", "↵\n");
}
