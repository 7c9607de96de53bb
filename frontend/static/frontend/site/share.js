import { byId } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Wires the buttons that pass on a text. `data-share` and `data-copy` hold the id of the element
 * with the text, and the outcome is told in the element with that id plus "-status".
 */
export function bindSharing() {
  for (const button of document.querySelectorAll("button")) {
    const { share, copy, copied } = button.dataset;
    if (share) button.addEventListener("click", () => shareText(share));
    if (copy) button.addEventListener("click", () => copyText(copy, copied));
    // Without a share sheet, it would only repeat the button that copies.
    if (share && !navigator.share && document.querySelector(`[data-copy="${share}"]`)) {
      button.hidden = true;
    }
  }
}

/** @param {string} id */
async function shareText(id) {
  if (!navigator.share) return copyText(id);
  try {
    await navigator.share({ text: document.getElementById(id)?.textContent ?? "" });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) await copyText(id);
  }
}

/** @param {string} id */
async function copyText(id, copied = gettext("Copied. You can paste it into a chat or an email.")) {
  const source = byId(id);
  const status = byId(`${id}-status`);
  source.hidden = false;
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    status.textContent = copied;
  } catch {
    // A site served over plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(source);
    status.textContent = gettext("The text is selected, ready for you to copy.");
  }
  status.scrollIntoView({ block: "nearest" });
}
