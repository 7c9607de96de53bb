/** @import {Queue} from "../sync/queue.js" */

import { byId, write } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { currentPlayer } from "../../site/player.js";
import { faceDown } from "../position.js";
import { announce, say } from "./messages.js";

const PLAY_ON = gettext(
  "No connection. Keep playing. Your game will be saved later, with no time.",
);
const SEALED = gettext("New cards need the internet, and the clock keeps running.");
/** A move that is saved this promptly needs no mention. */
const PROMPT_MS = 1000;

let announced = "";
let slowTimer = 0;
let wasOffline = false;

/**
 * The figures, the tools and the state of saving.
 * @param {Queue} queue
 * @param {boolean} canRedo
 */
export function showStatus(queue, canRedo) {
  const { position, shownGame: game } = queue;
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
function showSaving(queue) {
  const { trouble } = queue;
  const block = trouble?.kind === "blocked" ? trouble : null;
  showBlock(block);
  // Nothing on an open deal waits for the server, so there is nothing to watch.
  const isCarefree = queue.open && queue.kept;
  if (isCarefree) tellOfConnection(queue);
  showUnsaved(isCarefree ? 0 : queue.unsent.length, trouble, lacksCards(queue));

  const isWaiting = trouble && !isCarefree;
  const news =
    block?.detail ?? (isWaiting ? gettext("Your moves are not saved yet. Trying again.") : "");
  if (news !== announced) announce(news || gettext("Your moves are being saved again."));
  announced = news;
}

/** @param {{detail: string, code?: string} | null} block */
function showBlock(block) {
  byId("blocked").toggleAttribute("hidden", !block);
  if (!block) return;
  write("blocked-why", block.detail);
  const here = location.pathname + location.search;
  // Opened afresh, this page leads to whatever else is due.
  let [words, address] = [gettext("Reload"), here];
  if (block.code === "suspended") [words, address] = [gettext("Read why"), "/decisions/"];
  // Reloading does not lift a quota. For a guest, logging in does.
  if (["not_authenticated", "quota"].includes(block.code ?? "")) {
    [words, address] = [gettext("Log in"), `/accounts/login/?next=${encodeURIComponent(here)}`];
  }
  write("blocked-way", words);
  byId("blocked-way").setAttribute("href", address);
  byId("blocked-way").hidden = block.code === "quota" && Boolean(currentPlayer());
}

/** @param {Queue} queue */
function tellOfConnection({ isOffline, trouble, unsaved, position }) {
  const isPlaying = position.status === "playing";
  if (!wasOffline && isOffline && trouble?.kind === "unreachable") {
    wasOffline = true;
    if (isPlaying) say(PLAY_ON);
  } else if (wasOffline && !unsaved) {
    wasOffline = false;
    if (isPlaying && byId("message").hidden) say(gettext("The connection is back."));
  }
}

/** @param {Queue} queue */
function lacksCards({ open, game, trouble }) {
  const isCutOff = !navigator.onLine || (trouble?.kind === "unreachable" && !trouble.retryAfterMs);
  return isCutOff && !open && game.status === "playing";
}

/**
 * @param {number} count
 * @param {Queue["trouble"]} trouble
 * @param {boolean} isWithoutCards
 */
function showUnsaved(count, trouble, isWithoutCards) {
  const notice = byId("unsaved");
  if (!count || trouble || isWithoutCards) {
    clearTimeout(slowTimer);
    slowTimer = 0;
    notice.toggleAttribute("hidden", !count && !isWithoutCards);
  } else slowTimer ||= setTimeout(() => notice.removeAttribute("hidden"), PROMPT_MS);
  const words = [
    trouble
      ? ngettext("%(count)s move is not saved yet.", "%(count)s moves are not saved yet.", count)
      : ngettext("Saving %(count)s move…", "Saving %(count)s moves…", count),
  ];
  if (!count) words[0] = gettext("No connection.");
  if (isWithoutCards) words.push(SEALED);
  else if (trouble?.kind === "unreachable") words.push(gettext("Trying again…"));
  write("unsaved", words.join(" "));
}
