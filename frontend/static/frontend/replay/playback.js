/** @import {Frame, FrameSource} from "./frames.js" */
import { clamp } from "../table/tableau/layout.js";

const MOVE_MS = 900;
const LEAP = 10;

/** A replay's place and pace, with no DOM. It sends "change" whenever a field below changes. */
export class Playback extends EventTarget {
  /** The move last asked for, which `shown` trails while its frame loads. */
  wanted = 0;
  /** @type {{move: number, frame: Frame} | null} */
  shown = null;
  playing = false;
  failed = false;
  speed = 1;
  /** What each key does, wherever a replay is shown. @type {Record<string, () => void>} */
  keys = {
    " ": () => this.toggle(),
    arrowleft: () => this.step(-1),
    arrowright: () => this.step(1),
    pageup: () => this.step(-LEAP),
    pagedown: () => this.step(LEAP),
    home: () => this.goTo(0),
    end: () => this.goTo(this.#source.last),
  };

  #source;
  #loading = false;
  #timer = 0;

  /** @param {FrameSource} source */
  constructor(source) {
    super();
    this.#source = source;
  }

  /**
   * Pauses at a move, or at the nearest end if there is no such move.
   * @param {number} move
   */
  goTo(move) {
    this.playing = false;
    this.#seek(move);
  }

  /** @param {number} moves Negative to go back. */
  step(moves) {
    this.goTo(this.wanted + moves);
  }

  /** Playing from the end starts again. */
  toggle() {
    if (this.playing) return this.goTo(this.wanted);
    this.playing = true;
    this.#seek(this.wanted < this.#source.last ? this.wanted + 1 : 0);
  }

  /** @param {number} move */
  #seek(move) {
    clearTimeout(this.#timer);
    this.wanted = clamp(move, 0, this.#source.last);
    this.failed = false;
    this.dispatchEvent(new Event("change"));
    if (!this.#loading) this.#catchUp();
  }

  /** One frame at a time, so that scrubbing through a long game skips the pages on the way. */
  async #catchUp() {
    this.#loading = true;
    const move = this.wanted;
    const frame = await this.#source.frame(move).catch(() => null);
    this.#loading = false;
    if (move !== this.wanted) return this.#seek(this.wanted);

    if (frame) this.shown = { move, frame };
    this.failed = !frame;
    this.playing &&= !this.failed && move < this.#source.last;
    if (this.playing) this.#timer = setTimeout(() => this.#seek(move + 1), MOVE_MS / this.speed);
    this.dispatchEvent(new Event("change"));
  }
}
