/** @import {Position} from "../position.js" */
/** @import {Refusal} from "../rules.js" */
/** @import {Input} from "../sync/queue.js" */
/** @import {Game} from "../sync/server.js" */

import { ask, byId } from "../../site/dom.js";
import { plural } from "../../site/words.js";
import { Hand } from "../play/hand.js";
import { parseMove } from "../position.js";
import { isStuck, legalTargets, refuse } from "../rules.js";
import { Outbox } from "../sync/outbox.js";
import { Queue } from "../sync/queue.js";
import { Server } from "../sync/server.js";
import { Tableau } from "../tableau/tableau.js";
import { describeMove, describeStep } from "../words.js";
import { Clock } from "./clock.js";
import { showEnding } from "./ending.js";
import { LastMove } from "./last-move.js";
import { announce, hush, say } from "./messages.js";
import { settings } from "./settings.js";
import { sound } from "./sound.js";
import { showStatus } from "./status.js";

const LONGEST_THINK_MS = 24 * 60 * 60 * 1000;
/** A game opened this soon after its start is being seen for the first time. */
const FRESH_SECONDS = 5;

/** One game in play: joins the tableau and the player's hand to the queue. */
export class Table {
  #clock;
  #lastMove;
  #lastActedAt = performance.now();
  #leftPureBoard = false;
  #ended = false;
  /** The seq at which the server had no hint to give. */
  #hintlessAt = -1;

  /** @param {Game} game */
  constructor(game) {
    this.server = new Server(game.id);
    this.#lastMove = new LastMove(game.id);
    this.queue = new Queue(game, this.server, new Outbox(game.id), {
      changed: () => this.#show(),
      saved: (before, action, after) => announce(describeStep(before, action, after)),
      dropped: (count, reason) => this.#dropped(count, reason),
      overtaken: () => say("This game has moved on in another tab or on another device."),
    });
    const { position } = this.queue;
    const dealIn = position.seq === 0 && game.seconds < FRESH_SECONDS;
    this.tableau = new Tableau(byId("tableau"), position, legalTargets(position), {
      playable: true,
      dealIn,
    });
    this.hand = new Hand(this.tableau, {
      act: (action, input) => this.#act(action, input),
      refuse: (reason) => this.#refuse(reason),
      announce,
    });
    this.#clock = new Clock(game, () => this.queue.sync());
    this.#ended = game.status !== "playing";
    if (this.#ended) showEnding(game, false);
    this.#show();
    this.queue.flush();
  }

  /** @param {Input} input */
  async deal(input) {
    if (!this.#allows("deal")) return;
    if (!settings.ask_to_deal || (await ask("ask-deal"))) this.#act("deal", input);
  }

  /** @param {Input} input */
  async undo(input) {
    if (this.#allows("undo") && (await this.#acceptsHelp())) this.#act("undo", input);
  }

  async hint() {
    if (this.queue.position.status !== "playing") return this.#refuse(refuse("game_over").detail);
    if (!this.#isConnected() || !(await this.#acceptsHelp())) return;
    const { seq } = this.queue.position;
    const outdated = () => this.queue.position.seq !== seq;
    await this.queue.flush();
    if (outdated()) return;
    const answer = await this.server.hint();
    if (outdated()) return;
    if (answer.kind === "ok") return this.#showHint(answer.body.action);
    say(answer.detail);
    this.queue.sync();
  }

  async resign() {
    if (!(await ask("ask-resign")) || !this.#isConnected()) return;
    await this.queue.flush();
    const answer = await this.server.resign();
    if (answer.kind === "ok") this.queue.accept(answer.body);
    else say(answer.detail);
  }

  /**
   * @param {string} action
   * @param {Input} input
   */
  #act(action, input) {
    if (!this.#allows(action)) return false;
    const now = performance.now();
    const think_ms = Math.min(LONGEST_THINK_MS, Math.round(now - this.#lastActedAt));
    this.#lastActedAt = now;
    hush();
    sound(action === "deal" ? "deal" : "move");
    this.#lastMove.note(this.queue.position, action);
    this.queue.push({ action, think_ms, input });
    return true;
  }

  /** @param {string} action */
  #allows(action) {
    const refusal = this.queue.refusal(action);
    if (refusal) this.#refuse(refusal.detail);
    return !refusal;
  }

  /** @param {string} reason */
  #refuse(reason) {
    sound("refusal");
    say(reason);
  }

  #isConnected() {
    if (this.queue.trouble) say("That has to wait until your moves are saved.");
    return !this.queue.trouble;
  }

  async #acceptsHelp() {
    const { ranked, pure } = this.queue.game;
    if (ranked && pure) this.#leftPureBoard ||= await ask("ask-pure");
    return !ranked || !pure || this.#leftPureBoard;
  }

  /** @param {string | null} action */
  #showHint(action) {
    const { position } = this.queue;
    if (!action) {
      this.#hintlessAt = position.seq;
      return this.#show();
    }
    // The server hints at its own position, which another device may have moved on.
    if (this.queue.refusal(action)) return void this.queue.sync();
    const move = parseMove(action);
    this.hand.release();
    this.tableau.suggest(action);
    if (move) announce(`Hint: move ${describeMove(position, move)}.`);
    else say("Hint: deal the next row.");
  }

  #show() {
    const { position, game } = this.queue;
    const shown = this.tableau.position;
    if (position.seq !== shown.seq || position.status !== shown.status || this.#lostHold()) {
      this.hand.release();
      this.tableau.mark({ hint: null });
    }
    if (position.runs.length > shown.runs.length) sound(position.status === "won" ? "win" : "run");
    this.tableau.show(position, legalTargets(position));
    this.tableau.mark({ last: this.#lastMove.leadingTo(position) });
    this.#clock.follow(game);
    showStatus(this.queue);
    this.#showDeadEnd(position);
    if (game.status !== "playing" && !this.#ended) {
      this.#ended = true;
      showEnding(game, true);
    }
  }

  /** Whether the held cards are no longer there, as when a conflict swaps the position. */
  #lostHold() {
    const { held } = this.hand;
    if (!held) return false;
    const [was, now] = [this.tableau.position, this.queue.position].map(({ columns }) =>
      columns[held.column].cards.slice(-held.count).join(),
    );
    return was !== now;
  }

  /** @param {Position} position */
  #showDeadEnd(position) {
    const settled = position.status === "playing" && !this.queue.unsaved;
    const stuck = settled && (this.#hintlessAt === position.seq || isStuck(position));
    const note = byId("stuck");
    if (stuck && note.hidden) announce("Nothing useful is left to play. You can undo or resign.");
    note.hidden = !stuck;
  }

  /**
   * @param {number} count
   * @param {Refusal} reason
   */
  #dropped(count, { code, detail }) {
    this.#lastMove.note(this.queue.position, "");
    this.tableau.mark({ last: null });
    const why = code === "stale" ? "This game moved on in another tab or device." : detail;
    const lost = `${plural(count, "move")} made here ${count === 1 ? "was" : "were"} not played`;
    this.#refuse(`${why} The table is now up to date; ${lost}.`);
  }
}
