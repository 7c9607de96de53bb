/**
 * Starts the play page, with the game that the server wrote into it or else the browser's own copy.
 *
 * `tableau/` draws a position, and `play/` turns pointer events and keys into actions. Neither uses
 * the network. `sync/` saves the actions and draws nothing. `page/` joins the three.
 */

/** @import {Game} from "./sync/server.js" */
import { bindForms } from "../offline/forms.js";
import { giveWayTo, installWorker } from "../offline/worker.js";
import { byId, given } from "../site/dom.js";
import { currentPlayer } from "../site/player.js";
import { localiseTimes } from "../site/times.js";
import { bindControls } from "./page/controls.js";
import { say } from "./page/messages.js";
import { bindSettings } from "./page/settings.js";
import { Table } from "./page/table.js";
import { keepSendingLeftovers } from "./sync/leftovers.js";
import { OpenGame } from "./sync/open-game.js";

const served = given("game");
const copy = served ? null : OpenGame.load(location.pathname.split("/")[2]);
if (served) play(served, OpenGame.fromPage());
else if (copy?.isOwn) play(copy.game, copy);
else waitForServer();

/**
 * @param {Game} game
 * @param {OpenGame | null} open
 */
function play(game, open) {
  localiseTimes();
  bindSettings(byId("settings"), say);
  const table = new Table(game, open);
  const { queue } = table;
  bindControls(table);
  bindForms(say);
  installWorker();

  let player = currentPlayer();
  const catchUp = () => {
    // A guest's table becomes their account's. Once that has logged out, it is not to be shown.
    player ||= currentPlayer();
    if (player !== currentPlayer() && queue.kept) location.reload();
    else if (!document.hidden) table.attend();
  };
  for (const moment of ["online", "offline", "focus"]) addEventListener(moment, catchUp);
  document.addEventListener("visibilitychange", () =>
    document.hidden ? table.attend() : catchUp(),
  );
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  addEventListener("beforeunload", (event) => {
    // An open game can go on later. A blocked table itself sends the player away.
    const mayLeave = queue.kept && (open || queue.trouble?.kind === "blocked");
    if (queue.unsaved && !mayLeave) event.preventDefault();
  });
  keepSendingLeftovers(
    (news) => table.tell(news),
    () => (queue.unsaved ? queue.game.id : ""),
  );
}

/** The worker has stood in for a game that only the server has. */
function waitForServer() {
  if (location.pathname.startsWith("/offline/")) return location.replace("/");
  if (location.search === "?local") return location.replace(location.pathname);
  const sheet = /** @type {HTMLDialogElement} */ (byId("not-here"));
  byId("table").hidden = true;
  sheet.addEventListener("close", () => sheet.showModal());
  sheet.showModal();
  giveWayTo(`${location.pathname}?wait`);
}
