/**
 * A message of _locales/, with `$1`, `$2`… filled in.
 * @param {string} key
 * @param {(string | number)[]} substitutions
 */
export function t(key, ...substitutions) {
  return chrome.i18n.getMessage(key, substitutions.map(String));
}

/**
 * The message `<key>_one` or `<key>_other`, with the count as `$1`.
 * @param {string} key
 * @param {number} count
 * @param {(string | number)[]} substitutions
 */
export function plural(key, count, ...substitutions) {
  const locale = t("locale");
  const form = new Intl.PluralRules(locale).select(count);
  const values = [count.toLocaleString(locale), ...substitutions];
  return t(`${key}_${form}`, ...values) || t(`${key}_other`, ...values);
}

/** Sets the page's language, and the text of each element that has a `data-i18n` key. */
export function translatePage() {
  document.documentElement.lang = t("locale");
  for (const element of document.querySelectorAll("[data-i18n]")) {
    element.textContent = t(element.getAttribute("data-i18n") ?? "");
  }
}
