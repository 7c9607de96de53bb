/** The report dialog. Board rows come and go, so their buttons are found as they are pressed. */

import { attempt } from "../site/attempt.js";
import { request } from "../site/client.js";
import { byId, openSheet, write } from "../site/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("report-form"));
const sent = byId("report-sent");
const problem = byId("report-problem");
let game = "";

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-report]");
  if (!(button instanceof HTMLElement)) return;
  if (button.dataset.report !== game) form.reset();
  game = button.dataset.report ?? "";
  write("report-player", button.dataset.player ?? "");
  form.hidden = false;
  sent.hidden = problem.hidden = true;
  openSheet("report");
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.hasAttribute("formmethod")) return;
  event.preventDefault();
  attempt(form, problem, async () => {
    await request(`/api/v1/games/${game}/report/`, Object.fromEntries(new FormData(form)));
    form.reset();
    form.hidden = true;
    sent.hidden = false;
    sent.querySelector("button")?.focus();
  });
});
