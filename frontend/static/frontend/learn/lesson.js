/** Starts a lesson. The page has every right line, so a wrong move is answered at once. */

import { request } from "../site/client.js";
import { byId, given, write } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { offer, player, TaskTable, tell } from "./task-table.js";

const PATIENCE_MS = 4000;

/** @type {{id: string, position: import("../table/position.js").Position, pack: string[],
 *   solutions: string[][], wrong: string, done: string}} */
const lesson = given("lesson");
const mayDeal = lesson.solutions.flat().includes("deal");
const table = new TaskTable(lesson.position, {
  mayDeal,
  pack: lesson.pack,
  objection,
  played,
  commands: { h: showMe },
});
let pointedOut = false;

function nextMoves() {
  const { line } = table;
  const open = lesson.solutions.filter((each) => line.every((action, i) => each[i] === action));
  return open.flatMap((each) => each[line.length] ?? []);
}

/** @param {string} action */
function objection(action) {
  if (nextMoves().includes(action)) return "";
  if (action === "deal" && !mayDeal) {
    return gettext("That is the pile of spare cards. You do not need it in this lesson.");
  }
  if (table.line.length) return gettext("Nearly there. Try another move, or press Show me.");
  return lesson.wrong;
}

function played() {
  pointedOut = false;
  write("show-me", gettext("Show me"));
  if (nextMoves().length) return tell(gettext("Good. Now the next move."));
  table.isOver = true;
  byId("task").hidden = true;
  tell(lesson.done);
  offer();
  // A guest's first lesson makes their session, so the next page must wait for it.
  save().then(() => offer("onward"));
}

/** The first press points at the move, and the second makes it. */
function showMe() {
  const [action] = nextMoves();
  if (!action) return;
  if (pointedOut) return void table.act(action);
  pointedOut = true;
  tell(table.pointOut(action));
  write("show-me", gettext("Do it for me"));
}

async function save() {
  const isSaved = await request(
    `/api/v1/lessons/${lesson.id}/done/`,
    { player },
    PATIENCE_MS,
  ).catch(() => null);
  byId("unsaved").hidden = Boolean(isSaved);
  if (!isSaved) addEventListener("online", save, { once: true });
}

byId("show-me").addEventListener("click", ({ detail }) => detail < 2 && showMe());
