/** HubSpot's property controls: boxes, click-to-edit rows and dropdowns, with their decoys. */

import { h } from "./elements.js";

const CHOICES = { dealstage: ["Qualified", "Proposal", "Won"], hs_priority: ["Low", "High"] };
const hook = (name) => ({ "data-selenium-test": `property-input-${name}` });

function box(name, value, onChange) {
  const element = h(name === "portal_login" ? "input" : "textarea", { ...hook(name), rows: 1 });
  if (name === "portal_login") element.type = "password";
  element.value = value;
  element.addEventListener("input", onChange);
  return element;
}

/** The choice commits on mousedown, and the list is gone before any click. */
function dropdown(name, value, onChange) {
  const shown = h("span", { role: "option" }, value);
  const open = () => {
    const choose = (choice) => () => {
      shown.textContent = choice;
      list.remove();
      onChange();
    };
    const option = (one) =>
      h("div", { role: "option", "data-option-value": one.toLowerCase(), onmousedown: choose(one) }, one);
    const list = h(".modal", { role: "listbox" }, CHOICES[name].map(option));
    document.body.append(list);
  };
  return h("button", { ...hook(name), type: "button", onclick: open }, shown);
}

function deferred(name, value, onChange) {
  const root = h("div", { "data-deferred-property-input-root": "" });
  const display = (text) => {
    root.dataset.deferredPropertyInputMode = "display";
    root.replaceChildren(h("div", { onclick: () => edit(text) }, text || "--"));
  };
  const edit = (text) => {
    const control = box(name, text, onChange);
    control.addEventListener("blur", () => display(control.value));
    control.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      control.value = text;
      control.blur();
    });
    root.dataset.deferredPropertyInputMode = "input";
    root.replaceChildren(control);
    control.focus();
  };
  display(value);
  return root;
}

export function propertyList(values, { clickToEdit = false, onChange = () => {} } = {}) {
  const row = ([name, value]) => {
    const make = name in CHOICES ? dropdown : clickToEdit ? deferred : box;
    return h("li", {}, name, h("span", { "data-test-id": name }, make(name, value, onChange)));
  };
  const decoy = h("li", {}, h("div", hook("skeleton")));
  const attributes = { "data-selenium-test": "profile-properties-list" };
  return h("ul", attributes, Object.entries(values).map(row), decoy);
}

export function associationCard() {
  return h(
    "div",
    { "data-card-type": "ASSOCIATION_V3" },
    box("domain", "other.example", () => {}),
  );
}
