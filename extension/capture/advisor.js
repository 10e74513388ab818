/** Keeps one card's brief and fixes in step with what is being edited. */

import { mountCard } from "../card/mount.js";
import { AthenaError, errorCode, onWorkerMessage } from "../shared/messages.js";
import { debounced, guarded, listen } from "./guard.js";
import { offersOf, outermost } from "./offers.js";
import { remainder, stillBacked } from "./rewritten.js";

/** @import { Account } from "../shared/link.js" */
/** @import { Artifact, Brief, BriefFix as Fix, BriefFlag as Flag, Situation } from "../shared/operations.js" */
/** @import { Rewritten } from "./rewritten.js" */
/** @import { Offer } from "../shared/types.js" */

/**
 * What is being edited: a draft, or a record's properties.
 * @typedef {object} Subject
 * @property {"draft" | "property"} kind
 * @property {HTMLElement} anchor
 * @property {HTMLElement} [container]
 * @property {string} sensorId
 * @property {() => Situation} situation
 * @property {() => Artifact} draft
 * @property {(fix: Fix) => boolean} canApply
 * @property {(fixes: Fix[]) => Promise<void>} apply
 * @property {() => Promise<void>} [undo] Where the page has no undo of its own.
 * @property {(fixes: Fix[], flags: Flag[]) => void} [underline]
 * @property {(x: number, y: number) => import("./underlines.js").Underlined | null} [underlinedAt]
 * @property {{has: (ruleId: string) => boolean, add: (ruleId: string) => unknown}} [setAside]
 *   Takes "Not here", and records it when and if it sees fit. Without it, that is recorded at once.
 * @property {(briefId: string) => void} [onBrief]
 * @property {(briefId: string) => void} [onRewrite]
 * @property {(skipped: boolean) => unknown} onSkip
 * @property {() => void} onOpen
 */

/** @typedef {{draft: Artifact | null, fixes: Fix[], flags: Flag[]}} Advice */

/** @type {{draft: Artifact | null, fixes: Offer[], flags: Flag[]}} */
const NO_ADVICE = { draft: null, fixes: [], flags: [] };
const TYPING_PAUSE_MS = 250;

/**
 * The part that every event has.
 * @param {string} sensorId
 * @param {string} kind
 * @param {Situation} situation
 */
export function newEvent(sensorId, kind, situation) {
  const emittedAt = new Date().toISOString();
  return { eventId: crypto.randomUUID(), sensorId, emittedAt, kind, situation };
}

export class Advisor {
  /** @type {Brief | null} */
  #brief = null;
  /** The situation that the brief was made for. */
  #briefedFor = "";
  #briefedText = "";
  /** The rules that the brief had something to say of. @type {Set<string | null>} */
  #briefedRules = new Set();
  /** Whether the rules may have changed since the answer. */
  #doubted = false;
  #applying = false;
  /** As the service gave it. @type {Advice} */
  #answer = NO_ADVICE;
  /** Shown in the answer's place while the draft is the one that the model read. @type {Rewritten | null} */
  #rewritten = null;
  /** The part of the answer that is on show. */
  #advice = NO_ADVICE;
  /** The last that was on show, whose choices outlast a failed request. */
  #offered = NO_ADVICE;
  /** Rules that the person has turned down for this draft. @type {Set<string | null>} */
  #declined = new Set();
  /** Requests run one after another, so that an old answer never replaces a newer one. */
  #turn = Promise.resolve();
  #account;
  #subject;
  #signal;

