/** Sorts the saved changes to one record into corrections and decisions. */

import { PROGRESS_NAME } from "./selectors.js";

/**
 * @typedef {{before: string, after: string}} ValueChange
 *
 * @typedef {object} RecordEvent
 * @property {"correction" | "decision" | "approval"} kind
 * @property {string} draftKey
 * @property {Record<string, string>} before
 * @property {Record<string, string>} after
 */

/** Changes this close together are one decision, such as a new stage and its next step. */
const TOGETHER_MS = 120_000;

export class RecordChanges {
  #key = crypto.randomUUID();
  /** What each corrected property first held. @type {Map<string, string>} */
  #prefilled = new Map();
  /** @type {{key: string, at: number, changes: Map<string, ValueChange>}} */
  #decision = { key: "", at: -Infinity, changes: new Map() };
  #isOwn;

  /** @param {(name: string, value: string) => boolean} isOwn Whether the person entered a value. */
  constructor(isOwn) {
    this.#isOwn = isOwn;
  }

  /**
   * The events for one save of an existing record.
   * @param {Map<string, ValueChange>} changes
   * @param {Record<string, string>} values Every property on show.
   * @returns {RecordEvent[]}
   */
  saved(changes, values) {
    /** @type {RecordEvent[]} */
    const events = [];
    /** @type {Map<string, ValueChange>} */
    const decided = new Map();
    for (const [name, change] of changes) {
      if (this.#corrects(name, change)) events.push(this.#correction(name, change, values));
      else decided.set(name, change);
    }
    if (decided.size > 0) events.push(this.#decide(decided, values));
    return events;
  }

  /**
   * The event for a new record. Whatever its form opened with was prefilled, even the stage.
   * @param {Map<string, ValueChange>} changes
   * @param {Record<string, string>} values
   * @returns {RecordEvent[]}
   */
  created(changes, values) {
    const corrections = new Map([...changes].filter(([, { before }]) => before));
    const prefilled = Object.entries(values).some(([name, value]) => value && !changes.has(name));
    const draftKey = this.#key;
    /** @type {RecordEvent[]} */
    const events = [];
    if (corrections.size > 0) events.push({ kind: "correction", draftKey, ...sides(corrections, values) });
    else if (prefilled) events.push({ kind: "approval", draftKey, ...sides(corrections, values) });
    // Filling in blanks corrects nothing, and a form filled in by hand is the person's own work.
    return events;
  }

  /**
   * @param {string} name
   * @param {ValueChange} change
   */
  #corrects(name, { before }) {
    if (this.#prefilled.has(name)) return true;
    return before !== "" && !PROGRESS_NAME.test(name) && !this.#isOwn(name, before);
  }

  /**
   * A second go at a property replaces the first, by sharing its key.
   * @param {string} name
   * @param {ValueChange} change
   * @param {Record<string, string>} values
   * @returns {RecordEvent}
   */
  #correction(name, { before, after }, values) {
    const first = this.#prefilled.get(name) ?? before;
    this.#prefilled.set(name, first);
    const change = new Map([[name, { before: first, after }]]);
    const kind = first === after ? "approval" : "correction";
    return { kind, draftKey: `${this.#key}:${name}`, ...sides(change, values) };
  }

  /**
   * Each save is recorded at once, with the ones just before it, whose event it replaces.
   * @param {Map<string, ValueChange>} changes
   * @param {Record<string, string>} values
   * @returns {RecordEvent}
   */
  #decide(changes, values) {
    const at = performance.now();
    const earlier = this.#decision;
    const repeats = [...changes.keys()].some((name) => earlier.changes.has(name));
    this.#decision =
      repeats || at - earlier.at > TOGETHER_MS
        ? { key: crypto.randomUUID(), at, changes }
        : { key: earlier.key, at, changes: new Map([...earlier.changes, ...changes]) };
    const { key: draftKey, changes: all } = this.#decision;
    return { kind: "decision", draftKey, ...sides(all, values) };
  }
}

/**
 * @param {Map<string, ValueChange>} changes
 * @param {Record<string, string>} values
 */
function sides(changes, values) {
  const [before, after] = [{ ...values }, { ...values }];
  for (const [name, change] of changes) [before[name], after[name]] = [change.before, change.after];
  return { before, after };
}
