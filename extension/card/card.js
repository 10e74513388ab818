/** The card by a draft: it asks for consent, and after that shows the brief. */

import { uncovered } from "../capture/offers.js";
import { button, byId, h, stableList } from "../shared/dom.js";
import { plural, t } from "../shared/i18n.js";
import { errorCode } from "../shared/messages.js";
import { createRewrite } from "./rewrite-view.js";
import { drawRow, heldInPlace, rowsOf } from "./rule-view.js";
import { ask, askPage, leave, onPageMessage, singleButton, startShell } from "./shell.js";
import { createTools } from "./tools-view.js";
import { createTracked, wordsSaved } from "./tracked-view.js";

/** @import { CardState } from "./mount.js" */
/** @import { Row, RuleActions } from "./rule-view.js" */

const NOTICE_MS = 8000;

/** @type {CardState} */
let state;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let noticeTimer;
/** @type {Row[]} */
let shownRows = [];
/** A record's fixes that were applied since the card opened. @type {Set<string>} */
const appliedKeys = new Set();

/** @type {RuleActions} */
const ruleActions = {
  apply: (key) => apply([key]),
  feedback: (hypothesisId, action) => attempt(() => askPage("feedback", { hypothesisId, action }), `done_${action}`),
  evidence: (ref) => attempt(() => ask("evidence", { ref })),
};

const turnOn = button(t("turnOn"), () => answerConsent(true), { class: "primary" });
const consentTitle = h("h2");
const consentView = h(
  "div",
  { class: "pad stack" },
  consentTitle,
  h(
    "ul",
    { class: "points" },
    ["consentKeeps", "consentIncoming", "consentLocal", "consentNever"].map((key) => h("li", {}, t(key))),
  ),
  button(t("noThanks"), () => answerConsent(false), { class: "decline" }),
);

const title = h("h2");
const saving = h("p", { class: "muted", "aria-live": "polite" });
const applyAll = singleButton(t("applyAll"), applyChosen, { class: "primary" });
const tracked = createTracked({ choose, explain });
const legend = h("p", { class: "legend muted" });
const undo = singleButton(t("undo"), () => attempt(() => askPage("undo").finally(releaseRows), "done_undo"), {
  title: t("undoFixes"),
});
const explanation = h("p", { class: "pad muted" });
const rules = h("ul", { class: "plain" });
const factList = h("ul", { class: "points" });
const facts = h("div", { class: "facts pad stack" }, h("h3", { class: "muted" }, t("goodToKnow")), factList);
const notice = h("p", { class: "notice", role: "status" });
const tools = createTools(notice, attempt);
const rewrite = createRewrite();
const briefView = h(
  "div",
  {},
  h("div", { class: "head row" }, h("div", {}, title, saving), h("div", { class: "row" }, undo, applyAll)),
  rewrite.element,
  explanation,
  tracked.element,
  legend,
  rules,
  facts,
  tools.element,
);

const drawRules = stableList(rules, (/** @type {Row} */ row) => drawRow(row, ruleActions));
const drawFacts = stableList(factList, drawFact);

/**
 * Does something that the person asked for, and says how it went.
 * @param {() => Promise<unknown>} work
 * @param {string} [doneKey]
 */
async function attempt(work, doneKey) {
  const failure = await work().then(() => null, errorCode);
  if (failure) say(t(`failed_${failure}`) || t("failed"), true);
  else say(doneKey ? t(doneKey) : "");
  return failure === null;
}

