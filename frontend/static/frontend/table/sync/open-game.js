/** A game whose deal is not sealed. The browser has its cards, and so needs no network for it. */

/** @import {Stored} from "./kept-games.js" */
/** @import {Unsent} from "./queue.js" */
/** @import {Game} from "./server.js" */
import { given } from "../../site/dom.js";
import { currentPlayer } from "../../site/player.js";
import { opening } from "../rules.js";
import { forecast } from "./forecast.js";
import { forgetGame, isOwn, keepGame, keptGame } from "./kept-games.js";
import { isAction } from "./outbox.js";

export class OpenGame {
  #replayed;

  /** @param {Stored} stored */
  constructor({ player, game, cards, actions }) {
    this.player = player;
    /** As the server last showed it. */
    this.game = game;
    this.pack = cards.split(" ");
    /** The server's, from the first. Some are missing for a moment if it has gone on elsewhere. */
    this.actions = actions ? actions.split(" ") : [];
    this.#replayed = this.#opening();
  }

  /** The one that the server wrote into this page, which replaces any older copy. */
  static fromPage() {
    const stored = given("open-game");
    if (!stored) return null;
    forgetGame(stored.game.id);
    const open = new OpenGame(stored);
    open.keep();
    return open;
  }

  /** @param {string} id */
  static load(id) {
    const kept = keptGame(id);
    return kept && new OpenGame(kept);
  }

  get isOwn() {
    return isOwn(this);
  }

  /**
   * The table after the first `seq` actions, or null if some of them are not known.
   * @param {number} seq
   */
  after(seq) {
    if (seq > this.actions.length) return null;
    if (seq < this.#replayed.position.seq) this.#replayed = this.#opening();
    const { position, past } = this.#replayed;
    const rest = this.actions.slice(position.seq, seq);
    const steps = rest.map((action, i) => ({ seq: position.seq + i, action }));
    this.#replayed = forecast(position, past, steps, this.pack);
    return this.#replayed;
  }

  /**
   * Without the first of them that the server already has.
   * @param {Unsent[]} unsent
   */
  withoutStored(unsent) {
    const first = unsent.findIndex(({ seq, action }) => this.actions[seq] !== action);
    return first < 0 ? [] : unsent.slice(first);
  }

  /**
   * @param {Unsent[]} sent
   * @param {Game} game The server's answer, which is another game if they were put into a branch.
   */
  noteStored(sent, game) {
    if (game.id !== this.game.id) this.become(game, sent[0].seq);
    for (const { seq, action } of sent.filter(isAction)) {
      if (seq <= this.actions.length) this.actions[seq] = action;
    }
    if (game.seq >= this.game.seq) this.game = game;
  }

  /**
   * @param {Game} game Another on the same cards.
   * @param {number} shared How many first actions it has in common with this one.
   */
  become(game, shared) {
    // Another tab's actions may still need the old one, but it must not be offered offline.
    const old = keptGame(this.game.id);
    if (old) keepGame({ ...old, isOver: true });
    this.actions.splice(shared);
    this.game = game;
    this.#replayed = this.#opening();
  }

  /**
   * @param {boolean} [isOver] With its unsent actions.
   * @returns {boolean} Whether it would survive a reload.
   */
  keep(isOver = this.game.status !== "playing") {
    const kept = keptGame(this.game.id);
    const own = { game: this.game, cards: this.pack.join(" "), actions: this.actions.join(" ") };
    // Another tab may know more of it.
    const known = kept && kept.game.seq > own.game.seq ? kept : own;
    this.player ||= kept?.player || currentPlayer();
    return keepGame({ ...known, player: this.player, isOver, usedAt: Date.now() });
  }

  #opening() {
    return forecast(opening(this.game.rules, this.pack), [], []);
  }
}
