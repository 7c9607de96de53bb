/** Keeps what is typed into a form, in this tab, in case a lapsed log-in takes the page away. */

/** @param {HTMLTextAreaElement} field */
function keepDraft(field) {
  const key = `spider:draft:${field.form?.action}:${field.name}`;
  field.value ||= sessionStorage.getItem(key) ?? "";
  field.addEventListener("input", () => sessionStorage.setItem(key, field.value));
}

export function keepDrafts() {
  try {
    for (const field of document.querySelectorAll("textarea")) {
      if (field.form?.method === "post") keepDraft(field);
    }
  } catch {
    // Storage is blocked.
  }
}
