/** Puts the card by a draft or a CRM property, for as long as it has something to say. */

import { t } from "../shared/i18n.js";
import { alive } from "../shared/link.js";
import { onWorkerMessage } from "../shared/messages.js";
import { cautionOf, previewOf } from "../shared/preview.js";
import { siteOf } from "../sites/index.js";
import { Frame } from "./frame.js";
import { startHints } from "./hint-mount.js";
import { chipSpots } from "./placement.js";
import { clearSpot, isCovered, viewportSize, visibleBox, watchElement } from "./surroundings.js";

/** @import { Underlined } from "../capture/underlines.js" */
/** @import { Account } from "../shared/link.js" */
/** @import { CardContent } from "../shared/types.js" */
/** @import { Size } from "./placement.js" */

/**
 * A callback may return a promise; if that rejects, the card says that the action failed.
 * @typedef {object} CardOptions
 * @property {Account} account
 * @property {"draft" | "property"} kind
 * @property {HTMLElement} anchor The editor or the property's control: the chip sits by it.
 * @property {HTMLElement} [container] The whole compose or row: the open card sits beside it.
 * @property {AbortSignal} signal Removes the card.
 * @property {(keys: string[]) => unknown} onApply
 * @property {() => unknown} [onUndo]
 * @property {(key: string, leftOut: boolean) => unknown} onChoose
 * @property {(x: number, y: number) => Underlined | null} [underlinedAt]
 * @property {(hypothesisId: string, action: "not_here" | "stop") => unknown} onFeedback
 * @property {(skipped: boolean) => unknown} onSkip
 * @property {(text: string) => unknown} onNote
 * @property {() => unknown} onNewRule
 * @property {() => unknown} onOpen
 * @property {{query: () => unknown, take: (rewritten: any) => unknown}} rewrite
 *
 * @typedef {object} Card
 * @property {(content: Partial<CardContent>) => void} update Merges into what is shown.
 * @property {(anchor: HTMLElement) => void} moveTo Follows a control that the page replaced.
 * @property {() => boolean} isSkipped Whether it says that nothing is kept.
 * @property {() => boolean} inUse Whether the card is open or has the focus.
 */

/** @typedef {CardContent & {kind: "draft" | "property", asking: boolean, site: string | null, account: string | null}} CardState What the card's frame is sent. */

/** @type {CardContent} */
const NO_CONTENT = { brief: null, draft: null, fixes: [], flags: [], skipped: false, error: null };

/**
 * @param {CardOptions} options
 * @returns {Card}
 */
export function mountCard(options) {
  return new MountedCard(options);
}

class MountedCard {
  /** @type {Set<MountedCard>} */
  static #ofDrafts = new Set();
  #options;
  #signal;
  #anchor;
  #content = NO_CONTENT;
  /** @type {Frame | null} */
  #frame = null;
  #frameLife = new AbortController();
  #anchorWatch = new AbortController();

  /** @param {CardOptions} options */
  constructor(options) {
    this.#options = options;
    this.#anchor = options.anchor;
    this.#signal = AbortSignal.any([options.signal, alive]);
    this.#signal.addEventListener("abort", () => this.#sync());
    if (options.kind === "draft") MountedCard.#ofDrafts.add(this);
    this.#signal.addEventListener("abort", () => MountedCard.#ofDrafts.delete(this));
    options.account.onChange(() => this.#sync(), this.#signal);
    onWorkerMessage("command", ({ command }) => this.#obey(command), {
      when: () => this.#isCurrent(),
      signal: this.#signal,
    });
    this.#sync();
  }

  /** @param {Partial<CardContent>} content */
  update(content) {
    this.#content = { ...this.#content, ...content };
    this.#sync();
  }

