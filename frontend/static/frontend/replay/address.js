/** Links to a move, as `#move=37`. */

/** @import {ReplayPlayer} from "./player.js" */
import { byId, write } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** Browsers limit how often a page may rewrite its address. */
const SETTLE_MS = 400;
const NOTE_MS = 5000;

export function linkedMove() {
  return Number(location.hash.match(/^#move=(\d+)$/)?.[1] ?? 0);
}

/**
 * Keeps the address and the player in step, and wires the button that copies it.
 * @param {ReplayPlayer} player
 */
export function bindAddress(player) {
  const record = () => history.replaceState(null, "", `#move=${player.move}`);
  let settling = 0;
  player.addEventListener("move", () => {
    clearTimeout(settling);
    settling = setTimeout(record, SETTLE_MS);
  });
  addEventListener("hashchange", () => player.goTo(linkedMove()));

  let fading = 0;
  const button = byId("copy-link");
  button.addEventListener("click", async () => {
    record();
    button.closest("dialog")?.close();
    const note = `${await copy(player.move)} ${button.dataset.audience ?? ""}`.trim();
    write("message", note);
    write("announcer", note);
    byId("message").hidden = false;
    clearTimeout(fading);
    fading = setTimeout(() => byId("message").toggleAttribute("hidden", true), NOTE_MS);
  });
}

/** @param {number} move */
async function copy(move) {
  try {
    await navigator.clipboard.writeText(location.href);
    return gettext("The link to move %(move)s is copied.", { move });
  } catch {
    // Browsers keep the clipboard from sites served over plain HTTP.
    return gettext("Copy the link to move %(move)s from the address bar.", { move });
  }
}
