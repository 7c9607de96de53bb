/** A league's page: keeps its name, its owner and its points in step with the live leaderboards. */

import { byId } from "../site/dom.js";
import { followLeague } from "./open-page.js";

/** Any member may be watching, so a large league is read less often. */
const REST_MS = Math.max(2000, 60 * Number(byId("standings").dataset.members));

const refresh = followLeague(REST_MS);
for (const board of document.querySelectorAll("live-board")) {
  board.addEventListener("change", refresh);
}
