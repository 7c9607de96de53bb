/** The buttons that copy a game into free play, and go to its table. */

/** @import {ReplayPlayer} from "./player.js" */
import { attempt } from "../site/attempt.js";
import { request } from "../site/client.js";
import { byId } from "../site/dom.js";

/**
 * A button's `data-play-on` is the number of moves to keep, or "here". One with `data-ends-at` is
 * hidden at that move, where nothing is left to play.
 * @param {string} game Its id.
 * @param {ReplayPlayer} player
 */
export function bindPlayOn(game, player) {
  for (const button of document.querySelectorAll("button")) {
    if (!("playOn" in button.dataset)) continue;
    const follow = () =>
      button.toggleAttribute("hidden", `${player.move}` === button.dataset.endsAt);
    player.addEventListener("move", follow);
    follow();
    button.addEventListener("click", () => {
      const { playOn } = button.dataset;
      const seq = playOn === "here" ? player.move : Number(playOn);
      attempt(button, byId("problem"), async () => {
        button.closest("dialog")?.close();
        const copy = await request(`/api/v1/games/${game}/play-on/`, { seq });
        location.assign(`/games/${copy.id}/`);
      });
    });
  }
}
