/** @import {Queue} from "../sync/queue.js" */

import { byId, write } from "../../site/dom.js";
import { plural } from "../../site/format.js";
import { faceDown, RUNS_TO_WIN } from "../position.js";
import { announce } from "./messages.js";

/** What the link back to this page is good for, by the refusal. @type {Record<string, string>} */
const WAYS_ON = { not_authenticated: "Log in", suspended: "Read why" };

let announced = "";

/**
 * The figures, the tools and the state of saving.
 * @param {Queue} queue
 * @param {boolean} canRedo
 */
export function showStatus(queue, canRedo) {
  const { position, game } = queue;
  const over = game.status !== "playing";
  write("score", position.score);
  write("runs", `${position.runs.length}/${RUNS_TO_WIN}`);
  write("face-down", faceDown(position));
  write("moves", position.seq);
  // Not `disabled`: pressing one should still explain itself, and must not lose the focus.
  document.getElementById("undo")?.setAttribute("aria-disabled", String(!position.undos));
  document.getElementById("redo")?.setAttribute("aria-disabled", String(!canRedo));
  for (const tool of document.querySelectorAll("#undo, #redo, #hint, #finish")) {
    tool.toggleAttribute("hidden", over);
  }
  byId("result").hidden = !over;
  Object.assign(byId("table").dataset, { seq: position.seq, unsaved: queue.unsaved });
  showSaving(queue);
}

/** @param {Queue} queue */
function showSaving({ unsaved, trouble }) {
  const moves = plural(unsaved, "move");
  const note = byId("unsaved");
  note.hidden = !unsaved;
  note.classList.toggle("is-warning", trouble !== null);
  const retrying = trouble?.kind === "unreachable" ? ". Trying again…" : "";
  write("unsaved", trouble ? `${moves} not saved yet${retrying}` : `Saving ${moves}…`);
  const block = trouble?.kind === "blocked" ? trouble : null;
  byId("blocked").hidden = !block;
  write("blocked-why", block?.detail ?? "");
  write("blocked-way", WAYS_ON[block?.code ?? ""] ?? "Reload");
  // Reloading does not lift a quota. For a guest, logging in does.
  byId("blocked-way").hidden = block?.code === "quota";
  document.getElementById("blocked-log-in")?.toggleAttribute("hidden", block?.code !== "quota");

  const news = block?.detail ?? (trouble ? "Your moves are not saved yet. Trying again." : "");
  if (news !== announced) announce(news || "Saving moves again.");
  announced = news;
}