  /**
   * @param {Account} account
   * @param {Subject} subject
   * @param {AbortSignal} signal
   */
  constructor(account, subject, signal) {
    this.#account = account;
    this.#subject = subject;
    this.#signal = signal;
    this.refreshSoon = debounced(() => this.refresh(), TYPING_PAUSE_MS, signal);
    const { kind, anchor, container, underlinedAt, onSkip, onOpen } = subject;
    this.card = mountCard({
      ...{ account, kind, anchor, container, underlinedAt, signal, onSkip },
      onApply: (keys) => this.#apply(keys),
      onUndo: () => subject.undo?.().finally(() => this.refresh()),
      onChoose: (key, leftOut) => this.#choose(key, leftOut),
      onFeedback: (hypothesisId, action) => this.#decline(hypothesisId, action),
      onNote: (text) => this.#note(text),
      onNewRule: () => {
        this.#briefedFor = "";
        return this.#recheck();
      },
      rewrite: { query: () => this.#rewriteQuery(), take: (rewritten) => this.#takeRewrite(rewritten) },
      onOpen: () => {
        onOpen();
        return this.#recheck();
      },
    });
    account.onChange(
      guarded(() => this.refresh()),
      signal,
    );
    const onNewRules = () => {
      this.#briefedFor = "";
      this.refreshSoon();
    };
    onWorkerMessage("rules.changed", onNewRules, { signal });
    // Rules also change where the worker cannot see it: in a terminal, or by learning.
    listen(window, ["focus"], ({ target }) => target === window && this.#recheck(), signal);
  }

  get briefId() {
    return this.#brief?.id;
  }

  /** Resolves once the requests made so far have been answered. */
  idle() {
    return this.#turn;
  }

  /** A brief is chosen for its draft, so a draft that has just arrived gets its own. */
  rebrief() {
    if (this.#subject.draft().content !== this.#briefedText) this.#briefedFor = "";
    return this.refresh();
  }

  refresh() {
    const onError = (/** @type {unknown} */ error) => {
      this.#briefedFor = "";
      this.#show(NO_ADVICE, errorCode(error));
    };
    this.#turn = this.#turn.then(() => this.#ask()).catch(guarded(onError));
    return this.#turn;
  }

  #recheck() {
    this.#doubted = true;
    return this.refresh();
  }

  async #ask() {
    if (this.#signal.aborted) return;
    if (!this.#account.state.active) return this.#show(NO_ADVICE, null);
    const [situation, draft] = [this.#subject.situation(), this.#subject.draft()];
    const { fixes, flags } = await this.#adviceOn(situation, draft);
    if (this.#isCurrent(draft)) this.#show({ draft, fixes, flags }, null);
    else this.refreshSoon();
  }

  /**
   * @param {Situation} situation
   * @param {Artifact} draft
   * @returns {Promise<{fixes: Fix[], flags: Flag[]}>}
   */
  async #adviceOn(situation, draft) {
    const key = JSON.stringify(situation);
    if (this.#brief && key === this.#briefedFor) {
      const unchanged = this.#isCurrent(this.#answer.draft);
      if (unchanged && !this.#doubted) return this.#answer;
      this.#doubted = false;
      const answer = withInner(await this.#account.call("check", { briefId: this.#brief.id, draft, situation }));
      const speaking = rulesIn(answer);
      const fellSilent = unchanged && rulesIn(this.#answer).some((id) => !speaking.includes(id));
      if (!fellSilent && speaking.every((id) => this.#briefedRules.has(id))) return answer;
    }
    const task = situation.task ?? situation.summary;
    this.#briefedText = draft.content ?? "";
    this.#briefedFor = key;
    /** @type {Brief} */
    const brief = withInner(await this.#account.call("brief", { task, situation, draft }));
    this.#brief = brief;
    this.#subject.onBrief?.(brief.id);
    this.#briefedRules = new Set([...rulesIn(brief), ...brief.rules.map((rule) => rule.hypothesisId)]);
    return brief;
  }

  /** @param {Artifact | null} draft */
  #isCurrent(draft) {
    return JSON.stringify(draft) === JSON.stringify(this.#subject.draft());
  }

  /**
   * @param {Advice} advice
   * @param {string | null} error
   */
  #show(advice, error) {
    if (this.#signal.aborted) return;
    const wanted = (/** @type {{hypothesisId: string | null}} */ { hypothesisId }) =>
      !this.#declined.has(hypothesisId) && !this.#subject.setAside?.has(hypothesisId ?? "");
    const rewritten = this.#isCurrent(this.#rewritten?.draft ?? null) && advice.draft && this.#rewritten;
    const shown = rewritten ? stillBacked(rewritten, rulesIn(advice)) : advice;
    const possible = shown.fixes.filter((fix) => wanted(fix) && this.#subject.canApply(fix));
    const fixes = offersOf({ draft: advice.draft, fixes: possible }, this.#offered);
    const flags = shown.flags.filter(wanted);
    const brief = this.#brief && { ...this.#brief, rules: this.#brief.rules.filter(wanted) };
    this.#answer = advice;
    this.#advice = { draft: advice.draft, fixes, flags };
    if (advice.draft) this.#offered = this.#advice;
    this.card.update({ ...this.#advice, brief, error });
    const { hidden } = this.#account.state;
    this.#subject.underline?.(hidden ? [] : fixes, hidden ? [] : flags);
  }

  /**
   * @param {string} key
   * @param {boolean} leftOut
   */
  #choose(key, leftOut) {
    for (const fix of this.#advice.fixes) if (fix.key === key) fix.leftOut = leftOut;
    this.card.update(this.#advice);
  }

  /** @param {string[]} keys Of fixes that were on show. The service is asked whether each still stands. */
  async #apply(keys) {
    if (this.#applying) return;
    this.#applying = true;
    try {
      await this.#recheck();
      const { draft, fixes } = this.#advice;
      const standing = outermost(fixes.filter((fix) => keys.includes(fix.key)));
      if (standing.length === 0 || !this.#isCurrent(draft)) {
        throw new AthenaError("conflict", "The draft or the rule has changed, and the fix no longer applies.");
      }
      const rewritten = this.#isCurrent(this.#rewritten?.draft ?? null) ? this.#rewritten : null;
      await this.#subject.apply(standing);
      this.#rewritten = rewritten && remainder(rewritten, standing, this.#subject.draft());
    } finally {
      await this.refresh();
      this.#applying = false;
    }
  }

  /**
   * @param {string} hypothesisId
   * @param {"not_here" | "stop"} action
   */
  async #decline(hypothesisId, action) {
    const { setAside } = this.#subject;
    const feedback = { briefId: this.briefId, hypothesisId, action };
    if (action === "stop") await this.#account.call("rule.feedback", feedback);
    else if (setAside) await setAside.add(hypothesisId);
    else if (!this.card.isSkipped()) {
      const [situation, draft] = [this.#subject.situation(), this.#subject.draft()];
      await this.#account.call("rule.feedback", { ...feedback, situation, draft });
    }
    this.#declined.add(hypothesisId);
    await this.refresh();
  }

  async #rewriteQuery() {
    await this.refresh();
    return (
      this.briefId && { briefId: this.briefId, draft: this.#subject.draft(), situation: this.#subject.situation() }
    );
  }

  /**
   * @param {Partial<Rewritten> & {briefId?: string}} given Empty to go back to the rules' own fixes.
   * @returns {Promise<boolean>} False if the draft has changed since the model was asked.
   */
  async #takeRewrite({ briefId, draft, fixes = [], flags = [] }) {
    const fits = Boolean(draft && this.#isCurrent(draft));
    this.#rewritten = draft && fits ? { draft, fixes, flags } : null;
    if (briefId && fits) this.#subject.onRewrite?.(briefId);
    await this.refresh();
    return fits;
  }

  /** @param {string} content */
  #note(content) {
    const event = newEvent(this.#subject.sensorId, "manual_note", this.#subject.situation());
    return this.#account.queue("record", { ...event, after: { mediaType: "text/plain", content } });
  }
}

/**
 * The card offers the fixes inside a cut like any others. A service that has yet to be upgraded sends none.
 * @template {{fixes: Fix[], innerFixes?: Fix[]}} T
 * @param {T} answer
 * @returns {T}
 */
function withInner(answer) {
  return { ...answer, fixes: [...answer.fixes, ...(answer.innerFixes ?? [])] };
}

/** @param {{fixes: Fix[], flags: Flag[]}} advice */
function rulesIn({ fixes, flags }) {
  return [...fixes, ...flags].flatMap(({ hypothesisId }) => hypothesisId ?? []);
}
