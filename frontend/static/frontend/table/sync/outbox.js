/** @import {Unsent} from "./queue.js" */
import { keysFrom } from "../../site/storage.js";

const PREFIX = "spider:unsent:";

/** On an open deal, these two can wait among the actions. Neither takes up a `seq`. */
export const START = "start";
export const RESIGN = "resign";

/** @param {Unsent} unsent */
export function isAction({ action }) {
  return action !== START && action !== RESIGN;
}

/**
 * Keeps one tab's unsent actions across a reload. Tabs share storage, so each writes under a key
 * of its own. Where storage is blocked or full, play goes on from memory.
 */
export class Outbox {
  #storage;
  #prefix = "";
  #key = "";

  /**
   * @param {string} gameId
   * @param {() => Storage} [storage] Even naming localStorage can throw.
   */
  constructor(gameId, storage = () => localStorage) {
    this.#storage = storage;
    this.#address(gameId);
  }

  /** The ids of the games that have unsent actions in this browser. */
  static games() {
    return new Set(keysFrom(PREFIX).map((key) => key.slice(PREFIX.length).split(":")[0]));
  }

  /**
   * Takes over what any tab left for this game. If that tab is still open, both will send the
   * same actions, which the server stores once.
   * @returns {Unsent[]}
   */
  adopt() {
    // The tab that had got furthest goes first: the others are the ones likely to be refused.
    const lists = this.#lists().sort((a, b) => b.unsent[0].seq - a.unsent[0].seq);
    return this.#takeOver(
      lists.flatMap(({ unsent }) => unsent),
      lists,
    );
  }

  /**
   * Like `adopt`, where tabs may have gone different ways and every way is to be kept. It takes
   * the one that got furthest, and leaves the others.
   * @param {(seq: number) => boolean} [mayStartAt]
   */
  adoptLine(mayStartAt = () => true) {
    const end = (/** @type {Unsent[]} */ line) => line[0].seq + line.length;
    const lists = this.#lists().filter(({ unsent }) => mayStartAt(unsent[0].seq));
    const line = lists.sort((a, b) => end(b.unsent) - end(a.unsent))[0]?.unsent ?? [];
    return this.#takeOver(
      line,
      lists.filter(({ unsent }) => beginsWith(line, unsent)),
    );
  }

  /**
   * For when the server has put the game's later actions into another game.
   * @param {string} gameId
   * @param {Unsent[]} unsent
   */
  moveTo(gameId, unsent) {
    const old = this.#key;
    this.#address(gameId);
    this.keep(unsent);
    this.#write(old, []);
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
    return this.#write(this.#key, unsent);
  }

  #lists() {
    try {
      const storage = this.#storage();
      const lists = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "")
        .filter((key) => key.startsWith(this.#prefix))
        .map((key) => ({ key, unsent: parse(storage.getItem(key)) }));
      // A damaged one is of no use to anyone.
      for (const { key, unsent } of lists) if (!unsent.length) storage.removeItem(key);
      return lists.filter(({ unsent }) => unsent.length);
    } catch {
      return [];
    }
  }

  /**
   * @param {Unsent[]} unsent
   * @param {{key: string}[]} from
   */
  #takeOver(unsent, from) {
    if (this.keep(unsent)) for (const { key } of from) this.#write(key, []);
    return unsent;
  }

  /** @param {string} gameId */
  #address(gameId) {
    this.#prefix = `${PREFIX}${gameId}:`;
    this.#key = this.#prefix + Math.random().toString(36).slice(2);
  }

  /**
   * @param {string} key
   * @param {Unsent[]} unsent
   */
  #write(key, unsent) {
    try {
      if (unsent.length) this.#storage().setItem(key, JSON.stringify(unsent));
      else this.#storage().removeItem(key);
      return true;
    } catch {
      return !unsent.length;
    }
  }
}

/**
 * @param {Unsent[]} line
 * @param {Unsent[]} start
 */
function beginsWith(line, start) {
  return start.every(({ seq, action }, i) => line[i]?.seq === seq && line[i].action === action);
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
