/** @import {OpenGame} from "./open-game.js" */
/** @import {Outbox} from "./outbox.js" */
/** @import {Unsent} from "./queue.js" */
/** @import {Answer, Game, Server} from "./server.js" */
import { isAction, START } from "./outbox.js";
import { startPractice } from "./server.js";

/** As many as the server takes at once. */
const MOST_MOVES = 50;
/** An action that has waited this long would put the game's clock wrong. */
const LATE_MS = 10_000;
/** Less, since a late start makes a game look quicker. */
const LATE_START_MS = 3000;

/**
 * One unbroken line of an open game's unsent actions. A fresh action is sent like any other. Late
 * ones go many at a time, and are kept even if the game has gone on elsewhere.
 */
export class OpenLine {
  #open;
  #server;
  #outbox;

  /**
   * @param {OpenGame} open
   * @param {Server} server
   * @param {Outbox} outbox
   * @param {Unsent[]} unsent It is changed in place.
   */
  constructor(open, server, outbox, unsent) {
    this.#open = open;
    this.#server = server;
    this.#outbox = outbox;
    this.unsent = unsent;
    this.#checkAge();
  }

  get isLate() {
    return this.unsent.some(({ late }) => late);
  }

  markLate() {
    for (const unsent of this.unsent) unsent.late = true;
  }

  /**
   * One request, which is safe to repeat. What the server stores leaves the line.
   * @returns {Promise<{answer: Answer<Game>, isBranched: boolean}>}
   */
  async sendNext() {
    this.#checkAge();
    const { id } = this.#open.game;
    const [first] = this.unsent;
    const isAlone = first.action === START || (isAction(first) && !this.isLate);
    const sent = this.unsent.slice(0, isAlone ? 1 : MOST_MOVES);
    const answer = await this.#request(sent, isAlone);
    if (answer.kind !== "ok" || first.action === START) this.#checkAge();
    if (answer.kind !== "ok") {
      const isGone = answer.kind === "blocked" && answer.code === "not_found";
      const isBehind = answer.kind === "refused" && answer.code === "stale";
      const mayGoOn = isGone ? this.#startAgain() : isBehind && this.#addEarlier();
      return mayGoOn ? this.sendNext() : { answer, isBranched: false };
    }
    this.unsent.splice(0, sent.length);
    this.#open.noteStored(sent, answer.body);
    this.#store();
    return { answer, isBranched: answer.body.id !== id };
  }

  /**
   * @param {Unsent[]} sent
   * @param {boolean} isAlone
   */
  #request(sent, isAlone) {
    const [first] = sent;
    if (first.action === START) return start(this.#open);
    if (isAlone) return this.#server.move(first);
    const moves = sent.filter(isAction);
    return this.#server.offlineMoves(first.seq, moves, moves.length < sent.length);
  }

  #checkAge() {
    const { at = Infinity, action } = this.unsent[0] ?? {};
    if (Date.now() - at >= (action === START ? LATE_START_MS : LATE_MS)) this.markLate();
  }

  /** For a server that lacks the actions before a late line, as after a restore from a backup. */
  #addEarlier() {
    const { actions } = this.#open;
    const [{ seq, late }] = this.unsent;
    if (!late || !seq || seq > actions.length) return false;
    this.unsent.unshift(...actions.slice(0, seq).map((action, seq) => ({ seq, action, late })));
    return true;
  }

  /**
   * The game was deleted elsewhere, or belongs to a guest whose cookie was lost. What was played
   * offline is not to be lost with it, so the whole game goes again, under a new id.
   */
  #startAgain() {
    const open = this.#open;
    // Somebody else's log-in gets the same answer.
    if (!open.isOwn) return false;
    if (this.unsent[0].action !== START) {
      this.#addEarlier();
      const [{ seq, late }] = this.unsent;
      if (seq || !late) return false;
      this.unsent.unshift({ seq, action: START, late });
    }
    // Every tab must choose the same one.
    const id = open.game.id.slice(1) + open.game.id[0];
    open.become({ ...open.game, ...open.after(0)?.position, id }, 0);
    this.#store();
    return true;
  }

  #store() {
    const { id } = this.#open.game;
    this.#open.keep();
    if (id === this.#server.gameId) this.#outbox.keep(this.unsent);
    else this.#outbox.moveTo(id, this.unsent);
    this.#server.gameId = id;
  }
}

/** @param {OpenGame} open */
function start({ player, pack, game: { id, rules, suits, seed } }) {
  const deal = seed ? { seed } : { cards: pack.join(" ") };
  const send = () => startPractice({ id, player, rules, suits, ...deal });
  // A stranger's first game makes them a guest. Two tabs at once would make two guests.
  return navigator.locks?.request("spider:start", send) ?? send();
}
