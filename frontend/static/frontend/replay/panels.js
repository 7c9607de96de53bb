/** The panels beside or under the cards, and the buttons that show them. */

import { byId } from "../site/dom.js";

/** Large enough for every panel at once. A smaller screen shows one at a time, on request. */
const roomy = matchMedia(
  "(width >= 64rem) and (height >= 44rem), (width >= 44rem) and (height >= 60rem)",
);
const buttons = [...document.querySelectorAll(".replay-tools [aria-controls]")];

export function bindPanels() {
  for (const button of buttons) {
    set(button, roomy.matches);
    button.addEventListener("click", () => showPanel(button, button.ariaExpanded !== "true"));
  }
  roomy.addEventListener("change", () => {
    const open = buttons.find((button) => button.ariaExpanded === "true");
    if (open) showPanel(open);
  });
}

/** @param {Element} button The one that controls the panel. */
export function showPanel(button, open = true) {
  if (open && !roomy.matches) showOnly(button);
  else set(button, open);
}

/** @param {Element} button The one that controls the panel. */
export function showOnly(button) {
  for (const each of buttons) set(each, each === button);
}

/**
 * @param {Element} button
 * @param {boolean} open
 */
function set(button, open) {
  button.ariaExpanded = String(open);
  byId(button.getAttribute("aria-controls") ?? "").hidden = !open;
}
