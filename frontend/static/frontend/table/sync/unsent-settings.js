import { Problem, put, request } from "../../site/client.js";
import { gettext } from "../../site/i18n.js";
import { currentPlayer } from "../../site/player.js";
import { keysFrom, recall, remember } from "../../site/storage.js";

/** @typedef {Record<string, unknown>} Values By the name of the setting. */

const ROUTE = "/api/v1/me/settings/";
/** Each is followed by the account's name. Version 0.2.0 wrote only the first. */
const CHANGES = "spider:unsent-settings:";
const REPLACED = "spider:replaced-settings:";
const RETRY_MS = 10_000;
const OVERTAKEN = gettext(
  "A table setting that you chose here was not saved, because it was also changed on another device.",
);

/**
 * Sends what a table could not, from a page that does not know whose it is.
 * @param {(news: string) => unknown} tell
 */
export async function sendLeftoverSettings(tell) {
  try {
    if (!keysFrom(CHANGES).length) return;
    const unsent = new UnsentSettings((await request("/api/v1/me/")).username);
    unsent.overtaken.then(tell);
    unsent.send();
  } catch {
    // Nobody is logged in, or the site is down. The next page tries again.
  }
}

/**
 * An account's changes to its settings, kept in this browser until the server has them. Only
 * changes are sent, so that two devices cannot undo each other. A change that has had to wait is
 * dropped if the account no longer has a value that it replaced: another device has chosen since.
 */
export class UnsentSettings {
  /** @type {Values} */
  changes;
  #tell = (/** @type {string} */ _news) => {};
  /** @type {Promise<string>} What to tell the player, once a change has been dropped. */
  overtaken = new Promise((resolve) => {
    this.#tell = resolve;
  });

  /**
   * Several for a setting that was changed again, since a lost answer may hide a saved change.
   * @type {Record<string, unknown[]>}
   */
  #replaced;
  /** @type {Set<string>} Chosen just now, and so newer than anything that the account has. */
  #fresh = new Set();
  #account;
  #player = currentPlayer();
  #sending = Promise.resolve();
  #timer = 0;
  #failed = false;
  #show = (/** @type {boolean} */ _failed) => {};

  /** @param {string} account */
  constructor(account) {
    this.#account = account;
    this.changes = recall(CHANGES + account);
    this.#replaced = recall(REPLACED + account);
  }

  /** @param {(failed: boolean) => void} show Hears how the latest try went, and each one after. */
  reportTo(show) {
    this.#show = show;
    show(this.#failed);
  }

  /**
   * @param {Values} change
   * @param {Values} before The settings until now.
   */
  add(change, before) {
    for (const [name, value] of Object.entries(change)) {
      this.#fresh.add(name);
      this.#keep(name, value, [...new Set([...this.#replacedBy(name), before[name]])]);
    }
    this.send();
  }

  /** @param {Values} saved The account's settings, as they are now. */
  dropOutdated(saved) {
    for (const [name, value] of Object.entries(this.changes)) {
      if (this.#fresh.has(name)) continue;
      const replaced = this.#replacedBy(name);
      if (!replaced.length) this.#keep(name, value, [saved[name]]);
      else if (!replaced.includes(saved[name])) {
        this.#forget({ [name]: value });
        if (saved[name] !== value) this.#tell(OVERTAKEN);
      }
    }
  }

  /** One request at a time, so that the last choice is the one that stays. */
  send() {
    this.#sending = this.#sending.then(() => this.#try());
  }

  async #try() {
    const names = Object.keys(this.changes);
    if (!names.length) return;
    clearTimeout(this.#timer);
    // They would be saved to whoever has logged in since, in another tab.
    if (![this.#player, ""].includes(currentPlayer())) return this.#show(true);
    /** @type {Values} */
    let sent = {};
    try {
      if (names.some((name) => !this.#fresh.has(name))) this.dropOutdated(await request(ROUTE));
      sent = this.changes;
      if (Object.keys(sent).length) await put(ROUTE, sent);
      this.#forget(sent);
      this.#failed = false;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (problem.isTransient) this.#timer = setTimeout(() => this.send(), RETRY_MS);
      // A value that the site does not take would hold up every later change.
      else if (problem.refusal && problem.status === 400) this.#forget(sent);
      this.#fresh.clear();
      this.#failed = true;
    }
    this.#show(this.#failed);
  }

  /** @param {string} name */
  #replacedBy(name) {
    const replaced = this.#replaced[name];
    return name in this.changes && Array.isArray(replaced) ? replaced : [];
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {unknown[]} replaced
   */
  #keep(name, value, replaced) {
    this.changes = { ...this.changes, [name]: value };
    this.#replaced[name] = replaced;
    this.#store(CHANGES, name, value);
    this.#store(REPLACED, name, replaced);
  }

  /** @param {Values} done A setting that has changed again, here or in another tab, stays. */
  #forget(done) {
    const waiting = Object.entries(this.changes).filter(([name, value]) => done[name] !== value);
    this.changes = Object.fromEntries(waiting);
    for (const [name, value] of Object.entries(recall(CHANGES + this.#account))) {
      if (done[name] !== value) continue;
      this.#store(CHANGES, name, undefined);
      this.#store(REPLACED, name, undefined);
    }
  }

  /**
   * Tabs share storage, so the other settings there are left as they are.
   * @param {string} prefix
   * @param {string} name
   * @param {unknown} value Undefined removes it.
   */
  #store(prefix, name, value) {
    const { [name]: _, ...others } = recall(prefix + this.#account);
    remember(prefix + this.#account, value === undefined ? others : { ...others, [name]: value });
  }
}
