/** @import {Position} from "../position.js" */
/** @import {Unsent} from "./queue.js" */
/** @import {Problem} from "../../site/client.js" */
import { request, UNREACHABLE } from "../../site/client.js";
import { gettext } from "../../site/i18n.js";

/**
 * @typedef {object} GameFacts
 * @property {string} id
 * @property {string} kind
 * @property {string} rules
 * @property {number} suits
 * @property {string | null} seed
 * @property {boolean} ranked
 * @property {boolean} pure
 * @property {number} inherited
 * @property {number} hints
 * @property {number} undos_used
 * @property {string} started_at
 * @property {string | null} ends_at
 * @property {number} seconds
 * @property {boolean} offline
 * @property {boolean} paused
 * @property {number} clock_seq
 * @typedef {Position & GameFacts} Game
 * @typedef {{action: string | null, reason: string}} Advice
 * @typedef {Advice & {seq: number, hints: number, others: Advice[]}} Hint
 */

/**
 * Every way that a request can end, by what the table should do about it. A request that is
 * `blocked` was not judged, and sending it again is of no use until the player has acted.
 * @template T
 * @typedef {{kind: "ok", body: T}
 *   | {kind: "refused", code: string, detail: string, game?: Game}
 *   | {kind: "unreachable", detail: string, retryAfterMs: number}
 *   | {kind: "blocked", detail: string, code?: string}} Answer
 */

const TIMEOUT_MS = 10_000;
// Guests may use these routes, so a lapsed log-in can look like someone else's game.
const NOT_FOUND = gettext(
  "This game cannot be found. You may have been logged out, or it was deleted.",
);
const BUSY = gettext("The site is too busy. Try again in a moment.");

/** The API's routes for one game. No method throws. */
export class Server {
  /** @param {string} gameId */
  constructor(gameId) {
    this.gameId = gameId;
  }

  get #route() {
    return `games/${this.gameId}/`;
  }

  /** @returns {Promise<Answer<Game>>} */
  game() {
    return answerTo(this.#route);
  }

  /**
   * @param {Unsent} move
   * @returns {Promise<Answer<Game>>}
   */
  move(move) {
    return answerTo(`${this.#route}moves/`, move);
  }

  /**
   * @param {number} seq
   * @param {Unsent[]} moves
   * @param {boolean} resigned
   * @returns {Promise<Answer<Game>>} A new game, if this one has gone another way meanwhile.
   */
  offlineMoves(seq, moves, resigned) {
    return answerTo(`${this.#route}offline-moves/`, { seq, moves, resigned });
  }

  /**
   * @param {number} start
   * @returns {Promise<Answer<{results: Unsent[]}>>}
   */
  moves(start) {
    return answerTo(`${this.#route}moves/?start=${start}`);
  }

  /**
   * @param {number} clock_seq
   * @param {number} seq
   * @returns {Promise<Answer<Game>>}
   */
  pause(clock_seq, seq) {
    return answerTo(`${this.#route}pause/`, { clock_seq, seq });
  }

  /**
   * @param {number} clock_seq
   * @returns {Promise<Answer<Game>>}
   */
  resume(clock_seq) {
    return answerTo(`${this.#route}resume/`, { clock_seq });
  }

  /** @returns {Promise<Answer<{seq: number, hints: number, next_counts: boolean}>>} */
  hintCount() {
    return answerTo(`${this.#route}hint/`);
  }

  /** @returns {Promise<Answer<Hint>>} */
  hint() {
    return answerTo(`${this.#route}hint/`, {});
  }

  /**
   * @param {number} seq The position that the player chose to end at.
   * @returns {Promise<Answer<Game>>}
   */
  resign(seq) {
    return answerTo(`${this.#route}resign/?seq=${seq}`, {});
  }
}

/**
 * @param {object} deal
 * @returns {Promise<Answer<Game>>}
 */
export function startPractice(deal) {
  return answerTo("games/", deal);
}

/**
 * @param {string} challengeId
 * @returns {Promise<Answer<Game>>}
 */
export function startRetry(challengeId) {
  return answerTo(`challenges/${challengeId}/retry/`, {});
}

/**
 * @template T
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<Answer<T>>}
 */
async function answerTo(route, body) {
  try {
    const answer = await request(`/api/v1/${route}`, body, TIMEOUT_MS);
    if (answer) return { kind: "ok", body: answer };
  } catch (problem) {
    const { isTransient, status, message, retryAfterMs, refusal } = /** @type {Problem} */ (
      problem
    );
    if (isTransient) {
      return { kind: "unreachable", detail: retryAfterMs ? BUSY : UNREACHABLE, retryAfterMs };
    }
    if (refusal && ![401, 403, 404, 429].includes(status)) return { ...refusal, kind: "refused" };
    const code = refusal?.code;
    return { kind: "blocked", detail: code === "not_found" ? NOT_FOUND : message, code };
  }
  return { kind: "unreachable", detail: UNREACHABLE, retryAfterMs: 0 };
}
