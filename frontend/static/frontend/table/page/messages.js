import { byId } from "../../site/dom.js";

const KEPT_ANNOUNCEMENTS = 5;
const READING_MS_PER_LETTER = 65;
const SHORTEST_MS = 2500;

let timer = 0;

/**
 * Tells screen readers only.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcer");
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.childElementCount > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/**
 * Shows a message for long enough to read it: on the table, or on the sheet that covers it.
 * @param {string} text
 */
export function say(text) {
  const status = document.querySelector("dialog[open] .sheet-status");
  if (status) return status.replaceChildren(text);
  const message = byId("message");
  message.textContent = text;
  message.hidden = false;
  announce(text);
  clearTimeout(timer);
  timer = setTimeout(hush, SHORTEST_MS + text.length * READING_MS_PER_LETTER);
}

export function hush() {
  byId("message").hidden = true;
}
