/** @import {Queue} from "../sync/queue.js" */

import { byId, write } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { faceDown } from "../position.js";
import { announce } from "./messages.js";

/** What the link back to this page is good for, by the refusal. @type {Record<string, string>} */
const WAYS_ON = { not_authenticated: gettext("Log in"), suspended: gettext("Read why") };
/** A move that is saved this promptly needs no mention. */
const PROMPT_MS = 1000;

let announced = "";
let slowTimer = 0;

/**
 * The figures, the tools and the state of saving.
 * @param {Queue} queue
 * @param {boolean} canRedo
 */
export function showStatus(queue, canRedo) {
  const { position, game } = queue;
  const over = game.status !== "playing";
  write("score", position.score);
  write("face-down", faceDown(position));
  write("moves", position.seq);
  // Not `disabled`: pressing one should still explain itself, and must not lose the focus.
  document.getElementById("undo")?.setAttribute("aria-disabled", String(!position.undos));
  document.getElementById("redo")?.setAttribute("aria-disabled", String(!canRedo));
  if (canRedo) document.getElementById("redo")?.classList.remove("is-unneeded");
  for (const tool of document.querySelectorAll("#undo, #redo, #hint, #end-game")) {
    tool.toggleAttribute("hidden", over);
  }
  byId("result").hidden = !over;
  Object.assign(byId("table").dataset, { seq: position.seq, unsaved: queue.unsaved });
  showSaving(queue);
}

/** @param {Queue} queue */
function showSaving({ unsaved, trouble }) {
  showUnsaved(unsaved, trouble);
  const block = trouble?.kind === "blocked" ? trouble : null;
  byId("blocked").toggleAttribute("hidden", !block);
  write("blocked-why", block?.detail ?? "");
  write("blocked-way", WAYS_ON[block?.code ?? ""] ?? gettext("Reload"));
  // Reloading does not lift a quota. For a guest, logging in does.
  byId("blocked-way").hidden = block?.code === "quota";
  document.getElementById("blocked-log-in")?.toggleAttribute("hidden", block?.code !== "quota");

  const news =
    block?.detail ?? (trouble ? gettext("Your moves are not saved yet. Trying again.") : "");
  if (news !== announced) announce(news || gettext("Your moves are being saved again."));
  announced = news;
}

/**
 * @param {number} count
 * @param {Queue["trouble"]} trouble
 */
function showUnsaved(count, trouble) {
  const notice = byId("unsaved");
  if (!count || trouble) {
    clearTimeout(slowTimer);
    slowTimer = 0;
    notice.toggleAttribute("hidden", !count);
  } else slowTimer ||= setTimeout(() => notice.removeAttribute("hidden"), PROMPT_MS);
  const words = [
    trouble
      ? ngettext("%(count)s move is not saved yet.", "%(count)s moves are not saved yet.", count)
      : ngettext("Saving %(count)s move…", "Saving %(count)s moves…", count),
  ];
  if (trouble?.kind === "unreachable") words.push(gettext("Trying again…"));
  write("unsaved", words.join(" "));
}