  /** @param {HTMLElement} anchor */
  moveTo(anchor) {
    this.#anchor = anchor;
    if (this.#frame) this.#watchAnchor();
  }

  isSkipped() {
    return this.#content.skipped;
  }

  inUse() {
    return Boolean(this.#frame?.isOpen || this.#frame?.hasFocus);
  }

  get #container() {
    const { container } = this.#options;
    return container?.isConnected ? container : this.#anchor;
  }

  #isWanted() {
    const { consent, paused, hidden } = this.#options.account.state;
    if (this.#signal.aborted || consent === "off" || paused || hidden) return false;
    if (this.#options.kind === "draft" || this.#frame?.isOpen) return true;
    const { brief, fixes, flags, quiet, canUndo } = this.#content;
    return Boolean(fixes.length || flags.length || canUndo || (!quiet && (consent === "ask" || brief?.rules.length)));
  }

  #sync() {
    if (!this.#isWanted()) {
      this.#frameLife.abort();
      this.#anchorWatch.abort();
      this.#frame = null;
    } else if (this.#frame) this.#frame.tell("state", this.#state());
    else this.#createFrame();
  }

  /** @returns {CardState} */
  #state() {
    const { name, state } = this.#options.account;
    return {
      ...this.#content,
      kind: this.#options.kind,
      asking: state.consent === "ask",
      site: siteOf(location.origin),
      account: name,
    };
  }

  #createFrame() {
    const { account, onApply, onChoose, onFeedback, onSkip, onNote, onNewRule, onOpen } = this.#options;
    this.#frameLife = new AbortController();
    this.#frame = new Frame({
      page: "card.html",
      account: { key: account.key, name: account.name },
      signal: this.#frameLife.signal,
      locate: (chip) => this.#locate(chip),
      actions: {
        state: () => this.#state(),
        opened: () => onOpen(),
        leave: () => this.#anchor.focus(),
        apply: ({ keys }) => onApply(keys),
        undo: () => this.#options.onUndo?.(),
        choose: ({ key, leftOut }) => onChoose(key, leftOut),
        feedback: ({ hypothesisId, action }) => onFeedback(hypothesisId, action),
        rewriting: () => this.#options.rewrite.query(),
        rewritten: (rewritten) => this.#options.rewrite.take(rewritten),
        note: ({ text }) => onNote(text),
        newRule: onNewRule,
        skip: async ({ skipped }) => {
          await onSkip(skipped);
          this.update({ skipped });
        },
      },
    });
    this.#watchAnchor();
    if (this.#options.underlinedAt) startHints(this.#anchor, (x, y) => this.#hintAt(x, y), this.#frameLife.signal);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {import("./hint-mount.js").HintTarget | null}
   */
  #hintAt(x, y) {
    const found = this.#options.underlinedAt?.(x, y);
    const { brief, draft, fixes, flags } = this.#content;
    const fix = fixes.find((one) => one === found?.about);
    const about = fix ?? flags.find((one) => one === found?.about);
    if (!found || !about) return null;
    const rule = brief?.rules.find(({ hypothesisId }) => hypothesisId === about.hypothesisId);
    const sentence =
      "message" in about ? about.message : (rule?.rule ?? t(about.hypothesisId ? "otherRule" : "noRule"));
    return {
      id: fix?.key ?? JSON.stringify(about),
      box: found.box,
      hint: { preview: previewOf(draft, about), sentence, caution: fix ? cautionOf(fix) : "" },
      apply: () => fix && this.#options.onApply([fix.key]),
    };
  }

  #watchAnchor() {
    this.#anchorWatch.abort();
    this.#anchorWatch = new AbortController();
    watchElement(this.#anchor, () => this.#frame?.placeSoon(), this.#anchorWatch.signal);
  }

  /** @param {Size} chip */
  #locate(chip) {
    const { kind, account } = this.#options;
    // A draft keeps its chip while any of its compose is on screen.
    const onlyScrolledAway = () => kind === "draft" && this.#anchor.checkVisibility() && visibleBox(this.#container);
    const visible = visibleBox(this.#anchor) ?? onlyScrolledAway();
    if (!visible || isCovered(visible, this.#container)) return null;
    const spots = chipSpots(kind, visible, chip, viewportSize());
    return {
      chip: clearSpot(spots, kind === "draft" ? { except: this.#anchor } : {}),
      // The consent panel stays by the chip, which holds its "Turn on".
      container: account.state.consent === "ask" ? null : this.#container.getBoundingClientRect(),
      others: [...MountedCard.#ofDrafts].flatMap((card) => (card !== this && visibleBox(card.#container)) || []),
    };
  }

  /** Whether a shortcut is meant for this card, among all those in the tab. */
  #isCurrent() {
    return Boolean(this.#frame && (this.#frame.hasFocus || this.#container.contains(document.activeElement)));
  }

  /** @param {string} command */
  #obey(command) {
    if (command === "open-card") return this.#frame?.enter();
    const keys = this.#content.fixes.filter((fix) => !fix.leftOut).map((fix) => fix.key);
    if (command === "apply-all" && keys.length > 0) return this.#options.onApply(keys);
  }
}
