/** Starts the replay of one of the solver's lines. */

import { byId } from "../site/dom.js";
import { bindAddress, linkedMove } from "./address.js";
import { pagedFrames } from "./frames.js";
import { bindPlayOn } from "./play-on.js";
import { ReplayPlayer } from "./player.js";

const { frames = "", game, last } = byId("replay").dataset;
// A line comes whole, as one page.
const extent = { last: Number(last), pageSize: Number(last) + 1 };
const player = new ReplayPlayer(pagedFrames(frames, extent), linkedMove());

bindAddress(player);
if (game) bindPlayOn(game, player);
