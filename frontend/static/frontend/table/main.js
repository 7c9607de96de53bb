/**
 * Starts the play page, and wires its buttons and keys to the table.
 *
 * `tableau/` draws a position, and `play/` turns pointer events and keys into actions. Neither uses
 * the network. `sync/` saves the actions and draws nothing. `page/` joins the three.
 */

import { byId, openSheet } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
/** @import {Input} from "./sync/queue.js" */
import { localiseTimes } from "../site/times.js";
import { announce, say } from "./page/messages.js";
import { copyLink, startAnother } from "./page/practice.js";
import { bindSettings, settings } from "./page/settings.js";
import { Table } from "./page/table.js";
import { Gestures } from "./play/gestures.js";
import { Keyboard } from "./play/keyboard.js";
import { sendLeftovers } from "./sync/leftovers.js";
import { describeTable } from "./words.js";

/** The stock ignores taps for this long after one, so that a double tap deals once. */
const STOCK_REST_MS = 500;
const NO_UNDO = gettext("This kind of game has no undo.");
const NO_HINTS = gettext("This kind of game has no hints.");

localiseTimes();
bindSettings(byId("settings"), say);
byId("keys").toggleAttribute("open", !matchMedia("(pointer: coarse)").matches);

const table = new Table(JSON.parse(byId("game").textContent ?? ""));
const { tableau, hand, queue } = table;

/**
 * The page has only the tools that its game's format allows. The key of any other says so.
 * @param {string} id
 * @param {string} lack
 * @param {() => void} use
 */
const tool = (id, lack, use) => (document.getElementById(id) ? use : () => say(lack));

new Gestures(tableau, hand, () => settings.one_tap);
new Keyboard(tableau, hand, {
  announce,
  shortcutsOn: () => settings.shortcuts,
  commands: {
    d: () => table.deal("key"),
    u: tool("undo", NO_UNDO, () => table.undo("key")),
    y: tool("redo", NO_UNDO, () => table.redo("key")),
    h: tool("hint", NO_HINTS, () => table.hint()),
    r: () => announce(describeTable(queue.position)),
    m: () => openSheet("menu"),
    "?": () => {
      byId("keys").toggleAttribute("open", true);
      openSheet("help");
    },
  },
});

/** @type {Record<string, (input: Input, button: HTMLElement) => unknown>} */
const commands = {
  undo: (input) => table.undo(input),
  redo: (input) => table.redo(input),
  hint: () => table.hint(),
  "end-game": (input) => table.end(input),
  restart: () => startAnother(table, "same"),
  "new-deal": () => startAnother(table, "random"),
  "copy-link": (_, button) => copyLink(button.dataset.link ?? ""),
};

for (const button of document.querySelectorAll("button")) {
  const { command, opens } = button.dataset;
  if (opens) button.addEventListener("click", () => openSheet(opens));
  if (!command) continue;
  let running = false;
  button.addEventListener("click", async (event) => {
    if (running) return;
    running = true;
    try {
      await commands[command](inputOf(event), button);
    } finally {
      running = false;
    }
  });
}

const { stock } = tableau.slots;
stock.addEventListener("click", (event) => {
  if (stock.ariaDisabled) return;
  stock.ariaDisabled = "true";
  setTimeout(() => stock.removeAttribute("aria-disabled"), STOCK_REST_MS);
  table.deal(inputOf(event));
});

const catchUp = () => document.hidden || table.attend();
for (const moment of ["online", "focus"]) addEventListener(moment, catchUp);
document.addEventListener("visibilitychange", () => table.attend());
addEventListener("pageshow", (event) => event.persisted && catchUp());
addEventListener("beforeunload", (event) => {
  // A blocked table itself sends the player away, and keeps the moves for their return.
  const isSentAway = queue.trouble?.kind === "blocked" && queue.kept;
  if (queue.unsaved && !isSentAway) event.preventDefault();
});
sendLeftovers((news) => table.tellOfLoss(news), queue.game.id);

/**
 * @param {MouseEvent} click
 * @returns {Input}
 */
function inputOf(click) {
  return click.detail ? "tap" : "key";
}
