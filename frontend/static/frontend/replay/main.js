/** Starts the replay of a stored game. */

import { byId } from "../table/page/dom.js";
import { bindAddress, linkedMove } from "./address.js";
import { pagedFrames } from "./frames.js";
import { ReplayPlayer } from "./player.js";

const { game, last, pageSize } = byId("replay").dataset;
const extent = { last: Number(last), pageSize: Number(pageSize) };
const frames = pagedFrames(`/api/v1/games/${game}/positions/`, extent);

bindAddress(new ReplayPlayer(frames, linkedMove()));
