/** Describes a page's structure for a bug report, with all of its text masked. */

/** Attributes that name a kind of element, never its content. */
const STRUCTURAL =
  /^(class|role|name|type|contenteditable|g_editable|command|selector|jsname|aria-(haspopup|hidden|expanded)|data-(test-id|selenium-test|card-type|crm-location|smartmail|deferred-property-input-\w+))$/;
const OPAQUE = new Set(["script", "style", "svg", "template", "noscript"]);
const MOST_ELEMENTS = 20_000;
const LONGEST_MASK = 12;

/** @param {string} text */
function masked(text) {
  return "x".repeat(Math.min(text.trim().length, LONGEST_MASK));
}

/**
 * Test ids can end in a record's number, an address or a name.
 * @param {Attr} attribute
 */
function describeAttribute({ name, value }) {
  const plain = STRUCTURAL.test(name) && /^[\w +-]*$/.test(value);
  const isLabel = name !== "class" && value.includes(" ");
  return ` ${name}="${plain && !isLabel ? value.replace(/\d{3,}/g, "0") : masked(value)}"`;
}

/**
 * @param {Node} node
 * @param {string} indent
 * @returns {Generator<string>}
 */
function* linesOf(node, indent) {
  if (node instanceof Text && node.data.trim()) yield indent + masked(node.data);
  if (!(node instanceof Element) || node.localName.startsWith("athena-")) return;
  yield `${indent}<${node.localName}${[...node.attributes].map(describeAttribute).join("")}>`;
  if (OPAQUE.has(node.localName)) return;
  for (const child of node.childNodes) yield* linesOf(child, `${indent} `);
}

export function pageReport() {
  const path = location.pathname.replace(/[^/]*[^a-z/-][^/]*/g, "0");
  const lines = [`Athena ${chrome.runtime.getManifest().version} on ${location.host}${path}`];
  for (const line of linesOf(document.body, "")) {
    if (lines.push(line) > MOST_ELEMENTS) return `${lines.join("\n")}\n(cut short)\n`;
  }
  return `${lines.join("\n")}\n`;
}
