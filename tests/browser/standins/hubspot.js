/** A stand-in for a HubSpot record page. `window.hubspot` lets a test play the site. */

import { h, select } from "./elements.js";
import { Editor } from "./hubspot-editor.js";
import { associationCard, propertyList } from "./hubspot-properties.js";

const sidebar = h("div", { "data-test-id": "left-sidebar" });
const timeline = h("div", { "data-test-id": "crm-events-viz-timeline" });
const middle = h("div", {}, timeline);
const page = h(".record", {}, sidebar, middle);
const button = (label, onclick, attributes) => h("button", { onclick, ...attributes }, label);

function fieldsOf({ kind, subject, to }) {
  if (kind === "task") return h("textarea", {}, subject);
  if (kind !== "email") return null;
  return [
    h("div", {}, h("span", {}, to)),
    h("div", { "data-selenium-test": "communicator-from-address" }, "sam@seller.example"),
    h("input", { "data-selenium-test": "email-subject-input", value: subject }),
  ];
}

function openComposer(options) {
  const place = h("div");
  const editor = new Editor(place, options);
  const save = () => {
    timeline.append(h("p", {}, editor.text()));
    if (options.ending === "empty") editor.write("");
    else composer.remove();
  };
  const hook = options.hooks && { "data-test-id": "activity-creator-window-footer-save-button" };
  const templates = () => {
    const choose = () => {
      list.remove();
      editor.insert(options.template);
    };
    const list = h(".modal", {}, h("div", { role: "option", onclick: choose }, "Follow-up"));
    document.body.append(list);
  };
  const composer = h(
    ".composer",
    {},
    fieldsOf(options),
    place,
    h("div", { role: "toolbar" }, button("Modèles", templates, { "data-test-id": "templates" })),
    button("Enregistrer", save, hook),
    button("Annuler", () => composer.remove()),
  );
  middle.prepend(composer);
  window.hubspot.editor = editor;
}

function showSaveBar(reset) {
  if (document.querySelector(".b8")) return;
  const hook = { "data-key": "crm_components.UniversalSaveBar.save" };
  const cancel = () => {
    bar.remove();
    reset();
  };
  const bar = h(
    ".b8",
    {},
    button("Sauver", () => bar.remove(), hook),
    button("Annuler", cancel),
  );
  document.body.append(bar);
}

function showCreateForm() {
  const values = JSON.parse(new URLSearchParams(location.search).get("values"));
  const create = () => {
    if (form.querySelector("textarea").value) frameElement.remove();
  };
  const form = h(
    "div",
    { "data-selenium-test": "creator" },
    propertyList(values),
    button("Créer", create, { "data-selenium-test": "create" }),
  );
  document.body.append(form);
}

window.hubspot = {
  select: (words, collapse) => select(window.hubspot.editor.view.dom, words, collapse),
  openComposer,

  /** Sets what the button for this kind of composer opens. */
  prepare(options) {
    const hook = { "data-selenium-test": `create-engagement-${options.kind}-button` };
    sidebar.querySelector(":scope > button")?.remove();
    sidebar.prepend(button(options.kind, () => openComposer(options), hook));
  },

  show(path, values, { clickToEdit, saveBar } = {}) {
    history.pushState({}, "", path);
    const reset = () => this.show(path, values, { clickToEdit, saveBar });
    const onChange = () => saveBar && showSaveBar(reset);
    const list = propertyList(values, { clickToEdit, onChange });
    sidebar.replaceChildren(h("div", { "data-card-type": "PROPERTIES_V3" }, list), associationCard());
  },

  preview(href, values) {
    const attributes = { "data-crm-location": "CRM_OBJECT_PREVIEW" };
    page.append(h("div", attributes, h("a", { href }, "Open"), propertyList(values)));
  },

  frame(src) {
    page.append(h("iframe", { src }));
  },
};

if (location.pathname.startsWith("/object-builder/")) showCreateForm();
else document.body.append(h("h1", {}, "CRM"), page);
if (location.pathname.startsWith("/chatspot-widget-ui/")) openComposer({ text: "", hooks: true });
