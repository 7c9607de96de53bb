/** The report dialog. It is about one game, or else offers those on the page's board. */

import { attempt } from "../site/attempt.js";
import { request } from "../site/client.js";
import { byId, openSheet, write } from "../site/dom.js";
import { isolate } from "../site/format.js";
import { gettext } from "../site/i18n.js";

const form = /** @type {HTMLFormElement} */ (byId("report-form"));
const sent = byId("report-sent");
const problem = byId("report-problem");
const games = /** @type {HTMLSelectElement} */ (byId("report-game"));

function gamesOnTheBoard() {
  const rows = [...document.querySelectorAll("tr")].filter((row) =>
    row.matches("[data-game]:not(.mine)"),
  );
  return rows.map(
    (row) => new Option(row.querySelector("bdi")?.textContent ?? "", row.dataset.game),
  );
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-report]");
  if (!(button instanceof HTMLElement)) return;
  const { report, player = "" } = button.dataset;
  if (report) games.replaceChildren(new Option(player, report));
  else games.replaceChildren(new Option(gettext("Choose a name"), ""), ...gamesOnTheBoard());
  byId("report-whom").hidden = Boolean(report);
  const name = isolate(player);
  write("report-title", name ? gettext("Report %(name)s", { name }) : gettext("Report a player"));
  form.hidden = false;
  sent.hidden = problem.hidden = true;
  openSheet("report");
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.hasAttribute("formmethod")) return;
  event.preventDefault();
  attempt(form, problem, async () => {
    await request(`/api/v1/games/${games.value}/report/`, Object.fromEntries(new FormData(form)));
    form.reset();
    form.hidden = true;
    sent.hidden = false;
    sent.querySelector("button")?.focus();
  });
});
