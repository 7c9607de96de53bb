/** Wires the page's gestures, keys and buttons to the table. */

/** @import {Input} from "../sync/queue.js" */
/** @import {Table} from "./table.js" */
import { byId, openSheet } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { Gestures } from "../play/gestures.js";
import { Keyboard } from "../play/keyboard.js";
import { describeTable } from "../words.js";
import { announce, say } from "./messages.js";
import { copyLink, startAnother } from "./practice.js";
import { settings } from "./settings.js";

/** The stock ignores taps for this long after one, so that a double tap deals once. */
const STOCK_REST_MS = 500;
const NO_UNDO = gettext("This kind of game has no undo.");
const NO_HINTS = gettext("This kind of game has no hints.");

/** @param {Table} table */
export function bindControls(table) {
  byId("keys").toggleAttribute("open", !matchMedia("(pointer: coarse)").matches);
  bindCards(table);
  bindButtons(table);
}

/** @param {Table} table */
function bindCards(table) {
  const { tableau, hand, queue } = table;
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
}

/** @param {Table} table */
function bindButtons(table) {
  const { tableau, queue } = table;
  /** @type {Record<string, (input: Input) => unknown>} */
  const commands = {
    undo: (input) => table.undo(input),
    redo: (input) => table.redo(input),
    hint: () => table.hint(),
    "end-game": (input) => table.end(input),
    restart: () => startAnother(table, "same"),
    "new-deal": () => startAnother(table, "random"),
    "copy-link": () => copyLink(queue.game),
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
        await commands[command](inputOf(event));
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
}

/**
 * The page has only the tools that its game's format allows. The key of any other says so.
 * @param {string} id
 * @param {string} lack
 * @param {() => void} use
 */
function tool(id, lack, use) {
  return document.getElementById(id) ? use : () => say(lack);
}

/**
 * @param {MouseEvent} click
 * @returns {Input}
 */
function inputOf(click) {
  return click.detail ? "tap" : "key";
}
