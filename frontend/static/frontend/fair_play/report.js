/** The report dialog. Board rows come and go, so their buttons are found as they are pressed. */

import { attempt, Problem } from "../replay/requests.js";
import { csrfToken } from "../site/api.js";
import { byId, openSheet, write } from "../table/page/dom.js";

const TIMEOUT_MS = 20_000;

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
    await send(Object.fromEntries(new FormData(form)));
    form.reset();
    form.hidden = true;
    sent.hidden = false;
    sent.querySelector("button")?.focus();
  });
});

/** @param {object} report */
async function send(report) {
  const response = await fetch(`/api/v1/games/${game}/report/`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify(report),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  if (response?.ok) return;
  const answer = await response?.json().catch(() => null);
  throw new Problem(answer?.detail ?? "The server cannot be reached. Try again in a moment.");
}
