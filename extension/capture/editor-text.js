/** Reads a rich editor as plain text, and maps offsets in that text back to the DOM. */

/**
 * A stretch of the text and the node that shows it: a text node, a `br` or an emoji image.
 * @typedef {{node: Node, offset: number, start: number, length: number}} Segment
 */

const BLOCKS = new Set(
  "ADDRESS BLOCKQUOTE DD DIV DL DT H1 H2 H3 H4 H5 H6 HR LI OL P PRE SECTION TABLE TD TH TR UL".split(" "),
);
const NEVER_TEXT = "script, style, [hidden], [style*='display: none'], [style*='display:none']";
const VISIBLE_RUN = /[^\u200b\ufeff]+/g;
const PLAIN_RUN = /^[^\n\u200b\ufeff]+$/;
// Plain-text mail marks its signature and quote by convention, with no markup.
const PLAIN_SIGNATURE = /(?:^|\n)-- \n/;
const PLAIN_QUOTE = /(?:^|\n)[^\n@]*@[^\n]*:\n+>/;

export class EditorText {
  /** @type {Segment[]} */
  #segments = [];
  #raw = "";
  #atLineStart = true;
  #skip;
  #leading = 0;
  text = "";

  /**
   * @param {HTMLElement} editor
   * @param {string} skip Selects what is not the draft. Such elements are never entered.
   */
  constructor(editor, skip) {
    this.#skip = `${skip}, ${NEVER_TEXT}`;
    this.#readChildren(editor);
    this.#trim();
  }

  /**
   * Whether a text node was, and still is, one plain stretch of a line.
   * @param {Text} node
   */
  canPatch(node) {
    const [segment, another] = this.#segments.filter((one) => one.node === node);
    if (!segment || another) return false;
    return PLAIN_RUN.test(node.data) && this.#raw[segment.start + segment.length - 1] !== "\n";
  }

  /**
   * Catches up with a change inside one text node, as keys make, without reading the others.
   * @param {Text} node One that `canPatch`.
   * @param {string} data
   */
  patch(node, data) {
    const index = this.#segments.findIndex((segment) => segment.node === node);
    const segment = this.#segments[index];
    const end = segment.start + segment.length;
    this.#raw = this.#raw.slice(0, segment.start) + data.replaceAll("\u00a0", " ") + this.#raw.slice(end);
    for (const later of this.#segments.slice(index + 1)) later.start += data.length - segment.length;
    segment.length = data.length;
    segment.offset = 0;
    this.#trim();
  }

  #trim() {
    const own = withoutPlainTail(this.#raw).trimEnd();
    this.text = own.trimStart();
    this.#leading = own.length - this.text.length;
  }

  /**
   * The DOM range that shows `text.slice(start, end)`.
   * @param {{start: number, end: number}} span
   */
  rangeOf({ start, end }) {
    const from = this.#pointAt(start, start < end);
    const to = start < end ? this.#pointAt(end, false) : from;
    if (!from || !to) return null;
    const range = new Range();
    range.setStart(from.node, from.offset);
    range.setEnd(to.node, to.offset);
    return range;
  }

  /**
   * @param {number} offset
   * @param {boolean} leanRight Between two nodes, choose the later one.
   */
  #pointAt(offset, leanRight) {
    const at = offset + this.#leading;
    const touching = this.#segments.filter(({ node, start, length }) =>
      node.nodeName === "BR" ? at === start : start <= at && at <= start + length,
    );
    const segment = leanRight ? touching.at(-1) : touching[0];
    if (!segment) return null;
    const { node, start } = segment;
    if (node instanceof Text) return { node, offset: segment.offset + at - start };
    if (!node.parentNode) return null;
    const index = Array.prototype.indexOf.call(node.parentNode.childNodes, node);
    return { node: node.parentNode, offset: index + (at > start ? 1 : 0) };
  }

  /** @param {Node} parent */
  #readChildren(parent) {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) this.#readText(node);
      else if (node instanceof Element) this.#readElement(node);
    }
  }

  /** @param {Text} node */
  #readText(node) {
    const { data } = node;
    if (isSourceIndent(node, data)) return;
    for (const run of data.matchAll(VISIBLE_RUN)) {
      this.#add(node, run.index, run[0].replaceAll("\u00a0", " "));
    }
  }

  /** @param {Element} element */
  #readElement(element) {
    const name = element.nodeName;
    if (name === "BR") return this.#add(element, 0, "\n");
    if (name === "IMG") return this.#add(element, 0, element.getAttribute("data-emoji") ?? "");
    const isBlock = BLOCKS.has(name);
    if (isBlock) this.#endLine();
    if (!element.matches(this.#skip)) this.#readChildren(element);
    if (isBlock) this.#endLine();
  }

  #endLine() {
    if (!this.#atLineStart) this.#raw += "\n";
    this.#atLineStart = true;
  }

  /**
   * @param {Node} node
   * @param {number} offset
   * @param {string} text
   */
  #add(node, offset, text) {
    if (!text) return;
    this.#segments.push({ node, offset, start: this.#raw.length, length: text.length });
    this.#raw += text;
    this.#atLineStart = text.endsWith("\n");
  }
}

/**
 * White space that only lays out HTML source between two lines, and shows nothing.
 * @param {Text} node
 * @param {string} data
 */
function isSourceIndent(node, data) {
  if (!/^[ \t\r]*\n\s*$/.test(data)) return false;
  return [node.previousSibling, node.nextSibling].some(
    (sibling) => sibling && (BLOCKS.has(sibling.nodeName) || sibling.nodeName === "BR"),
  );
}

/** @param {string} text */
function withoutPlainTail(text) {
  if (!text.includes("\n>") && !text.includes("-- \n")) return text;
  const cuts = [text.search(PLAIN_SIGNATURE), text.search(PLAIN_QUOTE)].filter((at) => at >= 0);
  return text.slice(0, Math.min(text.length, ...cuts));
}
