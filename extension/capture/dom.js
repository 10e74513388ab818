/** Small questions about the page. */

/** @param {Event} event */
export function targetOf(event) {
  return event.target instanceof Element ? event.target : null;
}

/** @param {Element} element */
export function isShown(element) {
  return [element, window.frameElement].every((one) => one?.checkVisibility({ checkVisibilityCSS: true }) ?? true);
}

/**
 * @param {unknown} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTextBox(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/**
 * The element itself and its descendants, where they match.
 * @param {Element} element
 * @param {string} selector
 */
export function matching(element, selector) {
  // Nearly always there is none, and then no list need be made.
  const found = element.querySelector(selector) ? [...element.querySelectorAll(selector)] : [];
  if (element.matches(selector)) found.unshift(element);
  return /** @type {HTMLElement[]} */ (found);
}

/**
 * The ancestors of an element, nearest first, without the body and the root.
 * @param {Element} element
 */
export function* ancestorsOf(element) {
  for (let at = element.parentElement; at && at !== document.body; at = at.parentElement) yield at;
}

/**
 * Whether an event works the control that it is aimed at: the main button, Enter or Space.
 * @param {Event} event
 */
export function isPress(event) {
  if (event instanceof KeyboardEvent) return event.key === "Enter" || event.key === " ";
  return event instanceof MouseEvent && event.button === 0;
}

/** @param {Event} event */
export function isSubmitShortcut(event) {
  return event instanceof KeyboardEvent && event.key === "Enter" && hasCommandKey(event);
}

/** @param {KeyboardEvent} event */
export function hasCommandKey(event) {
  return event.ctrlKey || event.metaKey;
}

/**
 * A control's text as a short name.
 * @param {Element} element
 */
export function labelOf(element) {
  return (element.textContent ?? "").replace(/\s+/g, " ").trim().slice(0, 80);
}
