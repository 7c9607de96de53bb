/** @import {Queue} from "../sync/queue.js" */

import { byId, write } from "../../site/dom.js";
import { plural } from "../../site/words.js";
import { faceDown, RUNS_TO_WIN } from "../position.js";
import { announce } from "./messages.js";

/** @type {Queue["trouble"]} */
let announced = null;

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
  const retrying = trouble === "unreachable" ? ". Reconnecting…" : "";
  write("unsaved", trouble ? `${moves} not saved yet${retrying}` : `Saving ${moves}…`);
  byId("logged-out").hidden = trouble !== "logged-out";

  if (trouble === announced) return;
  announced = trouble;
  if (trouble === "logged-out") announce("You have been logged out. Log in to carry on.");
  else announce(trouble ? "Connection lost. Your moves will be saved later." : "Connected again.");
}
