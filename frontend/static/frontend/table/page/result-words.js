/** An ended game, and its place on a board or the ladder, in a player's words. */

/** @import {Game} from "../sync/server.js" */
import { duration, isolate, ordinal, plural } from "../../site/format.js";
import { faceDown, RUNS_TO_WIN } from "../position.js";

/**
 * @typedef {object} BoardPlace
 * @property {number} rank
 * @property {number} total
 * @property {boolean} final
 * @property {boolean} assisted
 * @property {boolean} progressed
 * @property {{username: string, runs: number, hidden: number, score: number, moves: number,
 *   seconds: number} | null} ahead
 * @property {import("../../challenges/house.js").HouseGame[]} house
 * @property {number} merit
 * @property {{id: string, name: string, rank: number, total: number}[]} leagues
 *
 * @typedef {Omit<import("../../challenges/house.js").HouseGame, "level" | "merit"> &
 *   {place: number, level: string | null, rating: number | null}} Finisher
 *
 * @typedef {object} LadderGame
 * @property {Finisher[]} order
 * @property {number | null} rating
 * @property {number | null} change
 * @property {number | null} games
 * @property {boolean} provisional
 * @property {boolean} annulled
 */

const SO_CLOSE_RUNS = 5;
const PROVISIONAL_GAMES = 10;

/**
 * @param {Game} game
 * @param {string} [player] Whose it is, unless the reader's.
 */
export function headline({ status, runs, seq, inherited }, player) {
  if (inherited && seq === inherited) return `A copy of a ${status === "won" ? "win" : "game"}`;
  if (status === "won") return `${isolate(player ?? "You")} won`;
  if (status === "expired") return "Time ran out";
  if (player) return `${isolate(player)}’s game`;
  if (!seq) return "Game finished";
  if (runs.length >= SO_CLOSE_RUNS) return "So close";
  return runs.length ? "Well fought" : "Good try";
}

/**
 * What ranks it.
 * @param {Game} game
 */
export function lead(game) {
  if (game.status === "won") return `Score ${game.score.toLocaleString("en")}`;
  return `${plural(game.runs.length, "run")} · ${plural(faceDown(game), "card")} face down`;
}

/**
 * @param {Game} game
 * @param {number} par 0 if there is none.
 */
export function summary({ status, seq, seconds, pure, hints, undos_used, inherited }, par) {
  // A record has no clock and no hints, so those of a copy would tell only part of the game.
  if (inherited) return `${plural(seq, "move")}, ${inherited.toLocaleString("en")} of them copied`;
  const facts = [plural(seq, "move"), duration(seconds)];
  if (hints) facts.push(plural(hints, "hint"));
  if (undos_used) facts.push(plural(undos_used, "undo"));
  if (pure && seq) facts.push("no undo or hint");
  if (!par || status !== "won") return facts.join(" · ");
  const gap = `${Math.abs(seq - par).toLocaleString("en")} ${seq > par ? "over" : "under"}`;
  const meaning = "the best line of a solver that sees every card";
  return `${facts.join(" · ")}. ${seq === par ? "Level with" : gap} par, ${meaning}.`;
}

/**
 * @param {Game} game
 * @param {BoardPlace} place
 */
export function rankOf({ ranked }, { rank, total, final }) {
  const place = `${ordinal(rank)} of ${total.toLocaleString("en")}`;
  if (!ranked) return `Unranked. It would ${final ? "have been" : "be"} ${place}`;
  return final ? place : `${place} so far`;
}

/**
 * Names the rule that puts the next game up the board ahead of this one.
 * @param {Game} game
 * @param {BoardPlace} place
 */
export function reasonFor(game, { ahead, assisted, progressed }) {
  const won = game.status === "won";
  if (assisted) {
    const hints = plural(game.hints, "hint");
    return game.ranked
      ? `With ${hints} it is assisted, and ranks after all unassisted games.`
      : `In the challenge, ${hints} would make it assisted, and rank it after the rest.`;
  }
  if (game.ranked && !progressed) return "It turned no card, so it earns no points and no medal.";
  if (!ahead && won) return "Wins rank first, by score.";
  if (!ahead) return "Losses rank by most runs, then fewest cards face down.";
  const name = `${isolate(ahead.username)} is just ahead`;
  if (won && ahead.score > game.score) {
    return `${name}, with a higher score: ${ahead.score.toLocaleString("en")}.`;
  }
  if (ahead.runs === RUNS_TO_WIN && !won) return `${name}, with a win.`;
  if (ahead.runs > game.runs.length) return `${name}, with more runs: ${ahead.runs}.`;
  if (ahead.hidden < faceDown(game)) {
    return `${name}: as many runs, and fewer cards face down (${ahead.hidden}).`;
  }
  if (ahead.moves < game.seq) return `${name}: the same result in fewer moves (${ahead.moves}).`;
  if (ahead.seconds < game.seconds) return `${name}: the same result and moves, in less time.`;
  return `${name}: an equal game, finished first.`;
}

/** @param {LadderGame} ladderGame */
export function ratingAfter({ rating, change }) {
  if (rating === null || change === null) return "Not rated";
  const step = change ? `${change > 0 ? "up" : "down"} ${Math.abs(change)}` : "unchanged";
  return `Rating ${rating}, ${step}`;
}

/** @param {LadderGame} ladderGame */
export function ratingNote({ rating, change, games, provisional, annulled }) {
  if (annulled) return "The site was restored from a backup, which ended this game.";
  if (rating === null) return "A reviewer’s decision keeps this game off the ladder.";
  if (!provisional || !games) return "";
  const start = games === 1 ? `You began at ${rating - (change ?? 0)}. ` : "";
  return `${start}Provisional for ${plural(PROVISIONAL_GAMES - games, "more game")}.`;
}
