import { number } from "./i18n.js";

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * What the server wrote with Django's `json_script`, or null if the page has no such element.
 * @param {string} id
 */
export function given(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/**
 * @param {HTMLElement} parent
 * @param {string} name Its `data-part`.
 */
export function part(parent, name) {
  return /** @type {HTMLElement} */ (parent.querySelector(`[data-part="${name}"]`));
}

/** @param {HTMLElement} template A `<template>` that holds one element. */
export function cloneTemplate(template) {
  const { content } = /** @type {HTMLTemplateElement} */ (template);
  return /** @type {HTMLElement} */ (content.children[0].cloneNode(true));
}

/**
 * If a link had the focus, the new link to the same address takes it.
 * @param {Element} parent
 * @param {Iterable<Node>} children
 */
export function replaceKeepingFocus(parent, children) {
  const focused = parent.querySelector(":focus")?.getAttribute("href");
  parent.replaceChildren(...children);
  for (const link of parent.querySelectorAll("a")) {
    if (focused && link.getAttribute("href") === focused) link.focus({ preventScroll: true });
  }
}

/**
 * Leaves text that has not changed alone, which spares a layout and a screen reader's repeat.
 * @param {string} id
 * @param {string | number} value
 */
export function write(id, value) {
  const element = byId(id);
  const text = typeof value === "number" ? number(value) : value;
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Opens a dialog in place of any other.
 * @param {string} id
 */
function show(id) {
  const sheet = /** @type {HTMLDialogElement} */ (byId(id));
  for (const other of document.querySelectorAll("dialog")) if (other !== sheet) other.close();
  sheet.querySelector(".sheet-status")?.replaceChildren();
  if (!sheet.open) sheet.showModal();
  return sheet;
}

/**
 * Opens a dialog that a tap beside it closes. The end of a drag or of a double click is no tap.
 * @param {string} id
 */
export function openSheet(id) {
  const sheet = show(id);
  /** @param {MouseEvent} event */
  const isBeside = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = sheet.getBoundingClientRect();
    return target === sheet && (x < left || x > right || y < top || y > bottom);
  };
  let beganBeside = false;
  sheet.onpointerdown = (event) => {
    beganBeside = isBeside(event);
  };
  sheet.onclick = (event) => {
    if (beganBeside && isBeside(event) && event.detail < 2) sheet.close();
  };
}

/**
 * @param {string} id A dialog of questions.html.
 * @returns {Promise<boolean>}
 */
export function ask(id) {
  const sheet = show(id);
  sheet.returnValue = "";
  return new Promise((resolve) => {
    sheet.addEventListener("close", () => resolve(sheet.returnValue === "yes"), { once: true });
  });
}
