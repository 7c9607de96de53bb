/** Copies a new token. Where the clipboard is out of reach, it is left selected. */

const token = /** @type {HTMLTextAreaElement} */ (document.getElementById("new-token"));
const help = /** @type {HTMLElement} */ (document.getElementById("new-token-help"));

// Otherwise a reload would offer to send the form again, and make a second token.
history.replaceState(null, "", location.href);

document.getElementById("copy-token")?.addEventListener("click", async () => {
  token.select();
  try {
    await navigator.clipboard.writeText(token.value);
    help.textContent = "Copied. It will not be shown again.";
  } catch {
    help.textContent = "The browser would not copy it. It is selected for you to copy.";
  }
});
