/** Opens a chosen or pasted record, to watch it or to play its cards. */

import { attempt } from "../site/attempt.js";
import { Problem, request } from "../site/client.js";
import { byId, write } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";

const form = byId("upload");
const picker = /** @type {HTMLInputElement} */ (byId("file"));
const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
const choice = /** @type {HTMLSelectElement} */ (byId("number"));
const maxBytes = Number(form.dataset.maxBytes);

/** A file goes as its bytes, since the server knows more encodings than a browser assumes. */
async function content() {
  const blob = picker.files?.[0] ?? new Blob([text.value]);
  if (!picker.value && !blob.size) throw new Problem(gettext("Choose a file first."));
  if (blob.size > maxBytes) {
    const sizes = { size: Math.ceil(blob.size / 1024), limit: maxBytes / 1024 };
    throw new Problem(gettext("That is %(size)s KiB, and the limit is %(limit)s KiB.", sizes));
  }
  return blob.arrayBuffer().catch(() => {
    throw new Problem(gettext("That file has changed or cannot be read. Choose it again."));
  });
}

/** @param {boolean} watch */
async function open(watch) {
  const body = await content();
  if (!choice.length) {
    /** @type {string[]} */
    const names = await request(form.dataset.contents ?? "", body);
    offer(names);
    if (names.length > 1) return choice.focus();
  }
  const game = await request(`/api/v1/records/?actions=${watch}&number=${choice.value || 1}`, body);
  location.assign(`/games/${game.id}/${watch ? "replay/" : ""}`);
}

/** @param {string[]} names */
function offer(names) {
  choice.replaceChildren(...names.map((name, i) => new Option(`${i + 1}. ${name}`, `${i + 1}`)));
  const question = ngettext(
    "There is %(count)s game. Which one do you want?",
    "There are %(count)s games. Which one do you want?",
    names.length,
  );
  write("choice-label", question);
  byId("choice").hidden = names.length < 2;
}

function startAfresh() {
  const file = picker.files?.[0];
  write("file-name", file?.name ?? byId("file-name").dataset.none ?? "");
  byId("drop").classList.toggle("has-file", Boolean(file));
  byId("problem").hidden = true;
  offer([]);
}

picker.addEventListener("change", startAfresh);
text.addEventListener("input", () => {
  picker.value = "";
  startAfresh();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form, byId("problem"), () => open(event.submitter?.id !== "play"));
});
startAfresh();
