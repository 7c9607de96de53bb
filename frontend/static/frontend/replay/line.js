/** Starts the replay of a line that no person played: the solver's, the house's or the coach's. */

import { byId } from "../site/dom.js";
import { bindAddress, linkedMove } from "./address.js";
import { pagedFrames, plannedFrames } from "./frames.js";
import { bindPlayOn } from "./play-on.js";
import { ReplayPlayer } from "./player.js";

const { frames = "", game, last, start, plan = "" } = byId("replay").dataset;
// A line comes whole, as one page.
const extent = { last: Number(last), pageSize: Number(last) + 1 };
const source = start ? plannedFrames(JSON.parse(start)[0], plan) : pagedFrames(frames, extent);
const player = new ReplayPlayer(source, linkedMove());

bindAddress(player);
if (game) bindPlayOn(game, player);
