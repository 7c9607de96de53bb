/** A league's page: keeps its name, its owner and its table in step with the live boards. */

import { byId } from "../site/dom.js";
import { keepFresh } from "../site/fresh.js";
import { bindSharing } from "../site/share.js";

/** Any member may be watching, so a large league is read less often. */
const REST_MS = Math.max(2000, 60 * Number(byId("league").dataset.members));
/** An earlier season has no board to bring news. */
const POLL_MS = 60_000;

const refresh = keepFresh(REST_MS);
const boards = document.querySelectorAll("live-board");
for (const board of boards) board.addEventListener("change", refresh);
if (!boards.length) setInterval(refresh, POLL_MS);
bindSharing();
