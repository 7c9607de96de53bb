/** A game that is deleted must not be offered offline, or come back with its unsent moves. */

import { forgetGame } from "../table/sync/kept-games.js";
import { Outbox } from "../table/sync/outbox.js";

const id = location.pathname.split("/")[2];

addEventListener("submit", ({ defaultPrevented }) => {
  if (defaultPrevented) return;
  new Outbox(id).discard();
  forgetGame(id);
});
