/** Starts a puzzle. The line is sent once it has its full length, or has turned a card. */

import { request } from "../site/client.js";
import { byId, given, write } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { bindSharing } from "../site/share.js";
import { faceDown } from "../table/position.js";
import { offer, player, TaskTable, tell } from "./task-table.js";

/** @type {{id: string, moves: number, position: import("../table/position.js").Position}} */
const puzzle = given("puzzle");
const table = new TaskTable(puzzle.position, {
  mayDeal: false,
  objection: (action) => (action === "deal" ? gettext("You cannot deal in a puzzle.") : ""),
  played,
  commands: { u: undo },
});
/** @type {string[]} */
let solution = [];
let attempt = "";
/** Only a first attempt is shared as it went. */
let isFirst = !("tried" in byId("table").dataset);

function played() {
  const left = puzzle.moves - table.line.length;
  if (!left || faceDown(table.position) < faceDown(puzzle.position)) send(table.line.join(" "));
  else tell(ngettext("%(count)s move is left.", "%(count)s moves are left.", left));
}

function undo() {
  if (table.isOver) return;
  if (!table.line.length) return tell(gettext("There is nothing left to undo."));
  table.show(table.line.slice(0, -1));
  played();
}

/** It lies beside Undo, so one press must not cost anything. */
function giveUp() {
  const warning = gettext(
    "That lowers your puzzle rating. Press Give up again to see the solution.",
  );
  if (isFirst && byId("answer").textContent !== warning) tell(warning);
  else send("");
}

/** @param {string} actions */
async function send(actions) {
  attempt = actions;
  table.isOver = true;
  offer();
  try {
    showResult(await request(`/api/v1/puzzles/${puzzle.id}/attempt/`, { actions, player }));
  } catch (problem) {
    tell(/** @type {Error} */ (problem).message);
    offer("send-again");
  }
}

/** @param {{solved: boolean, solution: string, rating: number, change: number}} result */
function showResult({ solved, rating, change, solution: line }) {
  solution = line.split(" ");
  let words = gettext("Your puzzle rating is %(rating)s.", { rating: String(rating) });
  const values = { from: String(rating - change), to: String(rating) };
  if (change) words = gettext("Your puzzle rating goes from %(from)s to %(to)s.", values);
  const share = document.getElementById("share-text");
  if (share && isFirst) share.textContent = share.dataset[solved ? "solved" : "missed"] ?? "";
  isFirst = false;
  // The buttons to come take two rows of a phone's panel.
  byId("task").hidden = solved;
  if (solved) {
    tell(`${gettext("Solved!")} ${words}`);
    offer("onward", "share");
  } else if (attempt) {
    const isCutShort = table.line.length < puzzle.moves;
    const why = isCutShort
      ? gettext("A card turned up, which ends a puzzle.")
      : gettext("Not this time.");
    tell(`${why} ${words}`);
    offer("solution", "onward", "share");
  } else startSolution(words);
}

function startSolution(lead = "") {
  table.show([]);
  offer("step", "onward", "share");
  pointOutStep(lead);
}

function pointOutStep(lead = "") {
  const done = table.line.length;
  const isLast = done === solution.length;
  write("step", isLast ? gettext("Show it again") : gettext("Make this move"));
  byId("step").classList.toggle("primary", !isLast);
  byId("onward").classList.toggle("primary", isLast);
  if (isLast) return tell(gettext("That is the solution."));
  const values = { step: done + 1, steps: solution.length, action: table.pointOut(solution[done]) };
  tell(`${lead} ${gettext("Step %(step)s of %(steps)s: %(action)s", values)}`.trim());
}

function step() {
  if (table.line.length === solution.length) return startSolution();
  table.step(solution[table.line.length]);
  pointOutStep();
}

byId("undo").addEventListener("click", undo);
byId("give-up").addEventListener("click", ({ detail }) => detail < 2 && giveUp());
byId("send-again").addEventListener("click", () => send(attempt));
byId("solution").addEventListener("click", () => startSolution());
byId("step").addEventListener("click", step);
bindSharing();
