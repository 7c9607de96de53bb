/** What the coach says: the moves to learn from, and then the graph of chances. */

/** @import {Frame, FrameSource} from "./frames.js" */
/** @import {Job} from "./job.js" */
/** @import {Moment, Coaching} from "./lesson.js" */
/** @import {ReplayPlayer} from "./player.js" */
import { byId, cloneTemplate, part, write } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { nameAction } from "./action-names.js";
import { bindJob } from "./job.js";
import { along, chanceLines, gradeInWords, lesson, percent } from "./lesson.js";
import { swap } from "./swap.js";

/**
 * @param {string} game Its id.
 * @param {ReplayPlayer} player
 * @param {FrameSource} frames
 * @param {boolean} askNow
 */
export function bindCoaching(game, player, frames, askNow) {
  // Soon the address names a move in any case.
  const wasLinked = Boolean(location.hash);
  bindJob(game, "coaching", askNow, (/** @type {Job & Coaching} */ coaching, justAsked) => {
    const { headline, story } = lesson(coaching, "won" in byId("review").dataset);
    write("coaching-headline", headline);
    write("coaching-story", story);
    const hadHints = "hints" in byId("review").dataset;
    write("coaching-grade", gradeInWords(coaching.accuracy, coaching.overall_luck, hadHints));
    byId("chances").hidden = coaching.stood.length < 2;
    if (coaching.stood.length > 1) drawChances(coaching, player);

    const { moments, best_move: best } = coaching;
    for (const moment of moments) {
      byId("moments").append(drawMoment(game, moment, coaching.chances, player, frames));
    }
    const label = gettext("Mistake");
    player.mark(moments.map(({ seq }) => ({ move: seq + 1, label, tone: "bad" })));
    const named = best ? [...moments, best] : moments;
    player.pointOut(new Map(named.map(({ seq, played }) => [seq, played])));
    if (best) drawBestMove(best, player, frames);
    if (!moments.length) {
      document.querySelector("#after-coaching .button")?.classList.add("primary");
    } else if (justAsked) {
      // Whoever comes from a plan finds the moment that it leads to.
      const linked = wasLinked ? moments.findIndex(({ seq }) => seq === player.move) : -1;
      if (linked > 0) byId("moments").children[linked].scrollIntoView({ block: "nearest" });
      if (linked < 0 && !(askNow && player.move)) player.goTo(moments[0].seq);
    }
  });
}

/**
 * @param {Coaching} coaching
 * @param {ReplayPlayer} player
 */
function drawChances(coaching, player) {
  const { chances, stood, moments } = coaching;
  const [plot, lines] = [byId("chance-plot"), chanceLines(coaching)];
  byId("chance-choices").setAttribute("d", lines.choices);
  byId("chance-luck").setAttribute("d", lines.cards);
  moments.forEach(({ seq }, index) => {
    const pin = plot.appendChild(document.createElement("span"));
    pin.textContent = String(index + 1);
    pin.style.zIndex = String(moments.length - index);
    pin.style.left = `${along(stood.indexOf(seq + 1) - 1, stood)}%`;
    pin.style.bottom = `${100 * chances[seq]}%`;
  });
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    player.goTo(stood[Math.round(((clientX - left) / width) * (stood.length - 1))] ?? player.move);
  });

  const follow = () => {
    const seq = player.move;
    write("chance-now", describeChance(coaching, seq));
    const step = stood.filter((each) => each <= seq).length - 1;
    byId("chance-place").setAttribute("d", `M${along(step, stood)} 0V100`);
  };
  player.addEventListener("move", follow);
  follow();
}

/**
 * @param {Coaching} coaching
 * @param {number} seq
 */
function describeChance({ chances, luck, stood }, seq) {
  const [chance, before] = [chances[seq], Math.max(0, chances[seq] - luck[seq])].map(percent);
  const values = { move: seq, chance, before };
  if (!seq) return gettext("At the start it was %(chance)s.", values);
  if (!stood.includes(seq))
    return gettext("An undo leaves move %(move)s out of the graph.", values);
  if (chance === before) return gettext("After move %(move)s it was %(chance)s.", values);
  return gettext("At move %(move)s, new cards changed it from %(before)s to %(chance)s.", values);
}

/**
 * @param {{seq: number, played: string}} best
 * @param {ReplayPlayer} player
 * @param {FrameSource} frames
 */
function drawBestMove({ seq, played }, player, frames) {
  /** @param {Frame} [frame] */
  const name = (frame) => {
    const values = { number: seq + 1, action: nameAction(played, frame) };
    write("best-move-name", gettext("The best move was move %(number)s: %(action)s", values));
  };
  name();
  frames.frame(seq).then(name, () => {});
  byId("best-move-show").addEventListener("click", () => player.goTo(seq));
  byId("best-move").hidden = false;
}

/**
 * A moment has one thing to press: its position, and once that is on the table, its plan.
 * @param {string} game
 * @param {Moment} moment
 * @param {number[]} chances
 * @param {ReplayPlayer} player
 * @param {FrameSource} frames
 */
function drawMoment(game, { seq, played, cost, reason, advice }, chances, player, frames) {
  const item = cloneTemplate(byId("moment"));
  const [position, plan] = [part(item, "position"), part(item, "plan")];
  part(item, "reason").textContent = gettext("There was a better plan. %(reason)s", { reason });
  part(item, "advice").textContent = advice;
  const [before, after] = [chances[seq], Math.max(0, +(chances[seq] - cost).toFixed(6))].map(
    percent,
  );
  part(item, "cost").textContent =
    before === after
      ? gettext("The chance of winning fell a little.")
      : gettext("The chance of winning fell from %(before)s to %(after)s.", { before, after });
  position.addEventListener("click", () => player.goTo(seq));
  plan.setAttribute("href", `/games/${game}/replay/better/${seq}/`);
  const follow = () => (player.move === seq ? swap(position, plan) : swap(plan, position));
  player.addEventListener("move", follow);
  follow();

  /** @param {Frame} [frame] */
  const name = (frame) => {
    const values = { number: seq + 1, action: nameAction(played, frame) };
    part(item, "played").textContent =
      played === "deal"
        ? gettext("Mistake at move %(number)s: dealing too early", values)
        : gettext("Mistake at move %(number)s: %(action)s", values);
  };
  name();
  frames.frame(seq).then(name, () => {});
  return item;
}
