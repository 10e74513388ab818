/** Follows the fields beside a draft, such as its subject and the people in copy. */

/**
 * @typedef {object} Field
 * @property {() => string} read
 * @property {(value: string) => unknown} [write] Changes it as typing would.
 * @property {() => Element | null} [box] Where the person types it. A list of chips has none.
 */

export class FieldTracker {
  /** Each field's last value that the person did not type. @type {Record<string, string>} */
  arrived = {};
  /** Each box's value as the person left it. @type {Record<string, string>} */
  #typed = {};
  /** @type {Set<string>} */
  #announced = new Set();
  #fields;

  /** @param {Record<string, Field>} fields */
  constructor(fields) {
    this.#fields = fields;
  }

  /** @returns {Record<string, string>} */
  read() {
    return Object.fromEntries(Object.entries(this.#fields).map(([name, f]) => [name, f.read()]));
  }

  /** Takes lists as they stand for the baseline: whoever is added later is the person's choice. */
  markArrival() {
    for (const [name, field] of Object.entries(this.#fields)) {
      if (!field.box) this.arrived[name] ??= field.read();
    }
  }

  /** @param {Record<string, string>} arrived From before the draft was closed. */
  restore(arrived) {
    this.arrived = { ...arrived };
    this.#typed = this.read();
  }

  /** Notices boxes that a script has filled, which fires no event. */
  sync() {
    for (const [name, field] of Object.entries(this.#fields)) {
      const value = field.box && field.read();
      if (value && value !== this.#typed[name]) this.arrived[name] = this.#typed[name] = value;
    }
  }

  /** @param {string} name */
  canWrite(name) {
    const field = this.#fields[name];
    return Boolean(field?.write && (!field.box || field.box()?.checkVisibility()));
  }

  /**
   * Changes a field on the person's behalf.
   * @param {string} name
   * @param {string} value
   */
  async write(name, value) {
    this.sync();
    const written = this.#fields[name]?.write?.(value);
    this.#typed[name] = value;
    await written;
  }

  /** @param {Event} event A trusted beforeinput or input. */
  notice(event) {
    const { target } = event;
    const [name, field] = Object.entries(this.#fields).find(([, f]) => f.box?.() === target) ?? [];
    if (!name || !field) return;
    const undoing = event instanceof InputEvent && event.inputType.startsWith("history");
    if (event.type === "beforeinput") {
      this.sync();
      this.#announced.add(name);
    } else if (this.#announced.delete(name) || undoing) {
      this.#typed[name] = field.read();
    }
  }
}
