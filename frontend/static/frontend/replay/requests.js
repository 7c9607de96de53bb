/** Requests that a player makes with one press, and is told about if they fail. */

import { csrfToken } from "../site/api.js";

const TIMEOUT_MS = 20_000;

/** Its message is for the player. */
export class Problem extends Error {}

/**
 * @param {string} url
 * @param {BodyInit} [body] Makes it a POST.
 * @returns {Promise<any>} The JSON answer. Rejects with a `Problem`.
 */
export async function call(url, body) {
  const response = await fetch(url, {
    method: body === undefined ? "GET" : "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body,
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Problem(answer?.detail ?? "The server cannot be reached. Try again in a moment.");
}

/**
 * Does the work, unless `busy` is already at some.
 * @param {HTMLElement} busy
 * @param {HTMLElement} alert Shows any `Problem`.
 * @param {() => Promise<void>} work
 */
export async function attempt(busy, alert, work) {
  if (busy.ariaBusy === "true") return;
  busy.ariaBusy = "true";
  alert.hidden = true;
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    alert.textContent = error.message;
    alert.hidden = false;
  } finally {
    busy.ariaBusy = null;
  }
}
