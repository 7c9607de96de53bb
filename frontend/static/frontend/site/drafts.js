/**
 * Keeps what is typed into a form, in this tab, in case a lapsed log-in or a refusal takes the page
 * away. A draft goes once it has been sent, or when somebody else logs in.
 */

import { ACCOUNT } from "./account.js";

const PREFIX = "spider:typed:";
const AUTHOR_KEY = "spider:typed-by";
const SENT_KEY = "spider:typed-sent";

export function keepDrafts() {
  try {
    forgetSent();
    // A visitor may be the author, on their way back in.
    if (!ACCOUNT) return;
    forgetOthers();
    for (const field of document.querySelectorAll("textarea")) {
      if (field.form?.method === "post") keepDraft(field, field.form);
    }
  } catch {
    // Storage is blocked.
  }
}

/** Only the page that answers a form can say that it was taken. */
function forgetSent() {
  const key = sessionStorage.getItem(SENT_KEY);
  if (key && document.querySelector(".messages .success")) sessionStorage.removeItem(key);
  sessionStorage.removeItem(SENT_KEY);
}

function forgetOthers() {
  if (sessionStorage.getItem(AUTHOR_KEY) === ACCOUNT) return;
  for (const key of Object.keys(sessionStorage)) {
    if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
  }
  sessionStorage.setItem(AUTHOR_KEY, ACCOUNT);
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {HTMLFormElement} form
 */
function keepDraft(field, form) {
  const key = `${PREFIX}${form.action}:${field.name}`;
  // Or the browser itself would bring the text back, for anyone who presses Back.
  field.autocomplete = "off";
  field.value ||= sessionStorage.getItem(key) ?? "";
  field.addEventListener("input", () => sessionStorage.setItem(key, field.value));
  form.addEventListener("submit", () => sessionStorage.setItem(SENT_KEY, key));
}
