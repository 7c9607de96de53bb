/** @import {Stretch} from "./findings.js" */
/** @import {Frame, FrameSource} from "./frames.js" */
/** @import {Mark} from "./move-list.js" */

import { byId, openSheet, write } from "../site/dom.js";
import { duration } from "../site/format.js";
import { gettext, pgettext } from "../site/i18n.js";
import { commandFor } from "../site/keys.js";
import { settings } from "../table/page/settings.js";
import { parseMove } from "../table/position.js";
import { legalTargets } from "../table/rules.js";
import { clamp } from "../table/tableau/layout.js";
import { Tableau } from "../table/tableau/tableau.js";
import { describeStep, describeTable } from "../table/words.js";
import { MoveList } from "./move-list.js";
import { bindPanels } from "./panels.js";
import { Playback } from "./playback.js";

/**
 * Plays any source of frames on a page that extends replay/base.html. It sends "move", with the
 * move's number as `detail`, each time it shows another position.
 */
export class ReplayPlayer extends EventTarget {
  #last;
  #playback;
  #list;
  #scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  #speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  /** @type {Tableau | null} */
  #tableau = null;
  /** @type {Playback["shown"]} */
  #drawn = null;
  /** @type {Mark[]} */
  #marks = [];
  /** @type {Stretch[]} */
  #stretches = [];
  /** @type {Map<number, string>} */
  #pointed = new Map();

  /**
   * @param {FrameSource} source
   * @param {number} [move] Where to start.
   */
  constructor(source, move = 0) {
    super();
    this.#last = source.last;
    this.#scrubber.max = String(source.last);
    this.#playback = new Playback(source);
    this.#playback.addEventListener("change", () => this.#draw());
    this.#list = new MoveList(byId("move-list"), source, (chosen) => this.goTo(chosen));
    this.#bindControls();
    this.#bindKeys();
    bindPanels();
    this.goTo(move);
  }

  get move() {
    return this.#playback.wanted;
  }

  /** @param {number} move Pauses there. */
  goTo(move) {
    this.#playback.goTo(move);
  }

  /**
   * Points out an action on the cards whenever its position is shown.
   * @param {Map<number, string>} actions By the number of moves before each.
   */
  pointOut(actions) {
    this.#pointed = actions;
    this.#drawPointer();
  }

  /**
   * Shows a table that is not one of the frames, until the replay moves.
   * @param {Frame} frame
   * @param {number[]} columns To light up.
   */
  showInstead(frame, columns) {
    this.#showFrame(frame, true);
    this.#tableau?.mark({ targets: columns, last: null });
    write("announcer", describeTable(frame));
  }

  /**
   * Adds to the marks given before.
   * @param {Mark[]} marks
   * @param {Stretch[]} [stretches] Replace those given before.
   */
  mark(marks, stretches = this.#stretches) {
    this.#marks.push(...marks);
    this.#stretches = stretches;
    this.#list.mark(this.#marks, stretches);
    const along = (/** @type {number} */ move) => 100 * clamp(move / (this.#last || 1), 0, 1);
    const bands = stretches.map(({ first, last, verdict: prospect }) => {
      const band = document.createElement("span");
      band.className = `band ${prospect}`;
      band.style.left = `${along(first - 0.5)}%`;
      band.style.right = `${100 - along(last + 0.5)}%`;
      return band;
    });
    byId("bands").replaceChildren(...bands);
    const ticks = this.#marks.map(({ move, tone = "" }) => {
      const tick = document.createElement("span");
      tick.className = tone;
      tick.style.left = `${along(move)}%`;
      return tick;
    });
    byId("ticks").replaceChildren(...ticks);
  }

  #bindControls() {
    const playback = this.#playback;
    const clicks = {
      "to-start": () => playback.goTo(0),
      back: () => playback.step(-1),
      play: () => playback.toggle(),
      forward: () => playback.step(1),
      "to-end": () => playback.goTo(this.#last),
      retry: () => playback.goTo(playback.wanted),
      more: () => openSheet("menu"),
    };
    for (const [id, click] of Object.entries(clicks)) byId(id).addEventListener("click", click);
    this.#scrubber.addEventListener("input", () => playback.goTo(this.#scrubber.valueAsNumber));
    this.#speed.addEventListener("change", () => this.#shiftSpeed(0));
  }

