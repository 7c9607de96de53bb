/** @import {Position} from "../position.js" */
/** @import {Refusal} from "../rules.js" */
/** @import {OpenGame} from "../sync/open-game.js" */
/** @import {Input} from "../sync/queue.js" */
/** @import {Game} from "../sync/server.js" */

import { UNREACHABLE } from "../../site/client.js";
import { ask, byId } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { isDeadEnd, lastJoins } from "../endgame.js";
import { Hand } from "../play/hand.js";
import { isSame, parseMove } from "../position.js";
import { showEnding } from "../result/result.js";
import { legalTargets, refuse } from "../rules.js";
import { AutoPause } from "../sync/auto-pause.js";
import { BRANCHED } from "../sync/leftovers.js";
import { ActionLog } from "../sync/log.js";
import { Outbox, RESIGN } from "../sync/outbox.js";
import { Queue } from "../sync/queue.js";
import { Server } from "../sync/server.js";
import { clamp } from "../tableau/layout.js";
import { Tableau } from "../tableau/tableau.js";
import { describeHint, describeStep } from "../words.js";
import { Clock } from "./clock.js";
import { Hints } from "./hints.js";
import { showIdentity } from "./identity.js";
import { LastMove } from "./last-move.js";
import { announce, hush, say, sayInResult } from "./messages.js";
import { Notices } from "./notices.js";
import { showOffer } from "./offer.js";
import { settings } from "./settings.js";
import { sound } from "./sound.js";
import { showStatus } from "./status.js";
import { noteFirstMove, welcome } from "./welcome.js";

const LONGEST_THINK_MS = 24 * 60 * 60 * 1000;
/** A game opened this soon after its start is being seen for the first time. */
const FRESH_SECONDS = 5;
/** Between the last joins, so that the eye can follow them. */
const JOIN_MS = 160;
const RESULT_PATIENCE_MS = 1500;
const OVERTAKEN = gettext("This game has changed in another tab or on another device.");

/** One game in play: joins the tableau and the player's hand to the queue. */
export class Table {
  #clock;
  #lastMove;
  #log;
  #hints;
  #autoPause;
  #lastActedAt = performance.now();
  #ended = false;
  #joining = false;
  #outlook = { columns: "", isDeadEnd: false, joins: /** @type {string[] | null} */ (null) };

