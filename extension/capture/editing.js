/**
 * Changes the page's editors and boxes the way typing does. `execCommand` is deprecated, but it
 * is still the only edit that enters the undo history and that every editor notices.
 */

import { hasCommandKey } from "./dom.js";
import { guarded, listen } from "./guard.js";
import { changeBetween } from "./text.js";

/** @import { Tracker } from "./tracker.js" */

const UNTOUCHABLE = "a[href], img:not([data-emoji], .ProseMirror-separator), [contenteditable=false]";

/**
 * Whether replacing a range would leave every link, image and token whole.
 * @param {HTMLElement} editor
 * @param {Range} range
 */
export function isReplaceable(editor, range) {
  if (range.collapsed) return true;
  return ![...editor.querySelectorAll(UNTOUCHABLE)].some((node) => range.intersectsNode(node));
}

/**
 * @param {HTMLElement} editor
 * @param {Range} range
 * @param {string} text
 */
export function replaceRange(editor, range, text) {
  editor.focus({ preventScroll: true });
  const { startContainer, startOffset, endContainer, endOffset } = range;
  getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  insert(text);
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {string} value
 */
export function replaceValue(box, value) {
  box.focus();
  if (document.activeElement !== box) throw new Error("The field is not on show.");
  // Number and date boxes have no selection range.
  if (box.selectionStart === null) {
    box.select();
    insert(value);
    return;
  }
  const { start, removed, inserted } = changeBetween(box.value, value);
  box.setSelectionRange(start, start + removed.length);
  if (removed || inserted) insert(inserted);
}

/** @param {string} text */
function insert(text) {
  if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
    throw new Error("The page refused the edit.");
  }
}

/**
 * Makes one Ctrl+Z take back several fixes that were applied together.
 * @param {HTMLElement} editor
 * @param {Tracker} tracker
 * @param {AbortSignal} signal
 * @returns {(texts: string[]) => void} Takes the text before each fix, then after the last.
 */
export function undoTogether(editor, tracker, signal) {
  /** @type {string[]} */
  let texts = [];
  /** @param {KeyboardEventInit} key */
  const finish = (key) => {
    for (let left = texts.length; left > 0 && texts.slice(1, -1).includes(tracker.text); left--) {
      // An editor with a history of its own takes the key; otherwise the browser's is in use.
      const event = new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true });
      tracker.asPerson(() => editor.dispatchEvent(event) && document.execCommand("undo"));
    }
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key, code, keyCode, ctrlKey, metaKey } = event;
    const isUndo = event.isTrusted && hasCommandKey(event) && key === "z" && !event.shiftKey;
    if (!isUndo || texts.length < 3 || tracker.text !== texts.at(-1)) return;
    setTimeout(guarded(() => finish({ key, code, keyCode, ctrlKey, metaKey })));
  };
  return (next) => {
    if (texts.length === 0) listen(editor.parentElement ?? editor, ["keydown"], onKey, signal);
    texts = next;
  };
}
