/** @import {Queue} from "../sync/queue.js" */
/** @import {Hint, Server} from "../sync/server.js" */

import { ask, byId, write } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { parseMove } from "../position.js";
import { simpleHint } from "../simple-hint.js";
import { briefMove } from "../words.js";
import { say } from "./messages.js";

const PATIENCE_MS = 6000;

/** Takes hints and counts them, and asks before the one that lowers a game's place. */
export class Hints {
  #queue;
  #server;
  /** How many leave a game unassisted. 0 where hints are not counted against it. */
  #free = Number(byId("table").dataset.freeHints ?? 0);
  #taken = 0;
  #busy = false;
  /** @type {(Hint & {isSimple?: boolean}) | null} */
  #latest = null;
  #presses = 0;

  /**
   * @param {Queue} queue
   * @param {Server} server
   */
  constructor(queue, server) {
    this.#queue = queue;
    this.#server = server;
  }

  /** Whether the server looked at this position and found nothing. */
  get foundNothing() {
    const hint = this.#latest;
    return hint?.seq === this.#queue.position.seq && !hint.action && !hint.isSimple;
  }

  /**
   * The server has to be told of a hint that it did not give.
   * @param {number} seq
   */
  simpleHintAt(seq) {
    const hint = this.#latest;
    return (hint?.isSimple && hint.seq === seq && hint.action) || undefined;
  }

  /**
   * The hint for this position, and after that each other move worth a look.
   * @returns {Promise<{action: string | null, words: string} | undefined>}
   */
  async next() {
    if (this.#busy) return;
    const { seq } = this.#queue.position;
    if (this.#latest?.seq !== seq || this.#latest.isSimple) {
      this.#busy = true;
      this.#latest = await this.#take(seq);
      this.#busy = false;
      this.#presses = 0;
      this.showCount();
    }
    const hint = this.#latest;
    if (hint?.seq !== this.#queue.position.seq) return;
    const choices = [hint, ...hint.others];
    const place = this.#presses++ % choices.length;
    const { action, reason: why } = choices[place];
    const move = parseMove(action ?? "");
    const reason = move ? `${briefMove(this.#queue.position, move)} ${why}` : why;
    if (place) {
      const which = { number: place + 1, total: choices.length, reason };
      return { action, words: gettext("Choice %(number)s of %(total)s: %(reason)s", which) };
    }
    const words = [reason];
    if (hint.others.length) words.push(gettext("Press Hint again for another move."));
    else if (this.#presses > 1) words.push(gettext("The hint has no other move to show."));
    return { action, words: words.join(" ") };
  }

  showCount() {
    this.#taken = Math.max(this.#taken, this.#queue.game.hints);
    if (!this.#free) return;
    const left = this.#free - this.#taken;
    write(
      "hints-left",
      left < 0
        ? ngettext("%(count)s used", "%(count)s used", this.#taken)
        : ngettext("%(count)s left", "%(count)s left", left),
    );
  }

  /** @param {number} seq */
  async #take(seq) {
    const outdated = () => this.#queue.position.seq !== seq;
    if (!(await this.#isWanted(seq)) || outdated()) return null;
    const { open } = this.#queue;
    const answer = await (open ? this.#askBriefly() : this.#server.hint());
    if (!answer || (open && answer.kind === "unreachable"))
      return outdated() ? null : this.#simple();
    const hint = this.#read(answer);
    // The server hints at its own position, which another device may have moved on.
    if (hint && hint.seq !== seq) this.#queue.sync();
    return hint;
  }

  /** An open game has a simple hint to fall back on, so it does not wait long. */
  async #askBriefly() {
    if (this.#queue.isOffline) return null;
    const asking = this.#queue.save().then((saved) => (saved ? this.#server.hint() : null));
    /** @type {Promise<null>} */
    const givingUp = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
    return Promise.race([asking, givingUp]);
  }

  #simple() {
    const { position } = this.#queue;
    const action = simpleHint(position);
    const words = [gettext("This is a simple hint. A better one needs the internet.")];
    if (action === "deal") words.unshift(gettext("Press the pile to deal."));
    const reason = action
      ? words.join(" ")
      : gettext("The simple hint finds no move. A better one needs the internet.");
    return { seq: position.seq, action, reason, others: [], hints: this.#taken, isSimple: true };
  }

  /** @param {number} seq */
  async #isWanted(seq) {
    if (!this.#free || this.#taken > this.#free) return true;
    // Another device may have taken some.
    const count = this.#read(await this.#server.hintCount());
    if (!count) return false;
    if (count.seq !== seq) return void this.#queue.sync();
    return count.hints === this.#free && count.next_counts ? ask("ask-hint") : true;
  }

  /**
   * @template {{hints: number}} Body
   * @param {import("../sync/server.js").Answer<Body>} answer
   */
  #read(answer) {
    if (answer.kind !== "ok") {
      say(answer.detail);
      this.#queue.sync();
      return null;
    }
    this.#taken = Math.max(this.#taken, answer.body.hints);
    this.showCount();
    return answer.body;
  }
}
