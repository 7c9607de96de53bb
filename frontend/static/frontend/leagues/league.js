/** A league's page: keeps the table, and who has yet to play, in step with the live boards. */

import { readPage } from "../site/client.js";
import { byId, replaceKeepingFocus } from "../site/dom.js";
import { paced } from "../site/pacing.js";
import { bindSharing } from "../site/share.js";

/** Any member may be watching, so a large league is read less often. */
const REST_MS = Math.max(2000, 60 * Number(byId("league").dataset.members));

const refresh = paced(REST_MS, async () => {
  const page = await readPage(location.href);
  if (page === "gone") return location.reload();
  for (const part of document.querySelectorAll("[data-fresh]")) {
    const fresh = page?.getElementById(part.id);
    if (fresh && fresh.innerHTML !== part.innerHTML) replaceKeepingFocus(part, fresh.childNodes);
  }
});

for (const board of document.querySelectorAll("live-board")) {
  board.addEventListener("change", refresh);
  // The server hangs up on whoever has been removed or logged out.
  board.addEventListener("drop", refresh);
}
bindSharing();