  #bindKeys() {
    const shared = this.#playback.keys;
    /** @type {Record<string, () => void>} */
    const keys = { ...shared, arrowup: shared.arrowleft, arrowdown: shared.arrowright };
    /** @type {Record<string, () => void>} */
    const shortcuts = { "-": () => this.#shiftSpeed(-1), "+": () => this.#shiftSpeed(1) };
    addEventListener("keydown", (event) => {
      const command = commandFor(event, settings.shortcuts ? { ...keys, ...shortcuts } : keys);
      if (!command || isTaken(event)) return;
      event.preventDefault();
      command();
    });
  }

  /** @param {number} notches */
  #shiftSpeed(notches) {
    const speed = this.#speed;
    if (speed.options[speed.selectedIndex + notches]) speed.selectedIndex += notches;
    this.#playback.speed = Number(speed.value);
  }

  #draw() {
    const { wanted, shown, playing, failed } = this.#playback;
    const counts = { move: wanted, last: this.#last };
    write("place", pgettext("moves", "%(move)s of %(last)s", counts));
    this.#scrubber.value = String(wanted);
    this.#scrubber.ariaValueText = gettext("Move %(move)s of %(last)s", counts);
    this.#scrubber.style.setProperty("--played", String(wanted / (this.#last || 1)));
    byId("play").ariaLabel = playing ? pgettext("replay", "Pause") : pgettext("replay", "Play");
    byId("play").classList.toggle("is-playing", playing);
    // Not `disabled`, which would drop the focus on reaching an end.
    for (const id of ["to-start", "back"]) byId(id).ariaDisabled = String(wanted === 0);
    for (const id of ["forward", "to-end"]) byId(id).ariaDisabled = String(wanted === this.#last);
    byId("failed").hidden = !failed;
    byId("loading").hidden = failed || shown?.move === wanted;
    const isAtEnd = shown?.move === this.#last && wanted === this.#last;
    document.getElementById("outcome")?.toggleAttribute("hidden", !isAtEnd);
    if (!shown || shown === this.#drawn) return;

    const before = this.#drawn;
    this.#drawn = shown;
    // Speech cannot keep up with playing, so it describes wherever the replay comes to rest.
    if (before && !playing) {
      const story =
        shown.move === before.move + 1 && shown.frame.action
          ? describeStep(before.frame, shown.frame.action, shown.frame)
          : describeTable(shown.frame);
      write("announcer", gettext("Move %(move)s of %(last)s. %(story)s", { ...counts, story }));
    }
    if (shown.move === before?.move) return;
    this.#showFrame(shown.frame, Math.abs(shown.move - (before?.move ?? 0)) === 1);
    // A move that completed a suit leaves no cards to mark, and only a step can tell.
    const stepped = before?.move === shown.move - 1;
    const stayed = stepped && before.frame.runs.length === shown.frame.runs.length;
    this.#tableau?.mark({ targets: [], last: stayed ? parseMove(shown.frame.action ?? "") : null });
    this.#drawPointer();
    this.#list.follow(shown.move);
    this.dispatchEvent(new CustomEvent("move", { detail: shown.move }));
  }

  #drawPointer() {
    const action = this.#drawn && this.#pointed.get(this.#drawn.move);
    if (action) this.#tableau?.suggest(action);
    else this.#tableau?.mark({ hint: null, focus: null });
  }

  /**
   * @param {Frame} frame
   * @param {boolean} animate
   */
  #showFrame(frame, animate) {
    const legal = legalTargets(frame);
    this.#tableau ??= new Tableau(byId("tableau"), frame, legal);
    this.#tableau.show(frame, legal, { animate });
    write("score", frame.score);
    write("moves", frame.seq);
    if (document.getElementById("clock")) write("clock", duration((frame.elapsed_ms ?? 0) / 1000));
  }
}

/**
 * Whether the focused control has its own use for a key.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches(".review") && key.match(/Up|Down/)) return true;
  if (target.closest("dialog, select, textarea, input:not([type=range])")) return true;
  return key === " "
    ? target.matches("summary, button:not([aria-current])")
    : target.matches("input");
}
