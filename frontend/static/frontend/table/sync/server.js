/** @import {Position} from "../rules.js" */
/** @import {Unsent} from "./queue.js" */
import { csrfToken } from "../../site/api.js";

/**
 * @typedef {object} GameFacts
 * @property {string} id
 * @property {string} rules
 * @property {number} suits
 * @property {string | null} seed
 * @property {boolean} ranked
 * @property {boolean} pure
 * @property {number} hints
 * @property {string} started_at
 * @property {string | null} ends_at
 * @property {number} seconds
 * @typedef {Position & GameFacts} Game
 */

/**
 * Every way that a request can end, by what the page should do about it.
 * @template T
 * @typedef {{kind: "ok", body: T}
 *   | {kind: "refused", code: string, detail: string, game?: Game}
 *   | {kind: "unreachable", retryAfterMs: number}
 *   | {kind: "logged-out"}} Answer
 */

const TIMEOUT_MS = 10_000;

/** The API's routes for one game. No method throws. */
export class Server {
  #route;

  /** @param {string} gameId */
  constructor(gameId) {
    this.#route = `games/${gameId}/`;
  }

  /** @returns {Promise<Answer<Game>>} */
  game() {
    return request(this.#route);
  }

  /**
   * @param {Unsent} move
   * @returns {Promise<Answer<Game>>}
   */
  move(move) {
    return request(`${this.#route}moves/`, move);
  }

  /** @returns {Promise<Answer<{action: string | null}>>} */
  hint() {
    return request(`${this.#route}hint/`, {});
  }

  /** @returns {Promise<Answer<Game>>} */
  resign() {
    return request(`${this.#route}resign/`, {});
  }

  /** @returns {Promise<Answer<{cards?: string}>>} */
  record() {
    return request(`${this.#route}record/`);
  }
}

/**
 * @param {object} deal
 * @returns {Promise<Answer<Game>>}
 */
export function startPractice(deal) {
  return request("games/", deal);
}

/**
 * @param {string} challengeId
 * @returns {Promise<Answer<{me: {rank: number} | null, total: number}>>}
 */
export function leaderboard(challengeId) {
  return request(`challenges/${challengeId}/leaderboard/`);
}

/**
 * @param {Exclude<Answer<unknown>, {kind: "ok"}>} answer
 */
export function explain(answer) {
  if (answer.kind === "refused") return answer.detail;
  if (answer.kind === "logged-out") return "You have been logged out. Reload the page to log in.";
  if (answer.retryAfterMs) return "The server is busy. Try again in a moment.";
  return "The server cannot be reached. Try again in a moment.";
}

/**
 * @template T
 * @param {string} route
 * @param {object} [body] Makes it a POST.
 * @returns {Promise<Answer<T>>}
 */
async function request(route, body) {
  try {
    const response = await fetch(`/api/v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { status, headers } = response;
    if (status === 408 || status === 429 || status >= 500) {
      return { kind: "unreachable", retryAfterMs: 1000 * Number(headers.get("Retry-After")) || 0 };
    }
    // Guests may use these routes, so a lapsed log-in can look like someone else's game.
    if ([401, 403, 404].includes(status)) return { kind: "logged-out" };
    const json = await response.json();
    return response.ok ? { kind: "ok", body: json } : { ...json, kind: "refused" };
  } catch {
    // Offline, timed out, or answered by something that is not the API, such as a Wi-Fi portal.
    return { kind: "unreachable", retryAfterMs: 0 };
  }
}