  /**
   * @param {Game} game
   * @param {OpenGame | null} open
   */
  constructor(game, open) {
    this.server = new Server(game.id);
    this.#lastMove = new LastMove(game.id);
    /** @type {import("../sync/queue.js").Listener} */
    const listener = {
      changed: () => this.#show(),
      saved: (before, action, after) => this.#saved(before, action, after),
      dropped: (count, reason) => this.#dropped(count, reason),
      // Saving a move restarts the clock.
      drained: () => document.hidden && this.attend(),
      overtaken: () => say(OVERTAKEN),
      branched: () => this.tell(BRANCHED),
    };
    this.queue = new Queue(game, this.server, new Outbox(game.id), listener, open);
    this.#log = new ActionLog(this.queue, this.server);
    this.#hints = new Hints(this.queue, this.server);
    const pauses = "pauses" in byId("table").dataset;
    this.#autoPause = pauses ? new AutoPause(this.queue, this.server) : null;
    const { position } = this.queue;
    const dealIn = position.seq === 0 && game.seconds < FRESH_SECONDS;
    this.tableau = new Tableau(byId("tableau"), position, legalTargets(position), {
      playable: true,
      dealIn,
      drawn: () => notices.arrange(),
    });
    const notices = new Notices(this.tableau);
    this.hand = new Hand(this.tableau, {
      act: (action, input) => this.#act(action, input),
      refuse: (reason) => this.#refuse(reason),
      announce,
    });
    this.#clock = new Clock(game, () => this.queue.sync());
    if (this.queue.shownGame.status !== "playing") this.#showEnding(false);
    else if (!position.seq) welcome();
    this.tableau.mark({ last: this.#lastMove.leadingTo(position) });
    this.#show();
    this.queue.flush();
    if (pauses) this.attend();
  }

  /** Call whenever the table may have come into sight or gone out of it, or the network has changed. */
  attend() {
    this.#showTools();
    if (document.hidden) this.#autoPause?.leave();
    else if (this.#autoPause) this.#autoPause.arrive();
    else this.queue.sync();
  }

  /** @param {Input} input */
  async deal(input) {
    if (!this.#allows("deal")) return;
    if (!settings.ask_to_deal || (await ask("ask-deal"))) this.#act("deal", input);
  }

  /** @param {Input} input */
  async undo(input) {
    // An open game that has gone on elsewhere needs those actions first.
    if (this.queue.open && this.#log.isBehind && !this.queue.isOffline) await this.#log.catchUp();
    this.#act("undo", input);
  }

  /** @param {Input} input */
  async redo(input) {
    const { queue } = this;
    await this.#log.catchUp();
    // Quick presses each wait their turn for the cards that the last one turned up.
    const mustWait = () => queue.refusal(this.#log.redo ?? "")?.code === "waiting";
    while (mustWait() && queue.unsaved && !queue.trouble) await queue.flush();
    const action = this.#log.redo;
    if (action) this.#act(action, input);
    else this.#refuse(this.#log.isBehind ? UNREACHABLE : gettext("There is nothing to redo."));
  }

  async hint() {
    if (this.queue.position.status !== "playing") return this.#refuse(refuse("game_over").detail);
    if (this.#offer() === "dead-end") return say(gettext("There is no useful move to show."));
    const hint = (this.queue.open || (await this.isSaved())) && (await this.#hints.next());
    if (!hint) return;
    this.#show();
    if (!hint.action) return this.#hints.foundNothing || say(hint.words);
    const move = parseMove(hint.action);
    this.hand.release();
    this.tableau.suggest(hint.action);
    if (move) announce(describeHint(this.queue.position, move));
    say(hint.words);
  }

  /**
   * Ends the game with the best result that is left: a win, if only joins remain.
   * @param {Input} input
   */
  async end(input) {
    if (this.#joining) return;
    const offer = this.#offer();
    if (offer === "joins") return this.#playJoins(input);
    if (offer !== "dead-end" && !(await ask("ask-end"))) return;
    if (this.queue.open) return this.#resign();
    if (!(await this.isSaved())) return;
    const answer = await this.server.resign(this.queue.position.seq);
    if (answer.kind === "ok") return this.queue.accept(answer.body);
    say(answer.detail);
    this.queue.sync();
  }

  /** Ends an open game with no result on show, because the player is leaving for another. */
  abandon() {
    this.#ended = true;
    this.#resign();
  }

  /** Whether the server has the position shown. If it cannot be reached, the player is told. */
  async isSaved() {
    const saved = await this.queue.save();
    if (!saved && this.queue.trouble) say(gettext("That has to wait until your moves are saved."));
    return saved;
  }

  /** @param {string} news Of moves that were lost, or put into another game. */
  tell(news) {
    if (this.#ended) sayInResult(news);
    else say(news);
  }

  /**
   * @param {string} action
   * @param {Input} input
   */
  #act(action, input) {
    if (!this.#allows(action)) return false;
    const now = performance.now();
    const think_ms = clamp(Math.round(now - this.#lastActedAt), 0, LONGEST_THINK_MS);
    this.#lastActedAt = now;
    hush();
    sound(action === "deal" ? "deal" : "move");
    const { queue } = this;
    const before = queue.position;
    this.#lastMove.note(before, action);
    queue.push({ action, think_ms, input, hint: this.#hints.simpleHintAt(before.seq) });
    if (!before.seq) noteFirstMove();
    // On a sealed deal, that waits until the server has named the new cards.
    if (queue.open) announce(describeStep(before, action, queue.position));
    return true;
  }

  #resign() {
    if (this.queue.position.status === "playing") this.queue.push({ action: RESIGN });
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

  /** @param {Input} input */
  async #playJoins(input) {
    for (const sheet of document.querySelectorAll("dialog")) sheet.close();
    this.#joining = true;
    let { seq } = this.queue.position;
    for (const action of this.#outlook.joins ?? []) {
      // Anything else that is played meanwhile, such as an undo, stops it.
      if (this.queue.position.seq !== seq++ || !this.#act(action, input)) break;
      await new Promise((resolve) => setTimeout(resolve, JOIN_MS));
    }
    this.#joining = false;
    this.#show();
  }

  /**
   * @param {Position} before
   * @param {string} action
   * @param {Position} after
   */
  #saved(before, action, after) {
    this.#log.note(before.seq, action);
    announce(describeStep(before, action, after));
  }

  #show() {
    const { position, shownGame: game } = this.queue;
    const shown = this.tableau.position;
    if (position.seq !== shown.seq || position.status !== shown.status || this.#lostHold()) {
      this.hand.release();
      this.tableau.mark({ hint: null });
    }
    if (position.runs.length > shown.runs.length) sound(position.status === "won" ? "win" : "run");
    // The server's answer mostly confirms what is drawn, and comes while cards are in flight.
    if (!isSame(position, shown)) this.#draw(position);
    this.#clock.follow(game);
    showIdentity(game, this.queue.isOnServer);
    this.#showTools();
    if (this.#log.isBehind && this.queue.game.status === "playing") {
      this.#log.catchUp().then(() => this.#log.isBehind || this.queue.refresh());
    }
    if (game.status !== "playing") this.#showEnding(true);
    // On a weak signal, the result of an open game does not wait for the server either.
    else if (this.queue.open && position.status !== "playing") {
      setTimeout(() => this.#showEnding(true), RESULT_PATIENCE_MS);
    }
  }

  /** @param {Position} position */
  #draw(position) {
    this.tableau.show(position, legalTargets(position));
    this.tableau.mark({ last: this.#lastMove.leadingTo(position) });
  }

  /** @param {boolean} justNow */
  #showEnding(justNow) {
    const { queue } = this;
    if (this.#ended || queue.position.status === "playing") return;
    this.#ended = true;
    if (!queue.open || !queue.unsaved) return showEnding(queue.game, justNow, null);
    const saving = queue.flush().then(() => queue.game);
    showEnding(queue.ownGame, justNow, saving);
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

  #showTools() {
    showStatus(this.queue, Boolean(this.#log.redo));
    this.#hints.showCount();
    showOffer(this.#offer());
  }

  #offer() {
    const { position, isBlind } = this.queue;
    if (position.status !== "playing" || isBlind || this.#joining) return null;
    // A table is shown several times for each move, and searched once.
    const columns = JSON.stringify(position.columns);
    if (columns !== this.#outlook.columns) {
      this.#outlook = { columns, isDeadEnd: isDeadEnd(position), joins: lastJoins(position) };
    }
    if (this.#outlook.joins) return "joins";
    if (this.#outlook.isDeadEnd) return "dead-end";
    return this.#hints.foundNothing ? "hintless" : null;
  }

  /**
   * @param {number} count
   * @param {Refusal} reason
   */
  #dropped(count, { code, detail }) {
    this.#lastMove.note(this.queue.position, "");
    this.tableau.mark({ last: null });
    const why = code === "stale" ? OVERTAKEN : detail;
    const lost = ngettext(
      "%(count)s move made here was not played.",
      "%(count)s moves made here were not played.",
      count,
    );
    sound("refusal");
    this.tell(`${why} ${lost}`);
  }
}
