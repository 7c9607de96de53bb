/** The verdict form: one key, a note and Enter. */

import { byId, write } from "../site/dom.js";

const PAUSE_MS = 250;
const WAIT_MS = 30_000;

/** @param {HTMLFormElement} form */
export function bindVerdict(form) {
  const note = /** @type {HTMLInputElement} */ (byId("note"));
  const inputs = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  const boxes = inputs.filter(({ type }) => type === "radio" || type === "checkbox");
  keepDraft(form, note, boxes);
  const explain = explainer(form, boxes);
  explain();

  // Django takes only 1,000 fields, and a case may have more games.
  form.addEventListener("formdata", ({ formData }) => {
    formData.set("results", formData.getAll("results").join(","));
  });
  for (const button of document.querySelectorAll("[data-tick]")) {
    button.addEventListener("click", () => {
      for (const box of boxes.filter(({ type, disabled }) => type === "checkbox" && !disabled)) {
        box.checked = box.matches(button.getAttribute("data-tick") ?? "");
      }
      note.dispatchEvent(new Event("input"));
      explain();
    });
  }

  let arrowing = false;
  addEventListener("keydown", ({ key }) => (arrowing = key.startsWith("Arrow")), true);
  addEventListener("pointerdown", () => (arrowing = false));
  for (const box of boxes) {
    box.addEventListener("click", () => {
      explain();
      // Arrow keys click each choice that they pass, and must keep the focus.
      if (box.type === "radio" && !arrowing) note.focus();
    });
  }
  note.addEventListener("keydown", ({ key }) => key === "Escape" && note.blur());
}

/**
 * Says what the chosen verdict will do. It cannot be sent while that is being worked out.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement[]} boxes
 */
function explainer(form, boxes) {
  let [asked, answered] = [0, 0];
  form.addEventListener(
    "submit",
    (event) => {
      if (answered === asked) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      write(
        "effect",
        "Nothing is decided yet. Read what this will change, and press Decide again.",
      );
    },
    { capture: true },
  );
  return async () => {
    const checked = boxes.filter((box) => box.checked);
    const choice = checked.find(({ type }) => type === "radio");
    if (!choice) return;
    const ticked = choice.value === "disqualify" ? ` Ticked: ${checked.length - 1}.` : "";
    write("effect", choice.dataset.effect + ticked);
    const question = ++asked;
    const changesGames = "changesGames" in choice.dataset;
    if (changesGames) list(["Working out what this will change…"]);
    // Each answer can take a second, so a run of ticks asks once.
    if (changesGames) await new Promise((done) => setTimeout(done, PAUSE_MS));
    const lines = changesGames && question === asked ? await effectsOf(form) : [];
    if (question !== asked) return;
    answered = question;
    list(lines);
  };
}

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<string[]>}
 */
async function effectsOf(form) {
  const asking = { method: "POST", body: new FormData(form), signal: AbortSignal.timeout(WAIT_MS) };
  return fetch(form.dataset.effects ?? "", asking)
    .then(async (response) => (await response.json()).lines ?? Promise.reject())
    .catch(() => ["What this will change could not be worked out. Reload the page to try again."]);
}

/** @param {string[]} lines */
function list(lines) {
  const items = lines.map((textContent) =>
    Object.assign(document.createElement("li"), { textContent }),
  );
  byId("effects").replaceChildren(...items);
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
    const checked = new Set(draft?.checked);
    for (const box of draft ? boxes : []) box.checked = !box.disabled && checked.has(box.value);
  } catch {
    // With storage blocked, a draft lasts as long as the page.
    return;
  }
  // A verdict that was stopped comes back in the page, and is a draft again.
  if (note.value) save();
  for (const input of [note, ...boxes]) input.addEventListener("input", save);
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
}
