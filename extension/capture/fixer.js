/** Shows fixes in a draft, applies them, and knows which are still applied. */

import { AthenaError } from "../shared/messages.js";
import { isReplaceable, replaceText, select, unformatting } from "./editing.js";
import { stylesOf } from "./formatting.js";
import { contain } from "./guard.js";
import { inUnits, styleOf } from "./text.js";
import { Underlines } from "./underlines.js";
import { UndoGroups } from "./undoing.js";

/** @import { BriefFix as Fix, BriefFlag as Flag } from "../shared/operations.js" */
/** @import { FieldTracker } from "./fields.js" */
/** @import { Tracker } from "./tracker.js" */

/** @typedef {{ids: string[], start: number, end: number, text: string}} Edit In UTF-16 units. */

/**
 * Later fixes first, so that the offsets of the others hold. Insertions at one place are
 * reversed too, so that they read in the order listed.
 * @param {Fix[]} fixes
 */
function backwards(fixes) {
  return fixes.toReversed().sort((a, b) => b.start - a.start || b.end - a.end);
}

/**
 * @param {string} value
 * @param {Fix[]} fixes
 */
export function withFixes(value, fixes) {
  const characters = [...value];
  for (const { start, end, text } of backwards(fixes)) characters.splice(start, end - start, text);
  return characters.join("");
}

