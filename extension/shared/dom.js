/** Builds DOM node by node. A string is always text, never markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Creates an element. `onclick` and the like add listeners; false, null and undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter((child) => child !== false && child != null));
}

/**
 * A button that only a person can press: a click made by a script does nothing.
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onPress
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export function button(label, onPress, attributes = {}) {
  return h("button", { type: "button", ...attributes, onclick: (event) => event.isTrusted && onPress(event) }, label);
}

/**
 * Returns a function that draws a list into `parent`. The node of an item that has not changed is
 * kept, so that it does not lose the focus or vanish under the pointer.
 * @template Item
 * @param {Element} parent
 * @param {(item: Item) => Element} draw
 * @returns {(items: Item[]) => void}
 */
export function stableList(parent, draw) {
  /** @type {Map<string, Element>} */
  let drawn = new Map();
  return (items) => {
    const previous = drawn;
    drawn = new Map();
    for (const item of items) {
      const key = JSON.stringify(item);
      drawn.set(key, previous.get(key) ?? draw(item));
    }
    for (const [key, node] of previous) if (!drawn.has(key)) node.remove();
    [...drawn.values()].forEach((node, index) => {
      if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
    });
  };
}

/**
 * An element that the page's HTML is known to hold.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
