/** The game on show: its charts and its replay, kept at one move. */

/** @import {FrameSource} from "../replay/frames.js" */
/** @import {Position} from "../table/position.js" */
/** @import {Choices, Series} from "./charts.js" */
/** @import {RevealedFrame} from "./revealed-table.js" */
import { pagedFrames } from "../replay/frames.js";
import { Playback } from "../replay/playback.js";
import { request } from "../site/client.js";
import { byId, write } from "../site/dom.js";
import { parseMove } from "../table/position.js";
import { describeMove, describeStep } from "../table/words.js";
import { drawCharts, readOut } from "./charts.js";
import { RevealedTable } from "./revealed-table.js";
import { onKey } from "./shortcuts.js";

const SPEED = 2;

/** @param {HTMLElement} root */
export async function showExhibit(root) {
  const { charts = "", frames = "", last, pageSize } = root.dataset;
  const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  /** @type {Series | null} */
  let series = null;
  const point = () => pointAt(scrubber, series);
  scrubber.addEventListener("input", point);
  /** @type {Promise<Series | null>} */
  const loading = request(charts).catch(() => null);
  const source = pagedFrames(frames, { last: Number(last), pageSize: Number(pageSize) });
  const playback = replay(source, loading);
  scrubber.addEventListener("input", () => playback.goTo(scrubber.valueAsNumber));
  playback.addEventListener("change", () => {
    scrubber.value = String(playback.wanted);
    point();
  });

  series = await loading;
  if (series) drawCharts(series);
  else byId("failed").hidden = false;
  point();

  const { agreed = [], differed = [] } = series?.choices ?? {};
  const marked = [...agreed, ...differed].sort((a, b) => a - b);
  byId("next-mark").hidden = !marked.length;
  byId("next-mark").addEventListener("click", () => {
    playback.goTo(marked.find((move) => move > playback.wanted) ?? marked[0]);
  });
}

/**
 * @param {HTMLInputElement} scrubber
 * @param {Series | null} series
 */
function pointAt(scrubber, series) {
  const [move, last] = [scrubber.valueAsNumber, Number(scrubber.max)];
  const place = `Move ${move.toLocaleString("en")} of ${last.toLocaleString("en")}`;
  byId("charts").style.setProperty("--along", String(move / (last || 1)));
  write("place", place);
  if (!series) return;
  const { thought, choice, luck } = readOut(series, move);
  write("think-value", thought);
  write("choices-value", choice);
  write("foresight-value", luck);
  scrubber.ariaValueText = [place, thought, choice, luck].filter(Boolean).join(", ");
}

/**
 * @param {FrameSource} source
 * @param {Promise<Series | null>} series
 */
function replay(source, series) {
  const playback = new Playback(source);
  const table = new RevealedTable(byId("tableau"));
  let drawn = -1;
  playback.speed = SPEED;
  playback.addEventListener("change", () => {
    const { shown, playing, failed } = playback;
    write("play", playing ? "Pause" : "Play");
    byId("story").ariaLive = playing ? "off" : "polite";
    if (failed || shown?.move !== drawn) byId("failed").hidden = !failed;
    if (!shown || shown.move === drawn) return;
    table.show(/** @type {RevealedFrame} */ (shown.frame), Math.abs(shown.move - drawn) === 1);
    drawn = shown.move;
    followCopy(drawn);
    storyOf(source, drawn, series).then(([story, beside]) => {
      if (drawn !== shown.move) return;
      write("story", story);
      write("beside", beside);
    });
  });
  bindControls(playback);
  playback.goTo(0);
  return playback;
}

/**
 * @param {FrameSource} source
 * @param {number} move
 * @param {Promise<Series | null>} loading
 */
async function storyOf(source, move, loading) {
  if (!move) return ["The opening deal.", ""];
  return Promise.all([source.frame(move - 1), source.frame(move), loading]).then(
    ([before, after, series]) => [
      describeStep(before, after.action ?? "", after),
      series?.choices ? besideEngine(series.choices, move, before) : "",
    ],
    () => ["", ""],
  );
}

/**
 * @param {Choices} choices
 * @param {number} move
 * @param {Position} before
 */
function besideEngine({ engine, agreed, differed, advised }, move, before) {
  if (agreed.includes(move)) return `That is just what ${engine} would do.`;
  if (!differed.includes(move)) return "";
  if (!advised[move]) return `That is not what ${engine} would do.`;
  const other = parseMove(advised[move]);
  return `Instead, ${engine} would ${other ? `move ${describeMove(before, other)}` : "deal"}.`;
}

/** @param {number} move */
function followCopy(move) {
  const strip = document.getElementById("copy");
  const cell = strip?.querySelector(`[data-move="${move}"]`);
  strip?.querySelector(".is-shown")?.classList.remove("is-shown");
  if (!strip || !(cell instanceof HTMLElement)) return;
  cell.classList.add("is-shown");
  strip.scrollLeft = cell.offsetLeft - strip.clientWidth / 2;
}

/** @param {Playback} playback */
function bindControls(playback) {
  const { keys } = playback;
  onKey(({ key, target }) => {
    const ownsKey = key === " " ? "button, summary, input:not([type=range])" : "[type=radio]";
    return target instanceof Element && target.matches(ownsKey) ? {} : keys;
  });
  byId("play").addEventListener("click", keys[" "]);
  byId("back").addEventListener("click", keys.arrowleft);
  byId("forward").addEventListener("click", keys.arrowright);
  document.getElementById("copy")?.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.move) {
      playback.goTo(Number(target.dataset.move));
    }
  });
}
