/** Builds nodes one by one, as a page under Trusted Types must. `spec` is like "div.a.b". */
export function h(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length > 0) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Selects the first place where one text node of `root` has `words`, or one end of that. */
export function select(root, words, collapse) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const start = node.data.replaceAll("\u00a0", " ").indexOf(words);
    if (start < 0) continue;
    const end = start + words.length;
    root.focus();
    const [from, to] = { start: [start, start], end: [end, end] }[collapse] ?? [start, end];
    getSelection().setBaseAndExtent(node, from, node, to);
    return;
  }
  throw new Error(`The editor does not have "${words}".`);
}
