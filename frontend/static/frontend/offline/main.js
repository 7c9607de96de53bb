/** The page that stands in for any other that cannot be reached. */

import { byId, given, write } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { showNotice } from "../site/notices.js";
import { ownGames } from "../table/sync/kept-games.js";
import { localAddress, startHere } from "./starting.js";
import { giveWayTo } from "./worker.js";

const isFrontPage = ["/", "/offline/"].includes(location.pathname);
const realPage = isFrontPage ? "/?wait" : location.pathname + location.search;
byId("other-page").hidden = isFrontPage;
byId("try-again").setAttribute("href", realPage);
giveWayTo(realPage);

const games = ownGames();
const underWay = games.find(({ isOver }) => !isOver)?.game;
const { rules, suits } = underWay ?? games[0]?.game ?? { rules: "classic", suits: 1 };
write("first-game", given("game-names")[`${rules}-${suits}`]);
byId("play").hidden = Boolean(underWay);
byId("continue").hidden = !underWay;
if (underWay) byId("continue").setAttribute("href", localAddress(underWay.id));

for (const button of document.querySelectorAll("main button")) {
  const chosen = Number(button.getAttribute("data-suits"));
  button.addEventListener("click", async () => {
    if (await startHere(chosen ? { rules: "classic", suits: chosen } : { rules, suits })) return;
    showNotice(gettext("This browser cannot store a game, so a new one needs the internet."));
  });
}

// Whoever comes back to it has played since.
addEventListener("pageshow", (event) => event.persisted && location.reload());
