/**
 * Every HubSpot selector. They are test ids, which are the same in every language. None was seen
 * on the live site, so the adapter falls back on behaviour wherever one is missing.
 */

/** @param {string} match An attribute operator and value, such as `=creator`. */
const hook = (match) => `[data-test-id${match}], [data-selenium-test${match}]`;

const PROPERTY = "[data-selenium-test^=property-input-]";
const LAYOUT = ["left-sidebar", "crm-events-viz-timeline", "records-right-sidebar"];

export const HUBSPOT = {
  /** ProseMirror, `rte-content`, or any other rich editor. */
  editor: "[contenteditable=true]:not([contenteditable=true] *)",
  proseMirror: ".ProseMirror",
  /** Widgets are suggestions and placeholders. Mentions and tokens are part of the text. */
  notDraft: [
    ".ProseMirror-widget, blockquote[type=cite], .hs_reply_wrap, .hs_reply",
    "[class*=signature], [data-hs-signature], [class*=gmail_quote]",
    hook("*=signature"),
    hook("*=quote"),
  ].join(", "),
  ghost: "[contenteditable=false]",

  /** Breeze's prompt is an `rte-content` editor too. */
  breezeFrame: "iframe:is([src*=chatspot], [id*=chatspot], [name*=chatspot], [data-test-id*=chatspot])",
  breezeChat: `${hook("=chat-send-button")}, ${hook("=assistant-message")}`,
  breeze: ["breeze", "copilot", "chatspot", "content-assistant"].map((w) => hook(`*=${w}`)).join(),

  opener: hook("^=create-engagement-"),
  save: [
    hook("=activity-creator-window-footer-save-button"),
    hook("=rich-text-editor-controls__save-btn"),
    hook("=sequence-enroll-controls__save-btn"),
  ].join(", "),
  button: "button, [role=button], input[type=submit]",
  /** Buttons that format text or open menus never save. */
  tool: "[role=toolbar] *, [aria-haspopup], [aria-pressed], [role=tab]",
  window: "[role=dialog], form",
  subject: hook("=email-subject-input"),
  from: hook("=communicator-from-address"),
  timeline: hook("=crm-events-viz-timeline"),
  layout: LAYOUT.map((name) => hook(`=${name}`)).join(", "),
  refusal: "[role=alertdialog]",

  /** The control may be of any tag. Its test id ends in the property's internal name. */
  property: `${PROPERTY}:not([data-selenium-test$=-skeleton], [data-selenium-test$=-phone-button])`,
  /** A row that shows text until it is clicked, and then swaps in a control. */
  deferred: "[data-deferred-property-input-root]",
  deferredName: "[data-selenium-test=profile-properties-list] span[data-test-id]",
  /** These cards show another record's properties. */
  association: "[data-card-type^=ASSOCIATION]",
  sensitive: [
    "[type=password], [autocomplete^=cc-], [autocomplete*=password], [autocomplete=one-time-code]",
    "[data-sensitive]:not([data-sensitive=false]), [data-sensitivity*=sensitive]:not([data-sensitivity^=non])",
    hook("*=sensitive"),
  ].join(", "),
  option: "[role=option]",
  /** Where a closed dropdown has one, its values are codes; otherwise they are labels. */
  codedOption: "[data-option-value]",
  optionList: "[role=listbox]",
  preview: "[data-crm-location=CRM_OBJECT_PREVIEW]",
  recordLink: "a[href*='/contacts/']",
  createForm: hook("=creator"),
  create: "[data-selenium-test=create], [data-selenium-test^=create-and]",
  saveBar: "[data-key='crm_components.UniversalSaveBar.save']",
};

export const PROPERTY_PREFIX = "property-input-";

/** Internal names of properties that are never read. */
export const SENSITIVE_NAME =
  /passw|passcode|secret|token|api_?key|credential|credit|debit|card_?(n|exp|holder)|payment(?!_terms)|bank|routing|account_n(o|um)|social_sec|national_id|tax_?id|passport|licen[cs]e_n|salary|birth|medical|diagnos|sensitive|(^|_)(ssn|pin|cvv|cvc|cc|iban|bic|swift|dob)(_|$)/i;

/** Moving one of these on is ordinary progress. */
export const PROGRESS_NAME = /stage$|^(hs_)?pipeline$|status$/;

/** @param {Element} element */
export function hookOf(element) {
  const names = ["data-selenium-test", "data-test-id", "name"];
  return names.map((name) => element.getAttribute(name) ?? "").join(" ");
}
