/** Chooses where a rule applies. People and companies are picked from those that Athena knows. */

import { call } from "../../../shared/call.js";
import { fill, h } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";
import { SITE_IDS, SITES } from "../../../sites/index.js";
import { attempt } from "../parts/feedback.js";
import { nameOf } from "../parts/format.js";
import { field, input, select } from "../parts/forms.js";
import { hint } from "../parts/layout.js";

/** @import { RuleCondition as Condition, LimitQuery } from "../../../shared/operations.js" */

/**
 * A limit without a value takes the one that the person picks.
 * @type {Record<string, {on: string, value?: string, negated?: boolean, label?: string}>}
 */
const LIMITS = {
  replies: { on: "facet:reply", value: "true" },
  newMail: { on: "facet:reply", value: "false" },
  firstContact: { on: "facet:firstContact", value: "true" },
  known: { on: "facet:firstContact", value: "false" },
  personal: { on: "facet:personal", value: "true" },
  notPersonal: { on: "facet:personal", value: "true", negated: true },
  internal: { on: "internal", value: "true" },
  external: { on: "internal", value: "false" },
  company: { on: "company" },
  notCompany: { on: "company", negated: true },
  recipient: { on: "recipient" },
  notRecipient: { on: "recipient", negated: true },
  ...Object.fromEntries(
    SITE_IDS.map((site) => [site, { on: "app", value: site, label: t("dashOnlyIn", SITES[site].name) }]),
  ),
  pipeline: { on: "facet:pipeline" },
  dealStage: { on: "facet:dealStage" },
};

/** @param {boolean} optional */
export function limitPicker(optional) {
  const codes = [...(optional ? [""] : []), ...Object.keys(LIMITS)];
  const choice = select(codes.map((code) => [code, LIMITS[code]?.label ?? nameOf("Limit", code)]));
  const typed = input({ type: "search", placeholder: t("dashSearchByName") });
  const offers = h("div", { class: "stack offers", role: "radiogroup", "aria-label": t("dashKnownChoices") });
  const picker = h("div", { class: "stack" }, field(t("dashWhich"), typed), offers);
  let latest = 0;

  const showOffers = async () => {
    const [limit, turn] = [LIMITS[choice.value], ++latest];
    picker.hidden = !limit || limit.value !== undefined;
    // What was ticked for the earlier text must not be saved for this one.
    fill(offers);
    if (picker.hidden) return;
    const on = /** @type {LimitQuery["on"]} */ (limit.on);
    const { items } = await call("rules.limits", { on, query: typed.value });
    if (turn !== latest) return;
    // A whole address or domain means itself, even where it is part of a known one.
    const isMeant = items.length === 1 && /^[^.]+$/.test(typed.value);
    const drawn = items.map((offer) => drawOffer(offer, isMeant));
    fill(offers, drawn.length ? drawn : hint(t(`dashNoOffer_${on}`.replace(/_facet:.*/, "_facet"))));
  };
  choice.addEventListener("change", () => attempt(showOffers));
  typed.addEventListener("input", () => attempt(showOffers));
  showOffers();

  /**
   * The service makes out a typed name, address or domain, and refuses any other.
   * @returns {Condition[]}
   */
  const conditions = () => {
    if (!choice.value) return [];
    const { on, value, negated = false } = LIMITS[choice.value];
    const ticked = [...offers.querySelectorAll("input")].find(({ checked }) => checked)?.value;
    const chosen = value ?? ticked ?? (on.startsWith("facet:") ? "" : typed.value.trim());
    if (!chosen) throw new Error(t("dashPickOne"));
    return [{ on, negated, value: chosen }];
  };
  return { fields: [field(t("dashLimitLabel"), choice), picker], conditions };
}

/**
 * @param {{value: string, label: string}} offer
 * @param {boolean} checked
 */
function drawOffer({ value, label }, checked) {
  const about = h("span", { dir: "auto" }, label, " ", label !== value && h("span", { class: "muted" }, value));
  return h("label", { class: "choice" }, h("input", { type: "radio", name: "limit", value, checked }), about);
}
