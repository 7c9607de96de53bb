import { Problem } from "./client.js";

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
