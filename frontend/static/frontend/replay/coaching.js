/** The coach's part of the review panel: the graph of chances, and the moments that cost most. */

/** @import {FrameSource} from "./frames.js" */
/** @import {Job} from "./job.js" */
/** @import {Moment, Coaching} from "./lesson.js" */
/** @import {ReplayPlayer} from "./player.js" */
import { byId, cloneTemplate, part, write } from "../site/dom.js";
import { parseMove } from "../table/position.js";
import { describeMove } from "../table/words.js";
import { bindJob } from "./job.js";
import { along, chanceLines, inAHundred, lesson, percent } from "./lesson.js";

/**
 * @param {string} game Its id.
 * @param {ReplayPlayer} player
 * @param {FrameSource} frames
 * @param {boolean} askNow
 */
export function bindCoaching(game, player, frames, askNow) {
  bindJob(game, "coaching", askNow, (/** @type {Job & Coaching} */ coaching, justAsked) => {
    const { headline, story } = lesson(coaching, "won" in byId("review").dataset);
    write("coaching-headline", headline);
    write("coaching-story", story);
    byId("chances").hidden = coaching.stood.length < 2;
    if (coaching.stood.length > 1) drawChances(coaching, player);

    const { moments } = coaching;
    byId("moments").append(...moments.map((moment) => drawMoment(game, moment, player, frames)));
    player.mark(moments.map(({ seq }) => ({ move: seq + 1, label: "Costly", tone: "bad" })));
    const first = player.move ? moments.find(({ seq }) => seq === player.move) : moments[0];
    if (!justAsked || !first) return;
    // Whoever comes back from a plan finds its moment again.
    const item = byId("moments").children[moments.indexOf(first)];
    if (player.move) item.scrollIntoView({ block: "nearest" });
    player.pointOut(first.seq, first.played);
  });
}

/**
 * @param {Coaching} coaching
 * @param {ReplayPlayer} player
 */
function drawChances(coaching, player) {
  const { chances, luck, stood, moments } = coaching;
  const [plot, lines] = [byId("chance-plot"), chanceLines(coaching)];
  byId("chance-choices").setAttribute("d", lines.choices);
  byId("chance-luck").setAttribute("d", lines.cards);
  moments.forEach(({ seq }, index) => {
    const pin = plot.appendChild(document.createElement("span"));
    pin.textContent = String(index + 1);
    pin.style.left = `${along(stood.indexOf(seq + 1) - 1, stood)}%`;
    pin.style.bottom = `${100 * chances[seq]}%`;
  });
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    player.goTo(stood[Math.round(((clientX - left) / width) * (stood.length - 1))] ?? player.move);
  });

  const follow = () => {
    const seq = player.move;
    const place = seq ? `after move ${seq.toLocaleString("en")}` : "at the opening";
    const turn = luck[seq] < 0 ? "took" : "added";
    const news = Math.abs(luck[seq]) < 0.005 ? "" : ` New cards ${turn} ${inAHundred(luck[seq])}.`;
    write("chance-now", `Master’s chance ${place}: ${percent(chances[seq])}.${news}`);
    const step = stood.filter((each) => each <= seq).length - 1;
    byId("chance-place").setAttribute("d", `M${along(step, stood)} 0V100`);
  };
  player.addEventListener("move", follow);
  follow();
}

/**
 * @param {string} game
 * @param {Moment} moment
 * @param {ReplayPlayer} player
 * @param {FrameSource} frames
 */
function drawMoment(game, { seq, played, cost, reason }, player, frames) {
  const item = cloneTemplate(byId("moment"));
  part(item, "title").textContent = `Move ${(seq + 1).toLocaleString("en")}`;
  part(item, "cost").textContent = `cost ${inAHundred(cost)}`;
  part(item, "reason").textContent = reason[0].toLowerCase() + reason.slice(1);
  part(item, "position").addEventListener("click", () => player.pointOut(seq, played));
  part(item, "plan").setAttribute("href", `/games/${game}/replay/better/${seq}/`);

  const [move, words] = [parseMove(played), part(item, "played")];
  words.textContent = move ? `column ${move.source + 1} to column ${move.target + 1}` : "a deal";
  if (move) {
    // The cards are named once their position has come, and the columns will do until then.
    frames.frame(seq).then(
      (frame) => words.replaceChildren(describeMove(frame, move)),
      () => {},
    );
  }
  return item;
}
