/** @import {HouseGame} from "./house.js" */
import { cloneTemplate } from "../site/dom.js";
import { duration, plural } from "../site/format.js";
import { levelName, resultOf } from "./house.js";

/**
 * @typedef {object} Entry
 * @property {number} rank
 * @property {string} username
 * @property {string} game
 * @property {boolean} won
 * @property {number} runs
 * @property {number} hidden
 * @property {number} score
 * @property {number} moves
 * @property {number} seconds
 * @property {number} hints
 * @property {number} undos_used
 * @property {number} merit
 * @property {boolean} assisted
 * @property {boolean} medal
 */

/** What the server calls a player whose account is gone. */
const DELETED_PLAYER = "[deleted]";

/**
 * Fills a copy of the board's row. Everything goes in as text.
 * @param {HTMLElement} template
 * @param {Entry} entry
 * @param {boolean} mine
 */
export function drawRow(template, entry, mine) {
  const fields = {
    rank: entry.rank.toLocaleString("en"),
    username: entry.username,
    effort: `${plural(entry.moves, "move")} · ${duration(entry.seconds)}`,
    help: `${plural(entry.hints, "hint")} · ${plural(entry.undos_used, "undo")}`,
    result: entry.won ? `Score ${entry.score.toLocaleString("en")}` : plural(entry.runs, "run"),
    detail: entry.won ? "won" : `${entry.hidden} face down`,
    moves: entry.moves.toLocaleString("en"),
    time: duration(entry.seconds),
    hints: entry.hints.toLocaleString("en"),
    undos: entry.undos_used.toLocaleString("en"),
  };
  const row = filled(template, fields);
  const profile = row.querySelector('[data-link="profile"]');
  if (entry.username !== DELETED_PLAYER) {
    profile?.setAttribute("href", `/players/${encodeURIComponent(entry.username)}/`);
  }
  const replay = row.querySelector('[data-link="replay"]');
  replay?.setAttribute("href", `/games/${entry.game}/replay/`);
  for (const name of ["aria-label", "title"]) replay?.setAttribute(name, `Watch ${entry.username}`);
  row.dataset.game = entry.game;
  if (entry.medal) row.dataset.medal = String(entry.rank);
  row.classList.toggle("won", entry.won);
  row.classList.toggle("mine", mine);
  return row;
}

/**
 * @param {HTMLElement} template
 * @param {HouseGame} game
 */
export function drawMark(template, game) {
  const { level } = game;
  const mark = filled(template, { level: levelName(level), result: resultOf(game) });
  const replay = mark.querySelector("a");
  replay?.setAttribute("href", `${replay.dataset.challenge}house/${level}/`);
  replay?.setAttribute("aria-label", `Watch ${levelName(level)}`);
  return mark;
}

/**
 * @param {HTMLElement} template
 * @param {Record<string, string>} fields
 */
function filled(template, fields) {
  const row = cloneTemplate(template);
  for (const [name, text] of Object.entries(fields)) {
    row.querySelector(`[data-field="${name}"]`)?.replaceChildren(text);
  }
  return row;
}
