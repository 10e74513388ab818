/** One rule: its evidence, its record and the owner's powers over it. */

import { call } from "../../../shared/call.js";
import { h } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";
import { momentRow } from "../parts/diff.js";
import { action, toast } from "../parts/feedback.js";
import { day, dayAndTime, nameOf, number, percent } from "../parts/format.js";
import * as ui from "../parts/layout.js";
import { pagedList } from "../parts/paging.js";
import { linkTo, refresh } from "../router.js";
import { guessQuestion } from "./guess.js";
import { describeEntry } from "./log.js";
import { narrowRule, rewordRule } from "./rule-forms.js";

/** @import { AuditEntry as LogEntry, Hypothesis as Rule, Ruling } from "../../../shared/operations.js" */

const FIRST_FEW = 5;

/** @param {string} ref */
export async function ruleView(ref) {
  /** @type {(role: string, none: string) => ReturnType<typeof pagedList>} */
  const edits = (role, none) =>
    pagedList("rules.evidence", { ref, role, limit: FIRST_FEW }, (moment) => momentRow(moment), ui.hint(none));
  const [rule, evidence, against, history] = await Promise.all([
    call("open", { ref }),
    edits("support", t("dashNoEvidenceLeft")),
    edits("counter", t("dashNoCounter")),
    pagedList("log.list", { ref, limit: FIRST_FEW }, historyRow, ui.hint(t("dashNoHistory"))),
  ]);
  const successor = rule.supersededById && linkTo(`athena://hypothesis/${rule.supersededById}`);
  const lead = [
    ui.statusBadge(rule.status),
    ui.limitsOf(rule),
    rule.statusReason,
    successor && h("a", { href: successor }, t("dashSeeSuccessor")),
  ];
  return [
    ui.backTo("rules"),
    ui.pageHeading(rule.rule, lead, ...drawActions(rule)),
    ui.columns(
      [
        rule.does && ui.panel(t("dashDoes"), h("p", { dir: "auto" }, rule.does)),
        ui.panel(rule.onlyWritten ? t("writtenByYou") : t("dashEvidenceCount", number(rule.supportCount)), evidence),
        rule.counterexampleCount > 0 && ui.panel(t("dashCounterCount", number(rule.counterexampleCount)), against),
        drawLeftAlone(rule),
      ],
      [
        guessQuestion(rule),
        drawScope(rule),
        drawZone(rule),
        h("div", { class: "panel" }, drawReplay(rule), ui.fold(t("dashHistory"), history)),
      ],
    ),
  ];
}

/** @param {Rule} rule */
function drawActions(rule) {
  const { ref, status, review } = rule;
  /** @type {(decision: Ruling["decision"], done: string) => () => Promise<void>} */
  const ruling = (decision, done) => async () => {
    const decided = await call("rules.decide", { ref, decision });
    await refresh();
    const undo = () => call("rules.decide", { ref, decision: "undo", decidedAt: decided.review.at }).then(refresh);
    toast(done, decision === "undo" ? {} : { undo });
  };
  if (status === "retired") {
    const bringBack =
      review.state === "rejected" ? ruling("undo", t("dashBroughtBack")) : ruling("approve", t("dashApproved"));
    return [action(t("dashBringBack"), bringBack)];
  }
  const approve = ruling("approve", t("dashApproved"));
  const approveLabel = status === "stale" ? t("dashStillTrue") : t("dashApprove");
  return [
    (status !== "active" || review.state === "unreviewed") && action(approveLabel, approve, { class: "primary" }),
    action(t("dashReword"), () => rewordRule(rule)),
    action(t("dashNarrow"), () => narrowRule(rule)),
    action(t("dashReject"), ruling("reject", t("dashRejected")), { class: "danger" }),
  ];
}

/** @param {Rule} rule */
function drawLeftAlone({ leavesAlone }) {
  const rows = leavesAlone.map((sentence) => ui.listRow([h("p", { dir: "auto" }, `“${sentence}”`)]));
  return rows.length > 0 && ui.panel(t("dashLeavesAlone"), ui.hint(t("dashLeavesAloneMeaning")), ui.list(rows));
}

/** @param {Rule} rule */
function drawReplay({ check, replay, validity, confidence, staleAfter }) {
  const title = t("dashReplay");
  if (!check) return ui.fold(title, ui.hint(t("dashNoCheck")));
  const { tested, reproduced } = replay;
  const result = [
    h("p", { class: "headline row" }, h("strong", {}, t("dashOutOf", number(reproduced), number(tested)))),
    h("progress", { max: tested, value: reproduced, "aria-label": title }),
    ui.hint(t("dashReplayMeaning")),
  ];
  const use = t("dashUseCounts", validity.fires, validity.upheld, validity.overridden);
  return ui.fold(
    title,
    tested ? result : ui.hint(t("dashNotReplayed")),
    ui.terms([
      [t("dashConfidence"), percent(confidence)],
      [t("dashInUse"), validity.fires > 0 && use],
    ]),
    staleAfter && ui.hint(t("dashStaleAfter", day(staleAfter))),
  );
}

/** @param {Rule} rule */
function drawScope(rule) {
  const said = [rule.goal, ...rule.cues, ...rule.expectancies, rule.review.note].filter(Boolean);
  return ui.panel(
    t("dashAbout"),
    ui.terms([
      [t("dashDomainLabel"), nameOf("Domain", rule.domain)],
      [t("dashApplies"), rule.appliesWhen.join("; ") || t("dashAlways")],
      [t("dashButNot"), rule.doesNotApplyWhen.join("; ")],
      [t("dashFrom"), nameOf("Origin", rule.origin)],
      [t("dashYouSaid"), said.map((words) => `“${words}”`).join(" ")],
    ]),
  );
}

/** @param {Rule} rule */
function drawZone({ ref, visibility }) {
  /** @type {(label: string, zone: Rule["visibility"], id: string) => HTMLElement} */
  const move = (label, zone, id) =>
    action(label, () => call("rules.share", { ref, visibility: zone }).then(refresh), { id });
  const isPrivate = visibility === "user_private";
  return ui.panel(
    t("dashWhoSees"),
    h("p", {}, ui.zoneBadge(visibility)),
    ui.hint(nameOf("RuleZone", visibility)),
    h(
      "div",
      { class: "row" },
      isPrivate ? move(t("dashShare"), "derived", "share") : move(t("dashUnshare"), "user_private", "share"),
      visibility === "derived" && move(t("dashShareTeam"), "workspace", "team"),
      visibility === "workspace" && move(t("dashUnshareTeam"), "derived", "team"),
    ),
  );
}

/** @param {LogEntry} entry */
function historyRow(entry) {
  const { what, more } = describeEntry(entry);
  return ui.listRow([h("p", {}, what), ui.details(dayAndTime(entry.at), more)]);
}
