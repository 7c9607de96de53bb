/** Asking the worker to look back at a game, and waiting for it. Drives replay/waiting.html. */

import { attempt } from "../site/attempt.js";
import { Problem, request } from "../site/client.js";
import { byId, write } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { percent } from "./lesson.js";

/** @typedef {{status: "queued" | "running" | "done", progress: number}} Job */

const POLL_MS = 1000;
const LAPSED = gettext("This game is no longer open to you. If it is yours, log in again.");

/**
 * @template {Job} Answer
 * @param {string} game Its id.
 * @param {"coaching" | "review"} kind Its route, and the start of its elements' ids.
 * @param {boolean} askNow Otherwise it shows only what someone has asked for.
 * @param {(answer: Answer, justAsked: boolean) => void} show Fills in the findings.
 */
export function bindJob(game, kind, askNow, show) {
  const url = `/api/v1/games/${game}/${kind}/`;
  const button = byId(`${kind}-ask`);

  /** @param {boolean} ask Asking again for the same game is safe. */
  const follow = (ask) =>
    attempt(button, byId(`${kind}-problem`), async () => {
      try {
        /** @type {Answer} */
        let job = await request(url, ask ? {} : undefined);
        while (job.status !== "done") {
          showProgress(kind, job);
          await new Promise((resolve) => setTimeout(resolve, POLL_MS));
          job = await poll(url, job);
        }
        showStep(`${kind}-findings`);
        show(job, ask);
      } catch (error) {
        showStep(`${kind}-offer`);
        // The page has shown the game, so it is the reader who has changed.
        if (error instanceof Problem && error.refusal?.code === "not_found") error.message = LAPSED;
        throw error;
      }
    });

  button.addEventListener("click", () => follow(true));
  if (askNow || "asked" in button.dataset) follow(askNow);
}

/**
 * The work goes on whether or not it can be watched, so a setback only leaves it as it was.
 * @template {Job} Answer
 * @param {string} url
 * @param {Answer} job
 * @returns {Promise<Answer>}
 */
async function poll(url, job) {
  try {
    return await request(url);
  } catch (problem) {
    if (problem instanceof Problem && problem.isTransient) return { ...job, isStale: true };
    throw problem;
  }
}

/** @param {string} id */
function showStep(id) {
  const step = byId(id);
  if (!step.hidden) return;
  const hadFocus = step.parentElement?.contains(document.activeElement);
  for (const other of step.parentElement?.children ?? []) {
    other.toggleAttribute("hidden", other !== step);
  }
  if (hadFocus) byId("review").focus({ preventScroll: true });
}

/**
 * @param {string} kind
 * @param {Job & {isStale?: boolean}} job
 */
function showProgress(kind, { status, progress, isStale }) {
  const stage = byId(`${kind}-stage`).dataset[status] ?? "";
  write(`${kind}-stage`, isStale ? gettext("Reconnecting…") : stage);
  write(`${kind}-percent`, status === "queued" ? "" : percent(progress));
  byId(`${kind}-progress`).setAttribute("value", String(progress));
  showStep(`${kind}-wait`);
}
