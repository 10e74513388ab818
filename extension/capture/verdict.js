/** Tells a correction from changes that say nothing about the draft's wording. */

import { linksIn, withoutSpace, wordsOf } from "./text.js";

const PLACEHOLDER = /\{\{[^{}\n]{1,60}\}\}|\{[^{}\n]{1,60}\}|\[[^[\]\n]{1,60}\]|<[^<>@\n]{1,60}>/;
const SENTENCE_END = /\n|(?<=[.!?])\s|(?<=[。！？])/;
const LONGEST_FILLING = 80;

/**
 * False when the person only moved text, added links or filled in placeholders.
 * @param {string} before
 * @param {string} after
 */
export function isCorrection(before, after) {
  if (withoutLineEndSpace(before) === withoutLineEndSpace(after)) return false;
  // The same words laid out differently: paragraphs were split or joined on purpose.
  if (withoutSpace(before) === withoutSpace(after)) return true;
  const newLinks = linksIn(after).filter((link) => !before.includes(link));
  const unlinked = newLinks.reduce((text, link) => text.replace(link, ""), after);
  return ![unlinked, after].some((text) => isRearranged(before, text));
}

/** @param {string} text */
function withoutLineEndSpace(text) {
  return text.replace(/ +$/gm, "").trim();
}

/**
 * @param {string} before
 * @param {string} after
 */
function isRearranged(before, after) {
  const added = sentencesOf(after);
  const lost = sentencesOf(before).filter((sentence) => {
    const same = added.indexOf(sentence);
    const match = same >= 0 ? same : added.findIndex((other) => fills(sentence, other));
    if (match >= 0) added.splice(match, 1);
    return match < 0;
  });
  const [from, to] = [lost.join(" "), added.join(" ")];
  return fills(from, to) || hasSameWords(from, to);
}

/** @param {string} text */
function sentencesOf(text) {
  return text
    .split(SENTENCE_END)
    .map((sentence) => sentence.replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

/**
 * Whether `text` is `template` with something short in place of each placeholder.
 * @param {string} template
 * @param {string} text
 */
function fills(template, text) {
  const [first = "", ...rest] = template.split(PLACEHOLDER);
  if (rest.length === 0 || !text.startsWith(first)) return false;
  let at = first.length;
  return rest.every((part, index) => {
    const isLast = index === rest.length - 1;
    const found = isLast ? text.length - part.length : text.indexOf(part, at + 1);
    const fits = found > at && found - at <= LONGEST_FILLING && text.startsWith(part, found);
    at = found + part.length;
    return fits;
  });
}

/**
 * Whether two texts have the same words and marks, in whatever order.
 * @param {string} before
 * @param {string} after
 */
function hasSameWords(before, after) {
  const parts = (/** @type {string} */ text) => [...wordsOf(text), ...withoutSpace(text)].sort().join(" ");
  return parts(before) === parts(after);
}
