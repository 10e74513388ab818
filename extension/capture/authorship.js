/**
 * Tells the person's changes from everything else, by the event that came just before.
 *
 * No one event is enough: `execCommand` fires a trusted `input` with no `beforeinput`, and
 * ProseMirror fires only `keydown` for Enter and undo, and only `paste` for a paste.
 */

import { hasCommandKey, isSubmitShortcut } from "./dom.js";
import { debounced } from "./guard.js";
import { withoutSpace } from "./text.js";

/** @import { Change } from "./text.js" */

/**
 * What an event announced. `allowance` is the most characters that it can account for, so that
 * a snippet which a key sets off is not taken for typing.
 * @typedef {{kind: "typing" | "history" | "paste", allowance: number}} Intent
 */

const KEY_WINDOW_MS = 100;
/** An editor may clean pasted markup before it inserts any. */
const PASTE_WINDOW_MS = 1000;
const PASTE_INPUTS = /^insertFrom(Paste|Drop|Yank)/;
const GHOST = "[contenteditable=false]";

/** What the person last cut or copied in any draft of this frame. */
let carried = "";

export function carriedText() {
  return carried;
}

export class Authorship {
  /** @type {Intent | null} */
  #intent = null;
  #dragging = false;
  #editor;
  #expireKey;
  #expirePaste;

  /**
   * @param {HTMLElement} editor
   * @param {AbortSignal} signal
   */
  constructor(editor, signal) {
    this.#editor = editor;
    // By timer, not by the clock: on a busy computer one key's task can take any length of time.
    this.#expireKey = debounced(() => this.#intent?.kind !== "paste" && this.reset(), KEY_WINDOW_MS, signal);
    this.#expirePaste = debounced(() => this.#intent?.kind === "paste" && this.reset(), PASTE_WINDOW_MS, signal);
  }

  /**
   * Takes note of an event in the editor, before it has any effect.
   * @param {Event} event
   */
  notice(event) {
    if (event.type === "paste") this.#expect("paste", 0);
    else if (event instanceof InputEvent) this.#noticeInput(event);
    else if (!event.isTrusted) return;
    else if (event instanceof KeyboardEvent) this.#noticeKey(event);
    else if (event.type === "drop") this.#expect(this.#dragging ? "typing" : "paste", Infinity);
    else if (event.type.startsWith("drag")) this.#dragging = event.type === "dragstart";
    else this.#noticeCopy(event);
  }

  /** An announcement that changed nothing, such as a trailing space, must not claim a later change. */
  reset() {
    this.#intent = null;
  }

  /**
   * Who made a change. An announcement accounts for one change only.
   * @param {Change} change
   * @returns {Intent["kind"] | "script"}
   */
  of(change) {
    const intent = this.#intent;
    this.#intent = null;
    if (!intent) return "script";
    if (intent.kind === "paste") return "paste";
    return withoutSpace(change.inserted).length <= intent.allowance ? intent.kind : "script";
  }

  /** @param {KeyboardEvent} event */
  #noticeKey(event) {
    const { key } = event;
    if (isSubmitShortcut(event)) this.reset();
    else if (hasCommandKey(event) && /^[zy]$/i.test(key)) this.#expect("history", Infinity);
    else if (key === "Tab" || key === "ArrowRight") this.#expectSuggestion();
    else if (/^(Enter|Backspace|Delete|.)$/u.test(key)) this.#expect("typing", 2);
  }

  /** An accepted autocomplete suggestion continues the person's own sentence. */
  #expectSuggestion() {
    const line = getSelection()?.anchorNode?.parentElement?.closest("div, p, li");
    const ghost = this.#editor.contains(line ?? null) && line?.querySelector(GHOST);
    if (ghost) this.#expect("typing", ghost.textContent?.length ?? 0);
  }

  /** @param {InputEvent} event */
  #noticeInput({ type, inputType, isTrusted, data, dataTransfer }) {
    if (!isTrusted) return;
    // The toolbar's undo button runs execCommand, which sends no beforeinput.
    if (inputType.startsWith("history")) this.#expect("history", Infinity);
    else if (type === "input") return;
    else if (PASTE_INPUTS.test(inputType) && !this.#dragging) this.#expect("paste", 0);
    else this.#expect("typing", (data ?? dataTransfer?.getData("text/plain") ?? "").length + 2);
  }

  /** @param {Event} event */
  #noticeCopy(event) {
    carried = String(getSelection());
    if (event.type === "cut") this.#expect("typing", 0);
  }

  /**
   * @param {Intent["kind"]} kind
   * @param {number} allowance
   */
  #expect(kind, allowance) {
    this.#intent = { kind, allowance };
    if (kind === "paste") this.#expirePaste();
    else this.#expireKey();
  }
}
