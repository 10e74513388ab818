/**
 * Remembers, as hashes, the property values that the person entered, so that changing one of
 * them next week is not taken for the correction of a machine's value.
 */

import { hashOf } from "../../capture/text.js";

/** @import { Account } from "../../shared/link.js" */

export class OwnValues {
  /** @type {Record<string, number>} */
  #hashes = {};
  #draftKey;

  /** @param {string | undefined} thread Names the record. Without it nothing outlives the page. */
  constructor(thread) {
    this.#draftKey = thread && `values:${thread}`;
  }

  /** @param {Account} account */
  async load(account) {
    if (!this.#draftKey || !account.state.active) return;
    const { baseline } = await account.call("baseline.get", { draftKey: this.#draftKey });
    this.#hashes = { ...baseline, ...this.#hashes };
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  has(name, value) {
    return this.#hashes[name] === hashOf(value);
  }

  /**
   * @param {Account} account
   * @param {Map<string, {after: string}>} changes
   */
  async add(account, changes) {
    for (const [name, { after }] of changes) this.#hashes[name] = hashOf(after);
    if (!this.#draftKey || !account.state.active) return;
    await account.queue("baseline.put", { draftKey: this.#draftKey, baseline: this.#hashes });
  }
}
