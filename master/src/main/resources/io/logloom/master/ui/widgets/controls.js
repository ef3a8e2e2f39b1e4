// Buttons, fields and menus.

import { h } from "../lib/dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { IconName } from "./icons.js" */

const MARGIN = 8;

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {string} [kind] primary, danger, quiet or small
 */
export function button(label, onclick, kind = "plain") {
  return h(`button.button.${kind}`, { type: "button", onclick }, label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", title: label, "aria-label": label, onclick };
  return h("button.icon-button", attributes, icon(name));
}

/** @param {string} [kind] as for {@link button} */
export function downloadButton(label, href, kind = "plain") {
  return h(`a.button.${kind}`, { href, download: true }, icon("download"), label);
}

/**
 * @param {string} name
 * @param {(string | [value: string, label: string])[]} choices
 * @param {Record<string, any>} [attributes]
 */
export function select(name, choices, { value, ...attributes } = {}) {
  const options = choices
    .map((choice) => (Array.isArray(choice) ? choice : [choice, choice]))
    .map(([each, label]) => h("option", { value: each, selected: each === value }, label));
  return h("select", { name, ...attributes }, options);
}

export function input(name, attributes = {}) {
  return h("input", { name, autocomplete: "off", spellcheck: "false", ...attributes });
}

export function labelled(label, control) {
  return h("label.labelled", h("span", label), control);
}

/**
 * A form that hands over its values by name.
 * @param {(values: any) => unknown} onSubmit
 * @param {...Child} children
 */
export function form(onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.target)));
  };
  return h("form.form", { onsubmit }, children);
}

export function submit(label) {
  return h("button.button.primary", { type: "submit" }, label);
}

/**
 * A button that opens a panel below itself.
 * @param {Child} label
 * @param {HTMLElement} panel
 */
export function dropdown(label, panel) {
  const opener = h("button.button", { type: "button" }, label, icon("chevron"));
  panel.popover = "auto";
  opener.popoverTargetElement = panel;
  panel.addEventListener("beforetoggle", () => {
    const { bottom, right } = opener.getBoundingClientRect();
    const width = Number.parseFloat(getComputedStyle(panel).width);
    panel.style.top = `${bottom + MARGIN / 2}px`;
    panel.style.left = `${Math.max(MARGIN, right - width)}px`;
  });
  return { element: h("div.dropdown", opener, panel), opener };
}
