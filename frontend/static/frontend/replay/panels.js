/** The panels beside or under the cards, and the buttons that show them. */

import { byId } from "../site/dom.js";

/** Large enough for every panel at once. A smaller screen shows one at a time, on request. */
const roomy = matchMedia("(width >= 64rem) and (height >= 36rem), (height >= 60rem)");
const buttons = [...document.querySelectorAll(".table-tools [aria-controls]")];

export function bindPanels() {
  const reset = () => {
    for (const button of buttons) set(button, roomy.matches);
  };
  for (const button of buttons) {
    button.addEventListener("click", () => showPanel(button, button.ariaExpanded !== "true"));
  }
  roomy.addEventListener("change", reset);
  reset();
}

/** @param {Element} button The one that controls the panel. */
export function showPanel(button, open = true) {
  if (!roomy.matches) for (const other of buttons) set(other, false);
  set(button, open);
}

/**
 * @param {Element} button
 * @param {boolean} open
 */
function set(button, open) {
  button.ariaExpanded = String(open);
  byId(button.getAttribute("aria-controls") ?? "").hidden = !open;
}
