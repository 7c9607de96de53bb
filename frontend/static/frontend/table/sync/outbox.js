/** @import {Unsent} from "./queue.js" */

const PREFIX = "spider:unsent:";

/**
 * Keeps one tab's unsent actions across a reload. Tabs share storage, so each writes under a key
 * of its own. Where storage is blocked or full, play goes on from memory.
 */
export class Outbox {
  #storage;
  #prefix;
  #key;

  /**
   * @param {string} gameId
   * @param {() => Storage} [storage] Even naming localStorage can throw.
   */
  constructor(gameId, storage = () => localStorage) {
    this.#storage = storage;
    this.#prefix = `${PREFIX}${gameId}:`;
    this.#key = this.#prefix + Math.random().toString(36).slice(2);
  }

  /** The ids of the games that have unsent actions in this browser. */
  static games() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      return new Set(keys.map((key) => key.slice(PREFIX.length).split(":")[0]));
    } catch {
      return new Set();
    }
  }

  /**
   * Takes over what any tab left for this game. If that tab is still open, both will send the
   * same actions, which the server stores once.
   * @returns {Unsent[]}
   */
  adopt() {
    try {
      const storage = this.#storage();
      const keys = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "").filter(
        (key) => key.startsWith(this.#prefix),
      );
      const queues = keys.map((key) => parse(storage.getItem(key))).filter((list) => list.length);
      // The tab that had got furthest goes first: the others are the ones likely to be refused.
      const unsent = queues.sort((a, b) => b[0].seq - a[0].seq).flat();
      if (this.keep(unsent)) for (const key of keys) storage.removeItem(key);
      return unsent;
    } catch {
      return [];
    }
  }

  /** Drops what any tab left for this game. */
  discard() {
    this.adopt();
    this.keep([]);
  }

  /**
   * @param {Unsent[]} unsent
   * @returns {boolean} Whether they would survive a reload.
   */
  keep(unsent) {
    try {
      if (unsent.length) this.#storage().setItem(this.#key, JSON.stringify(unsent));
      else this.#storage().removeItem(this.#key);
      return true;
    } catch {
      return !unsent.length;
    }
  }
}

/**
 * @param {string | null} text
 * @returns {Unsent[]}
 */
function parse(text) {
  try {
    /** @type {Unsent[]} */
    const list = JSON.parse(text ?? "");
    const sound = list.every((one) => Number.isInteger(one.seq) && typeof one.action === "string");
    return sound ? list : [];
  } catch {
    return [];
  }
}
