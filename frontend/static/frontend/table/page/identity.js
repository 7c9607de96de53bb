/** The parts of the page that say which game it is. A game that goes into a branch changes them. */

/** @import {Game} from "../sync/server.js" */
import { localAddress } from "../../offline/starting.js";
import { given } from "../../site/dom.js";

let shown = "";

/**
 * @param {Game} game
 * @param {boolean} isOnServer
 */
export function showIdentity({ id, rules, suits, seed }, isOnServer) {
  const address = isOnServer ? `/games/${id}/` : localAddress(id);
  if (address === shown) return;
  shown = address;
  if (address !== location.pathname + location.search) history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("[data-game-link]")) {
    link.setAttribute("href", `/games/${id}/${link.getAttribute("data-game-link")}`);
  }
  const next = encodeURIComponent(address);
  document.getElementById("ending-sign-up")?.setAttribute("href", `/accounts/signup/?next=${next}`);

  // Only the page that is the same for every game has these.
  const name = given("game-names")?.[`${rules}-${suits}`];
  if (!name) return;
  const [heading, ...others] = document.querySelectorAll("[data-game-name]");
  document.title = document.title.replace(heading.textContent.trim(), name);
  for (const element of [heading, ...others]) element.textContent = name;
  document.getElementById("seed")?.replaceChildren(seed ?? "");
  if (!seed) for (const part of document.querySelectorAll("[data-needs-seed]")) part.remove();
}
