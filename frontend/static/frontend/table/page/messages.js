import { byId } from "../../site/dom.js";

const KEPT_ANNOUNCEMENTS = 5;
const READING_MS_PER_LETTER = 90;
const SHORTEST_MS = 3000;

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

/**
 * For news that must be read although the game has ended, when the result covers the table.
 * @param {string} text
 */
export function sayInResult(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error" });
  notice.setAttribute("role", "alert");
  notice.textContent = text;
  byId("ending").querySelector(".ending-steps")?.prepend(notice);
}

export function hush() {
  byId("message").toggleAttribute("hidden", true);
}
