/** Underlines text with CSS custom highlights, which add no node to the editor. */

/**
 * @typedef {"fix" | "doubt" | "flag"} MarkKind A doubt is a fix that may change the meaning.
 * @typedef {{kind: MarkKind, range: Range, about: object}} Mark `about` is the fix or flag.
 * @typedef {{about: object, box: DOMRect}} Underlined `box` is the part of it on one line.
 */

const STYLE = `
::highlight(athena-fix) { text-decoration: underline solid #12917c 2px; }
::highlight(athena-doubt) { text-decoration: underline dashed #b3700a 2px; }
::highlight(athena-flag) { text-decoration: underline wavy #b3700a 1px; }`;

/** @type {Record<MarkKind, Highlight> | undefined} */
let highlights;

function registered() {
  if (!highlights) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    highlights = { fix: new Highlight(), doubt: new Highlight(), flag: new Highlight() };
    for (const [kind, highlight] of Object.entries(highlights)) CSS.highlights.set(`athena-${kind}`, highlight);
  }
  return highlights;
}

/** The underlines of one draft. */
export class Underlines {
  /** @type {Mark[]} */
  #marks = [];

  /** @param {Mark[]} marks Replace the earlier ones. */
  show(marks) {
    for (const { kind, range } of this.#marks) registered()[kind].delete(range);
    for (const { kind, range } of marks) registered()[kind].add(range);
    this.#marks = marks;
  }

  /**
   * The innermost underline at a point of the viewport.
   * @param {number} x
   * @param {number} y
   * @returns {Underlined | null}
   */
  at(x, y) {
    const lines = this.#marks.flatMap(({ range, about }) => [...range.getClientRects()].map((box) => ({ about, box })));
    const hit = lines.filter(({ box }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom + 2);
    return hit.sort((a, b) => a.box.width - b.box.width)[0] ?? null;
  }
}
