/**
 * Tells the person's changes from everything else, by the event that came just before.
 *
 * No one event is enough: `execCommand` fires a trusted `input` with no `beforeinput`, and
 * ProseMirror fires only `keydown` for Enter and undo, and only `paste` for a paste.
 */

import { hasCommandKey, isSubmitShortcut } from "./dom.js";
import { withoutSpace } from "./text.js";

/** @import { Change } from "./text.js" */

/**
 * What an event announced. `allowance` is the most characters that it can account for, so that
 * a snippet which a key sets off is not taken for typing.
 * @typedef {{kind: "typing" | "history" | "paste", allowance: number, event: Event, until: number}} Intent
 */

/** @type {(keyof WindowEventMap)[]} */
export const TELLING_EVENTS = [
  "keydown",
  "beforeinput",
  "input",
  "paste",
  "cut",
  "copy",
  "drop",
  "dragstart",
  "dragend",
];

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

  /** @param {HTMLElement} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /**
   * Takes note of an event in the editor, before it has any effect.
   * @param {Event} event
   */
  notice(event) {
    if (event.type === "paste") this.#expect("paste", 0, event);
    else if (event instanceof InputEvent) this.#noticeInput(event);
    else if (!event.isTrusted) return;
    else if (event instanceof KeyboardEvent) this.#noticeKey(event);
    else if (event.type === "drop") this.#expect(this.#dragging ? "typing" : "paste", Infinity, event);
    else if (event.type.startsWith("drag")) this.#dragging = event.type === "dragstart";
    else this.#noticeCopy(event);
  }

  /** Whether the browser itself has announced plain typing, which no script can forge. */
  get isKeyStroke() {
    return this.#intent?.kind === "typing" && this.#intent.event.type === "beforeinput";
  }

  /** An announcement that changed nothing, such as a trailing space, must not claim a later change. */
  reset() {
    if (this.#intent?.kind !== "paste") this.#intent = null;
  }

  /**
   * Who made a change. An announcement accounts for one change only.
   * @param {Change} change
   * @returns {Intent["kind"] | "script"}
   */
  of(change) {
    const intent = this.#intent;
    this.#intent = null;
    const dispatching = intent?.event.eventPhase !== Event.NONE;
    if (!intent || (!dispatching && performance.now() > intent.until)) return "script";
    if (intent.kind === "paste") return "paste";
    return withoutSpace(change.inserted).length <= intent.allowance ? intent.kind : "script";
  }

  /** @param {KeyboardEvent} event */
  #noticeKey(event) {
    const { key } = event;
    if (isSubmitShortcut(event)) this.reset();
    else if (hasCommandKey(event) && /^[zy]$/i.test(key)) this.#expect("history", Infinity, event);
    else if (key === "Tab" || key === "ArrowRight") this.#expectSuggestion(event);
    else if (/^(Enter|Backspace|Delete|.)$/u.test(key)) this.#expect("typing", 2, event);
  }

  /** @param {Event} event It may accept a suggestion, which continues the person's own sentence. */
  #expectSuggestion(event) {
    const line = getSelection()?.anchorNode?.parentElement?.closest("div, p, li");
    const ghost = this.#editor.contains(line ?? null) && line?.querySelector(GHOST);
    if (ghost) this.#expect("typing", ghost.textContent?.length ?? 0, event);
  }

  /** @param {InputEvent} event */
  #noticeInput(event) {
    const { type, inputType, isTrusted, data, dataTransfer } = event;
    if (!isTrusted) return;
    // The toolbar's undo button runs execCommand, which sends no beforeinput.
    if (inputType.startsWith("history")) this.#expect("history", Infinity, event);
    else if (type === "input") return;
    else if (PASTE_INPUTS.test(inputType) && !this.#dragging) this.#expect("paste", 0, event);
    else this.#expect("typing", (data ?? dataTransfer?.getData("text/plain") ?? "").length + 2, event);
  }

  /** @param {Event} event */
  #noticeCopy(event) {
    carried = String(getSelection());
    if (event.type === "cut") this.#expect("typing", 0, event);
  }

  /**
   * @param {Intent["kind"]} kind
   * @param {number} allowance
   * @param {Event} event
   */
  #expect(kind, allowance, event) {
    // A beforeinput holds until its input, however long a busy computer takes between them.
    const span = kind === "paste" ? PASTE_WINDOW_MS : event.type === "beforeinput" ? Infinity : KEY_WINDOW_MS;
    this.#intent = { kind, allowance, event, until: performance.now() + span };
  }
}
