/** Underlines text with CSS custom highlights, which add no node to the editor. */

const STYLE = `
::highlight(athena-fix) { text-decoration: underline solid #12917c 2px; }
::highlight(athena-flag) { text-decoration: underline wavy #b3700a 1px; }`;

/** @type {Record<"fix" | "flag", Highlight> | undefined} */
let highlights;

function registered() {
  if (!highlights) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    highlights = { fix: new Highlight(), flag: new Highlight() };
    CSS.highlights.set("athena-fix", highlights.fix).set("athena-flag", highlights.flag);
  }
  return highlights;
}

/** The underlines of one draft. */
export class Underlines {
  /** @type {{kind: "fix" | "flag", range: Range}[]} */
  #marks = [];

  /** @param {{kind: "fix" | "flag", range: Range}[]} marks Replace the earlier ones. */
  show(marks) {
    for (const { kind, range } of this.#marks) registered()[kind].delete(range);
    for (const { kind, range } of marks) registered()[kind].add(range);
    this.#marks = marks;
  }
}