/** @param {string} words */
function say(words, failed = false) {
  notice.classList.toggle("failed", failed);
  notice.textContent = words;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

/** @param {string[]} keys */
async function apply(keys) {
  if (state.kind !== "draft") {
    for (const key of keys) appliedKeys.add(key);
    byId("chip").style.setProperty("--held-width", `${byId("chip").getBoundingClientRect().width}px`);
  }
  if (!(await attempt(() => askPage("apply", { keys })))) releaseRows();
}

function releaseRows() {
  appliedKeys.clear();
  byId("chip").style.removeProperty("--held-width");
  draw(state);
}

function applyChosen() {
  const keys = state.fixes.filter((fix) => !fix.leftOut).map((fix) => fix.key);
  return keys.length > 0 ? apply(keys) : say(t("allLeftOut"));
}

/**
 * Drawn at once, so that a quick "Apply all" goes by what is on show.
 * @param {string} key
 * @param {boolean} leftOut
 */
function choose(key, leftOut) {
  draw({ ...state, fixes: state.fixes.map((fix) => (fix.key === key ? { ...fix, leftOut } : fix)) });
  return attempt(() => askPage("choose", { key, leftOut }));
}

/** @param {number} number */
function explain(number) {
  /** @type {HTMLElement | null} */ (rules.querySelector(`[data-number="${number}"]`))?.focus();
}

/** @param {Row[]} rows */
function drawChanges(rows) {
  const [{ kind, draft }, fixes] = [state, uncovered(state.fixes)];
  const shown = kind === "draft" ? fixes : [];
  const [saved, leftOut] = [wordsSaved(draft, shown), shown.filter((fix) => fix.leftOut).length];
  const figures = [
    saved && plural(saved > 0 ? "wordsSaved" : "wordsAdded", Math.abs(saved)),
    leftOut && t("leftOut", leftOut),
  ];
  saving.textContent = figures.filter(Boolean).join(" · ");
  tracked.element.hidden = legend.hidden = shown.length === 0;
  const isSpent = shown.length === 0 && fixes.every((fix) => fix.leftOut);
  // It keeps its room, so that Undo does not slide under the pointer.
  applyAll.hidden = isSpent && appliedKeys.size === 0;
  applyAll.style.visibility = isSpent ? "hidden" : "";
  applyAll.classList.toggle("primary", leftOut < fixes.length);
  legend.textContent = [t("trackedHint"), ...(shown.some((fix) => fix.sensitive) ? [t("trackedSensitive")] : [])].join(
    " ",
  );
  tracked.update(draft, shown, state.flags, ({ key }) => {
    const row = rows.find((one) => one.fixes.some((fix) => fix.key === key));
    return row?.number ? { number: row.number, sentence: row.sentence } : undefined;
  });
}

/** @param {boolean} on */
async function answerConsent(on) {
  await leave();
  await ask("consent", { on });
}

/** @param {{statement: string, ref?: string}} fact */
function drawFact({ statement, ref }) {
  const source = ref && button(t("source"), () => ruleActions.evidence(ref), { class: "quiet" });
  return h("li", { dir: "auto" }, statement, " ", source);
}

/** The headline, which is also the chip's name, and the chip's own short label. */
function summary() {
  const suggestions = uncovered(state.fixes).length + state.flags.length;
  const ruleCount = state.brief?.rules.length ?? 0;
  if (state.asking) return { headline: t("consentChip"), label: t("consentChip") };
  if (state.error) return { headline: t("briefUnavailable"), label: "!" };
  if (suggestions) return { headline: plural("suggestions", suggestions), label: String(suggestions) };
  return { headline: ruleCount ? plural("rulesApply", ruleCount) : t("nothingToSuggest"), label: "" };
}

/** @param {CardState} state */
function consentQuestion({ site, account }) {
  return (account && t(`consentTitle_${site}`, account)) || t("consentTitle", account ?? t("thisAccount"));
}

function explanationKey() {
  if (state.error) return state.error === "locked" ? "briefLocked" : "briefAway";
  return rules.childElementCount || state.skipped ? "" : "nothingLearned";
}

/** @param {CardState} next */
function draw(next) {
  state = next;
  const focused = document.activeElement;
  const { headline, label } = summary();
  byId("chip-label").textContent = label;
  byId("chip").classList.toggle("bare", label === "");
  byId("chip").classList.toggle("warning", label === "!");
  byId("chip").ariaLabel = byId("chip").title = t("toolbarTitle", headline);

  turnOn.hidden = consentView.hidden = !state.asking;
  briefView.hidden = state.asking;
  consentTitle.textContent = consentQuestion(state);
  title.textContent = headline;
  const rows = rowsOf({ ...state, fixes: uncovered(state.fixes) });
  shownRows = appliedKeys.size > 0 ? heldInPlace(rows, shownRows, appliedKeys) : rows;
  drawChanges(shownRows);
  drawRules(shownRows);
  drawFacts([...(state.brief?.facts ?? []), ...(state.brief?.doNotAssume ?? []).map((statement) => ({ statement }))]);
  facts.hidden = factList.childElementCount === 0;
  explanation.hidden = explanationKey() === "";
  explanation.textContent = explanation.hidden ? "" : t(explanationKey());
  undo.hidden = !state.canUndo;
  tools.update(state);
  rewrite.update(state);
  if (document.hasFocus() && !focused?.isConnected && document.activeElement === document.body) byId("panel").focus();
}

byId("bar").append(turnOn);
byId("panel").append(consentView, briefView);
onPageMessage("state", draw);
askPage("state").then(
  (first) => {
    draw(state ?? first);
    startShell(() => {
      releaseRows();
      if (!state.asking) askPage("opened");
    });
  },
  // No content script knows this frame: the site has embedded it.
  () => document.body.replaceChildren(),
);
