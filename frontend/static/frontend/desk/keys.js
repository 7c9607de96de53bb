import { settings } from "../table/page/settings.js";

/**
 * Runs the command for a key, unless the reviewer is typing.
 * @param {(event: KeyboardEvent) => (() => void) | undefined} commandFor
 */
export function onKey(commandFor) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches(".entry");
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  });
}

/** A letter presses the control that names it in `aria-keyshortcuts`. */
export function bindShortcuts() {
  const controls = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll("[aria-keyshortcuts]"),
  ]);
  onKey(({ key, repeat }) => {
    const control = controls.find(({ ariaKeyShortcuts }) => ariaKeyShortcuts === key.toUpperCase());
    return control && settings.shortcuts && !repeat ? () => control.click() : undefined;
  });
}
