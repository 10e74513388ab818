/** Reads and writes the properties of a record. Sensitive ones have no name here, so no value. */

import { isTextBox, labelOf } from "../../capture/dom.js";
import { replaceValue } from "../../capture/editing.js";
import { HUBSPOT, PROPERTY_PREFIX, SENSITIVE_NAME } from "./selectors.js";

/** @typedef {{name: string, control: HTMLElement}} Property */

const CONTROLS = `${HUBSPOT.property}, ${HUBSPOT.deferred}`;
const SCOPES = `${HUBSPOT.createForm}, ${HUBSPOT.preview}`;
/** A card or account number typed into a field with a harmless name. */
const PAYMENT_NUMBER = /\b(?:\d[ -]?){14,18}\d\b|\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}/;
const NO_VALUE = /^[-–—]+$/;

/**
 * The property that an element is part of.
 * @param {Element} element
 * @returns {Property | null}
 */
export function propertyAt(element) {
  const found = element.closest(CONTROLS);
  const control = found?.querySelector(HUBSPOT.property) ?? found;
  if (!(control instanceof HTMLElement)) return null;
  const name = control.matches(HUBSPOT.property)
    ? control.dataset.seleniumTest?.slice(PROPERTY_PREFIX.length)
    : control.closest(HUBSPOT.deferredName)?.getAttribute("data-test-id");
  if (!name || SENSITIVE_NAME.test(name) || control.querySelector(HUBSPOT.sensitive)) return null;
  return control.closest(`${HUBSPOT.association}, ${HUBSPOT.sensitive}`) ? null : { name, control };
}

/**
 * The create form or preview panel around an element, or else the page's body.
 * @param {Element} element
 * @returns {HTMLElement}
 */
export function scopeOf(element) {
  return element.closest(SCOPES) ?? document.body;
}

/**
 * @param {HTMLElement} scope
 * @returns {Map<string, HTMLElement>}
 */
export function controlsIn(scope) {
  const controls = new Map();
  for (const element of scope.querySelectorAll(CONTROLS)) {
    const property = scopeOf(element) === scope && propertyAt(element);
    if (property) controls.set(property.name, property.control);
  }
  return controls;
}

/**
 * @param {HTMLElement} scope
 * @returns {Record<string, string>}
 */
export function valuesIn(scope) {
  return Object.fromEntries([...controlsIn(scope)].map(([name, one]) => [name, valueIn(one)]));
}

/** @param {HTMLElement} control */
export function boxOf(control) {
  const box = isTextBox(control) ? control : control.querySelector("input, textarea");
  return isTextBox(box) ? box : null;
}

/** @param {HTMLElement} control */
export function valueIn(control) {
  const value = rawValue(control).trim();
  return NO_VALUE.test(value) || PAYMENT_NUMBER.test(value) ? "" : value;
}

/** @param {HTMLElement} control */
function rawValue(control) {
  if (control instanceof HTMLSelectElement) return control.value;
  const box = boxOf(control);
  if (box instanceof HTMLInputElement && box.type === "checkbox") return String(box.checked);
  if (box) return box.value;
  // A closed dropdown holds an option for its value.
  const option = control.querySelector(HUBSPOT.option);
  return option ? optionValue(option) : (control.textContent ?? "");
}

/** @param {Element} option */
export function optionValue(option) {
  return option.getAttribute("data-option-value") ?? labelOf(option);
}

/**
 * Sets a property as the person would: by typing, or by opening its list and choosing.
 * @param {() => HTMLElement | undefined} find The control, which a click may replace.
 * @param {string} value
 */
export async function writeProperty(find, value) {
  let control = find();
  if (control && !boxOf(control)) {
    await press(control.firstElementChild ?? control);
    control = find();
  }
  const box = control && boxOf(control);
  if (box) return replaceValue(box, value);
  const option = [...document.querySelectorAll(HUBSPOT.option)].find(
    (one) => one.checkVisibility() && [optionValue(one), labelOf(one)].includes(value),
  );
  if (!option) throw new Error("The property does not offer that value.");
  await press(option);
}

/** @param {Element} element */
async function press(element) {
  for (const type of ["mousedown", "mouseup", "click"]) {
    element.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true }));
  }
  await new Promise(requestAnimationFrame);
}
