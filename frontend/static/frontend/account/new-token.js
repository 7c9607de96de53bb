/** Copies a new token. Where the clipboard is out of reach, it is left selected. */

import { gettext } from "../site/i18n.js";

const token = /** @type {HTMLTextAreaElement} */ (document.getElementById("new-token"));
const help = /** @type {HTMLElement} */ (document.getElementById("new-token-help"));

// Otherwise a reload would offer to send the form again, and make a second token. The address keeps
// the fold open.
history.replaceState(null, "", "?page=1#tokens");

document.getElementById("copy-token")?.addEventListener("click", async () => {
  token.select();
  try {
    await navigator.clipboard.writeText(token.value);
    help.textContent = gettext("Copied. It will not be shown again.");
  } catch {
    help.textContent = gettext("The browser would not copy it. It is selected for you to copy.");
  }
});
