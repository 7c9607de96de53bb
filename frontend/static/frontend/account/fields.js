/** Goes to a form's first mistake, and shows a typed password on request. */

import { gettext } from "../site/i18n.js";

/** @param {HTMLButtonElement} button */
function bindShowPassword(button) {
  const form = /** @type {HTMLFormElement} */ (button.form);
  const passwords = [...form.querySelectorAll("input")].filter(({ type }) => type === "password");
  /** @param {boolean} shown */
  const show = (shown) => {
    for (const field of passwords) field.type = shown ? "text" : "password";
    button.textContent = shown ? gettext("Hide password") : gettext("Show password");
  };
  // Once it is shown as text, a phone would correct it, and a browser might send it off to be spelt.
  for (const field of passwords) {
    field.spellcheck = false;
    field.setAttribute("autocapitalize", "none");
    field.setAttribute("autocorrect", "off");
  }
  button.addEventListener("click", () => show(passwords[0].type === "password"));
  // A browser would remember text as a suggestion, and not offer to save it as a password.
  form.addEventListener("submit", () => show(false));
}

for (const button of document.querySelectorAll("button")) {
  if (button.matches(".show-password")) bindShowPassword(button);
}

[...document.querySelectorAll("input")].find((field) => field.matches("[aria-invalid]"))?.focus();
