import { commandFor } from "../site/keys.js";
import { settings } from "../table/page/settings.js";

/**
 * Runs the command for a key, unless the reviewer is typing.
 * @param {(event: KeyboardEvent) => Record<string, () => void>} commands Those that apply now.
 */
export function onKey(commands) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches(".entry");
    const command = !isTyping && commandFor(event, commands(event));
    if (!command) return;
    event.preventDefault();
    command();
  });
}

/** A letter presses the control that names it in `aria-keyshortcuts`. */
export function bindShortcuts() {
  /** @type {Record<string, () => void>} */
  const presses = {};
  for (const control of document.querySelectorAll("[aria-keyshortcuts]")) {
    const key = control.getAttribute("aria-keyshortcuts") ?? "";
    presses[key.toLowerCase()] = () => /** @type {HTMLElement} */ (control).click();
  }
  onKey(({ repeat }) => (settings.shortcuts && !repeat ? presses : {}));
}
