import { Problem, put } from "../../site/client.js";
import { recall, remember } from "../../site/storage.js";

const RETRY_MS = 10_000;

/**
 * An account's changes to its settings, kept in this browser until the server has them. Only
 * changes are sent, so that two devices cannot undo each other.
 */
export class UnsentSettings {
  /** @type {Record<string, unknown>} */
  changes;

  #key;
  #sending = Promise.resolve();
  #timer = 0;
  #failed = false;
  #show = (/** @type {boolean} */ _failed) => {};

  /** @param {string} account */
  constructor(account) {
    this.#key = `spider:unsent-settings:${account}`;
    this.changes = recall(this.#key);
  }

  /** @param {(failed: boolean) => void} show Hears how the latest try went, and each one after. */
  reportTo(show) {
    this.#show = show;
    show(this.#failed);
  }

  /** @param {object} change */
  add(change) {
    this.changes = { ...this.changes, ...change };
    remember(this.#key, { ...recall(this.#key), ...change });
    this.send();
  }

  /** One request at a time, so that the last choice is the one that stays. */
  send() {
    this.#sending = this.#sending.then(() => this.#try());
  }

  async #try() {
    const sent = this.changes;
    if (!Object.keys(sent).length) return;
    clearTimeout(this.#timer);
    try {
      await put("/api/v1/me/settings/", sent);
      this.#forget(sent);
      this.#failed = false;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (problem.isTransient) this.#timer = setTimeout(() => this.send(), RETRY_MS);
      // A value that the site does not take would hold up every later change.
      else if (problem.refusal && problem.status === 400) this.#forget(sent);
      this.#failed = true;
    }
    this.#show(this.#failed);
  }

  /** @param {Record<string, unknown>} sent */
  #forget(sent) {
    const others = (/** @type {object} */ changes) =>
      Object.fromEntries(Object.entries(changes).filter(([name, value]) => sent[name] !== value));
    this.changes = others(this.changes);
    remember(this.#key, others(recall(this.#key)));
  }
}
