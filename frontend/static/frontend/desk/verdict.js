/** The verdict form: one key, a note and Enter. */

import { byId, write } from "../site/dom.js";

/** @param {HTMLFormElement} form */
export function bindVerdict(form) {
  const note = /** @type {HTMLInputElement} */ (byId("note"));
  const inputs = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  const boxes = inputs.filter(({ type }) => type === "radio" || type === "checkbox");
  keepDraft(form, note, boxes);
  explain(boxes);

  let arrowing = false;
  addEventListener("keydown", ({ key }) => (arrowing = key.startsWith("Arrow")), true);
  addEventListener("pointerdown", () => (arrowing = false));
  for (const box of boxes) {
    box.addEventListener("click", () => {
      explain(boxes);
      // Arrow keys click each choice that they pass, and must keep the focus.
      if (box.type === "radio" && !arrowing) note.focus();
    });
  }
  note.addEventListener("keydown", ({ key }) => key === "Escape" && note.blur());
}

/**
 * Says what the chosen verdict will do. It names the ticked games, which may be out of sight.
 * @param {HTMLInputElement[]} boxes
 */
function explain(boxes) {
  const checked = boxes.filter((box) => box.checked);
  const choice = checked.find(({ type }) => type === "radio");
  if (!choice) return;
  const games = checked.flatMap(({ dataset }) => dataset.game ?? []).join("; ") || "none yet";
  write("effect", choice.dataset.effect + (choice.value === "disqualify" ? ` ${games}.` : ""));
}

/**
 * Looking at another of the player's games loads a page, which must not cost the draft.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} note
 * @param {HTMLInputElement[]} boxes
 */
function keepDraft(form, note, boxes) {
  // Another reviewer may log in on the same tab.
  const key = `spider:draft:${form.dataset.reviewer}:${form.dataset.case}`;
  const save = () => {
    const checked = boxes.filter((box) => box.checked).map((box) => box.value);
    sessionStorage.setItem(key, JSON.stringify({ note: note.value, checked }));
  };
  try {
    const draft = JSON.parse(sessionStorage.getItem(key) ?? "null");
    if (draft) note.value = draft.note;
    for (const box of draft ? boxes : []) box.checked = draft.checked.includes(box.value);
  } catch {
    // With storage blocked, a draft lasts as long as the page.
    return;
  }
  // A verdict that was stopped comes back in the page, and is a draft again.
  if (note.value) save();
  for (const input of [note, ...boxes]) input.addEventListener("input", save);
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
}
