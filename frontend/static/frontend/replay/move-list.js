/** @import {Stretch} from "./findings.js" */
/** @import {Frame, FrameSource} from "./frames.js" */
import { drawSuit } from "../cards/faces.js";
import { gettext, number, pgettext } from "../site/i18n.js";
import { parseMove } from "../table/position.js";
import { describeMove } from "../table/words.js";
import { nameColumns } from "./action-names.js";

/**
 * A note on a move, shown in the list and on the scrubber.
 * @typedef {{move: number, label: string, tone?: "good" | "bad"}} Mark
 */

/** A game may have 20,000 moves, so the list holds only this many around the current one. */
const ROWS = 200;
const PROSPECTS = {
  winnable: gettext("Can be won"),
  lost: gettext("Cannot be won"),
  unknown: gettext("The solver ran out of time"),
};

/** The moves of a replay, as buttons that jump to them. */
export class MoveList {
  #list;
  #source;
  #choose;
  /** @type {Mark[]} */
  #marks = [];
  /** @type {Stretch[]} */
  #stretches = [];
  /** The first move listed, or null if the rows need drawing. @type {number | null} */
  #first = null;
  #current = 0;

  /**
   * @param {HTMLElement} list
   * @param {FrameSource} source
   * @param {(move: number) => void} choose
   */
  constructor(list, source, choose) {
    this.#list = list;
    this.#source = source;
    this.#choose = choose;
    new ResizeObserver(() => this.#highlight()).observe(list);
  }

  /**
   * @param {Mark[]} marks
   * @param {Stretch[]} stretches
   */
  mark(marks, stretches) {
    this.#marks = marks;
    this.#stretches = stretches;
    if (this.#first !== null) this.#draw(this.#first);
  }

  /** @param {number} move */
  follow(move) {
    this.#current = move;
    const first = move - (move % ROWS);
    if (first === this.#first) this.#highlight();
    else this.#draw(first);
  }

  /** @param {number} first */
  async #draw(first) {
    this.#first = first;
    const end = Math.min(first + ROWS, this.#source.last + 1);
    const moves = Array.from({ length: end - first }, (_, i) => first + i);
    const frames = await Promise.all(
      [Math.max(0, first - 1), ...moves].map((move) => this.#source.frame(move)),
    ).catch(() => null);
    if (first !== this.#first) return;
    if (!frames) {
      this.#first = null;
      return this.#list.replaceChildren();
    }
    const rows = moves.map((move, i) => {
      const [before, after] = [frames[i], frames[i + 1]];
      const marks = this.#marks.filter((mark) => mark.move === move);
      if (after.runs.length > before.runs.length) {
        marks.unshift({ move, label: gettext("Completed suit") });
      }
      return this.#row(move, number(move), summary(before, after), marks);
    });
    const [earlier, later] = [gettext("Earlier moves"), gettext("Later moves")];
    if (first) rows.unshift(this.#row(first - 1, "↑", span("move-text", earlier)));
    if (end <= this.#source.last) rows.push(this.#row(end, "↓", span("move-text", later)));
    const hadFocus = this.#list.contains(document.activeElement);
    this.#list.replaceChildren(...rows);
    this.#highlight(hadFocus);
  }

  /**
   * @param {number} move
   * @param {string} lead
   * @param {HTMLElement} text
   * @param {Mark[]} marks
   */
  #row(move, lead, text, marks = []) {
    const row = document.createElement("li");
    const button = row.appendChild(document.createElement("button"));
    button.value = String(move);
    button.append(span("move-number", lead), " ", text);
    for (const { label, tone = "" } of marks) button.append(" ", span(`move-mark ${tone}`, label));
    const prospect = this.#stretches.find(({ last }) => move <= last)?.verdict;
    if (prospect) {
      const ariaLabel = PROSPECTS[prospect];
      const sign = Object.assign(span("prospect", ""), { role: "img", ariaLabel });
      button.classList.add(prospect);
      button.append(" ", sign);
    }
    button.addEventListener("click", () => this.#choose(move));
    return row;
  }

  /** Only the current row is a tab stop: the arrow keys reach the rest. */
  #highlight(focus = this.#list.contains(document.activeElement)) {
    for (const button of this.#list.querySelectorAll("button")) {
      const current = Number(button.value) === this.#current;
      button.tabIndex = current ? 0 : -1;
      button.ariaCurrent = current ? "step" : null;
      if (!current) continue;
      if (focus) button.focus({ preventScroll: true });
      button.scrollIntoView({ block: "nearest" });
    }
  }
}

/**
 * The cards and columns for the eye, and a sentence for a screen reader.
 * @param {Frame} before
 * @param {Frame} after
 * @returns {HTMLElement}
 */
function summary(before, { action }) {
  const move = parseMove(action ?? "");
  if (!move) return span("move-text", nameOther(before, action));
  const run = before.columns[move.source].cards.slice(-move.count);
  const ends = run.length > 1 ? [run[0], run[run.length - 1]] : run;
  const ranks = ends.map(([rank]) => (rank === "T" ? "10" : rank)).join("–");
  const cards = span(`move-cards suit-${run[0][1]}`, ranks);
  cards.append(drawSuit(run[0][1]));
  const picture = span("move-picture", nameColumns(move));
  picture.prepend(cards);
  picture.ariaHidden = "true";
  const text = span("move-text", "");
  text.append(picture, span("visually-hidden", describeMove(before, move)));
  return text;
}

/**
 * @param {Frame} before
 * @param {string | null} action None in the first row.
 */
function nameOther({ seq }, action) {
  if (action === "deal") return pgettext("in a list of moves", "Deal");
  if (action === "undo") return pgettext("in a list of moves", "Undo");
  return seq ? gettext("After move %(number)s", { number: seq }) : gettext("The start");
}

/**
 * @param {string} className
 * @param {string} textContent
 */
function span(className, textContent) {
  return Object.assign(document.createElement("span"), { className, textContent });
}