export class Fixer {
  /** `read` gives what the fix changed. @type {{ids: string[], read: () => string, before: string, after: string, undone: boolean}[]} */
  #applied = [];
  /** Which words have which formatting, wherever they stand. */
  #formatting = () => {
    const view = this.#tracker.read();
    return JSON.stringify(stylesOf(view.text, view.spans()).map(({ style, text }) => [style, text]));
  };
  underlines = new Underlines();
  #editor;
  #tracker;
  #fields;
  #undoGroups;

  /**
   * @param {HTMLElement} editor
   * @param {Tracker} tracker
   * @param {FieldTracker} fields
   * @param {AbortSignal} signal
   */
  constructor(editor, tracker, fields, signal) {
    this.#editor = editor;
    this.#tracker = tracker;
    this.#fields = fields;
    const state = () => JSON.stringify([fields.read(), tracker.read().text, this.#formatting()]);
    const asPerson = (/** @type {() => void} */ edit) => {
      this.review(true);
      tracker.asPerson(edit);
    };
    this.#undoGroups = new UndoGroups(editor, { state, asPerson }, signal);
    signal.addEventListener("abort", () => this.underlines.show([]));
  }

  get appliedIds() {
    return this.#applied.flatMap(({ ids, undone }) => (undone ? [] : ids));
  }

  /** @param {string} id Of a fix that may have been applied here, and undone. */
  knows(id) {
    return this.#applied.some(({ ids }) => ids.includes(id));
  }

  /**
   * Whether a fix can be made without harm to a link or a table, which the service cannot see.
   * @param {Fix} fix
   */
  canApply(fix) {
    if (styleOf(fix)) return true;
    if (fix.field !== "content") return this.#fields.canWrite(fix.field);
    const view = this.#tracker.read();
    return isReplaceable(this.#editor, view, inUnits(view.text, fix), fix.text);
  }

  /**
   * @param {Fix[]} fixes
   * @param {Flag[]} flags
   */
  underline(fixes, flags) {
    const view = this.#tracker.read();
    /** @type {(kind: import("./underlines.js").MarkKind, spans: (Fix | Flag)[]) => import("./underlines.js").Mark[]} */
    const marks = (kind, spans) =>
      spans.flatMap((span) => {
        const inBody = span.field === "content" || styleOf(span);
        const range = inBody && view.rangeOf(visible(view.text, inUnits(view.text, span)));
        return range ? [{ kind, range, about: span }] : [];
      });
    this.underlines.show([
      ...fixes.flatMap((fix) => marks(fix.sensitive ? "doubt" : "fix", [fix])),
      ...marks("flag", flags),
    ]);
  }

  /**
   * Makes every fix that can be made, and leaves the caret in the words where it was.
   * @param {Fix[]} fixes Their offsets must be into the present text.
   */
  async apply(fixes) {
    const text = this.#tracker.text;
    const putCaretBack = this.#holdCaret();
    const endStep = this.#undoGroups.begin();
    let failed = false;
    /** @type {(ids: string[], read: () => string, edit: () => unknown) => Promise<boolean>} */
    const step = async (ids, read, edit) => {
      const before = read();
      try {
        // ProseMirror reads an edit in a microtask, and may then draw the paragraph anew.
        await edit();
      } catch (error) {
        contain(error);
      }
      const after = read();
      endStep();
      if (after !== before) this.#applied.push({ ids, read, before, after, undone: false });
      else failed = true;
      return after !== before;
    };
    for (const [name, value] of Object.entries(this.#fields.read())) {
      const own = fixes.filter((fix) => fix.field === name);
      const write = () => this.#fields.write(name, withFixes(value, own));
      if (own.length > 0) await step(idsOf(own), () => this.#fields.read()[name], write);
    }
    // Opening a field takes a moment, in which the person may type. Then no offset holds.
    const isUnchanged = () => this.#tracker.text === text;
    for (const fix of fixes.filter(styleOf)) {
      if (!isUnchanged()) break;
      await step([fix.id], this.#formatting, () => this.#unformat(fix, endStep));
    }
    const made = [];
    failed ||= !isUnchanged();
    for (const edit of isUnchanged() ? editsOf(text, fixes) : []) {
      const replace = () => replaceText(this.#editor, this.#tracker.read(), edit, edit.text);
      if (
        await step(
          edit.ids,
          () => this.#tracker.text,
          () => this.#tracker.asPerson(replace),
        )
      )
        made.push(edit);
    }
    putCaretBack(made);
    if (failed) throw new AthenaError("partly", "The page did not take every fix.");
  }

  /** Notices fixes that were undone or redone. It runs on every key, so formatting waits for `thoroughly`. */
  review(thoroughly = false) {
    for (const fix of this.#applied) {
      if (!thoroughly && fix.read === this.#formatting) continue;
      const now = fix.read();
      if (now === fix.before) fix.undone = true;
      else if (now === fix.after) fix.undone = false;
    }
  }

  /**
   * @param {Fix} fix
   * @param {() => void} endStep
   */
  #unformat(fix, endStep) {
    const view = this.#tracker.read();
    const [style = "", range] = [styleOf(fix), view.rangeOf(inUnits(view.text, fix))];
    // The commands toggle, and would put back what an earlier one has taken along.
    const isThere = view.spans().some((span) => span.style === style && span.start < fix.end && fix.start < span.end);
    for (const command of range && isThere ? unformatting(this.#editor, range, style) : []) {
      this.#tracker.asPerson(command);
      endStep();
    }
  }

  /** @returns {(made: Edit[]) => void} Takes the edits, last first. With no caret, it goes to the end. */
  #holdCaret() {
    const selection = getSelection();
    const view = this.#tracker.read();
    const inEditor = selection?.rangeCount && this.#editor.contains(selection.anchorNode);
    const held = inEditor ? selection.getRangeAt(0).cloneRange() : null;
    const offsets = held
      ? [view.offsetOf(held.startContainer, held.startOffset), view.offsetOf(held.endContainer, held.endOffset)]
      : [view.text.length, view.text.length];
    const box = document.activeElement instanceof HTMLInputElement ? document.activeElement : null;
    return (made) => {
      if (box?.isConnected) return box.focus();
      const [start, end] = offsets.map((offset) => (offset === null ? null : made.reduce(moved, offset)));
      const range = start === null || end === null ? held : this.#tracker.read().rangeOf({ start, end });
      if (range) select(this.#editor, range);
    };
  }
}

/** @param {Fix[]} fixes */
function idsOf(fixes) {
  return fixes.map((fix) => fix.id);
}

/**
 * The body's fixes, last first. Neighbours are made as one, so that two cuts which together take
 * a paragraph are seen to.
 * @param {string} text
 * @param {Fix[]} fixes
 */
function editsOf(text, fixes) {
  /** @type {Edit[]} */
  const edits = [];
  for (const fix of backwards(fixes.filter(({ field }) => field === "content"))) {
    const { start, end } = inUnits(text, fix);
    const next = edits.at(-1);
    if (next?.start === end) Object.assign(next, { ids: [...next.ids, fix.id], start, text: fix.text + next.text });
    else edits.push({ ids: [fix.id], start, end, text: fix.text });
  }
  return edits;
}

/**
 * Where an offset is after an edit. One inside it goes to its end.
 * @param {number} offset
 * @param {Edit} edit
 */
function moved(offset, { start, end, text }) {
  return offset <= start ? offset : Math.max(offset, end) + text.length - (end - start);
}

/**
 * An insertion has no width, so the character beside it is underlined.
 * @param {string} text
 * @param {{start: number, end: number}} span
 */
function visible(text, { start, end }) {
  if (start < end) return { start, end };
  const leansLeft = start > 0 && text[start - 1] !== "\n";
  return leansLeft ? { start: start - 1, end } : { start, end: end + 1 };
}
