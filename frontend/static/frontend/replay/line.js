/** Starts the replay of the solver's win, or of a computer player's game. */

import { byId } from "../site/dom.js";
import { bindAddress, linkedMove } from "./address.js";
import { pagedFrames } from "./frames.js";
import { showPanel } from "./panels.js";
import { bindPlayOn } from "./play-on.js";
import { ReplayPlayer } from "./player.js";

const { frames = "", game, last } = byId("replay").dataset;
// The moves come whole, as one page.
const extent = { last: Number(last), pageSize: Number(last) + 1 };
const player = new ReplayPlayer(pagedFrames(frames, extent), linkedMove());

showPanel(byId("about-button"));
bindAddress(player);
if (game) bindPlayOn(game, player);
