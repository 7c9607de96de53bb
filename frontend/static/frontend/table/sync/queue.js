/** @import {Position} from "../position.js" */
/** @import {Refusal} from "../rules.js" */
/** @import {Answer, Game, Server} from "./server.js" */
/** @import {Outbox} from "./outbox.js" */
import { refusal, refuse } from "../rules.js";
import { forecast, remember } from "./forecast.js";

/**
 * @typedef {"drag" | "tap" | "key"} Input
 * @typedef {{seq: number, action: string, think_ms?: number, input?: Input}} Unsent
 * @typedef {object} Listener
 * @property {() => void} changed The position, or the state of the queue.
 * @property {(before: Position, action: string, after: Position) => void} saved
 * @property {(count: number, reason: Refusal) => void} dropped
 * @property {() => void} overtaken The game moved on in another tab or on another device.
 */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;

/**
 * Sends actions in order, one at a time, until each is stored or refused. A refusal drops the whole
 * queue. An unreachable server is tried again with a growing delay. A blocked request keeps the
 * queue, and is tried again only with the next move, or when the network or the tab comes back.
 */
export class Queue {
  /** @type {Extract<Answer<Game>, {kind: "unreachable" | "blocked"}> | null} */
  trouble = null;
  /** Whether the unsent actions would survive a reload. */
  kept = true;

  #server;
  #outbox;
  #listener;
  #unsent;
  #forecast;
  /** @type {Position[]} */
  #past = [];
  #sending = Promise.resolve();
  #busy = false;
  #wake = () => {};
  /** @type {((saved: false) => void)[]} Those in `save`, to tell of a setback. */
  #waiting = [];

  /**
   * @param {Game} game
   * @param {Pick<Server, "move" | "game">} server
   * @param {Outbox} outbox
   * @param {Listener} listener
   */
  constructor(game, server, outbox, listener) {
    /** The game as the server last showed it. */
    this.game = game;
    this.#server = server;
    this.#outbox = outbox;
    this.#listener = listener;
    this.#unsent = outbox.adopt();
    this.#forecast = forecast(game, this.#past, this.#unsent);
  }

  /** The position to show: the server's, plus the unsent actions. */
  get position() {
    return this.#forecast.position;
  }

  /** Whether `position` waits for the server to undo a step that this page never saw. */
  get isBlind() {
    return this.#forecast.blind;
  }

  /** @returns {readonly Unsent[]} */
  get unsent() {
    return this.#unsent;
  }

  get unsaved() {
    return this.#unsent.length;
  }

  /**
   * @param {string} action
   * @returns {Refusal | null}
   */
  refusal(action) {
    if (this.isBlind && action !== "undo") return refuse("waiting");
    return refusal(this.position, action);
  }

  /**
   * Shows and sends an action that `refusal` allows.
   * @param {Omit<Unsent, "seq">} choice
   */
  push(choice) {
    this.#unsent.push({ seq: this.position.seq, ...choice });
    this.#update();
    if (this.trouble?.kind === "blocked") this.#wake();
    this.#start();
  }

  /** Retries now, and resolves once nothing is left to send. */
  flush() {
    this.#wake();
    this.#start();
    return this.#sending;
  }

  /**
   * Before anything that must act on the position shown, and so must not happen late.
   * @returns {Promise<boolean>} Whether the server has that position. False at the first setback.
   */
  save() {
    const { seq } = this.position;
    return new Promise((resolve) => {
      if (this.unsaved) this.#waiting.push(resolve);
      this.flush().then(() => resolve(this.position.seq === seq));
    });
  }

  /**
   * Sends what is unsent, or else picks up what was played elsewhere.
   * @param {() => Promise<Answer<Game>>} read Any request that answers with the game.
   */
  async sync(read = () => this.#server.game()) {
    if (this.unsaved) return this.flush();
    if (this.game.status !== "playing") return;
    const answer = await read();
    // A move made meanwhile brings a newer answer of its own.
    if (this.unsaved || answer.kind === "unreachable") return;
    this.trouble = answer.kind === "blocked" ? answer : null;
    if (answer.kind !== "ok") return this.#update();
    const overtaken = answer.body.seq > this.game.seq;
    this.accept(answer.body);
    if (overtaken) this.#listener.overtaken();
  }

  /**
   * Takes the server's word for the game, unless a later answer has already arrived.
   * @param {Game} game
   */
  accept(game) {
    if (game.seq >= this.game.seq && this.game.status === "playing") {
      if (game.seq > this.game.seq) this.#past = [];
      this.game = game;
    }
    this.#update();
  }

  #start() {
    if (!this.#busy && this.unsaved) this.#sending = this.#sendAll();
  }

  async #sendAll() {
    this.#busy = true;
    try {
      while (this.unsaved) {
        const [move] = this.#unsent;
        const answer = await this.#insist(() => this.#server.move(move));
        if (answer.kind === "ok") this.#acknowledge(move, answer.body);
        else await this.#drop(answer);
      }
    } finally {
      this.#busy = false;
    }
  }

  /**
   * @param {Unsent} move
   * @param {Game} game The current game: for a resent move it may be further on.
   */
  #acknowledge({ seq, action }, game) {
    const before = this.game;
    this.#unsent.shift();
    if (seq !== before.seq || game.seq !== seq + 1) return this.accept(game);
    this.#past = remember(this.#past, before, action);
    this.game = game;
    this.#listener.saved(before, action, game);
    this.#update();
  }

  /** @param {Refusal & {game?: Game}} reason */
  async #drop(reason) {
    const fresh = reason.game ? null : await this.#insist(() => this.#server.game());
    // Everything behind a refused action was chosen in a position that never came to be.
    const count = this.#unsent.splice(0).length;
    this.accept(fresh?.kind === "ok" ? fresh.body : (reason.game ?? this.game));
    this.#listener.dropped(count, reason);
  }

  /**
   * Repeats a request until the server says yes or no.
   * @param {() => Promise<Answer<Game>>} send
   */
  async #insist(send) {
    for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, LONGEST_RETRY_MS)) {
      const answer = await send();
      if (answer.kind !== "ok") for (const tell of this.#waiting.splice(0)) tell(false);
      if (answer.kind === "ok" || answer.kind === "refused") {
        this.trouble = null;
        return answer;
      }
      this.trouble = answer;
      this.#listener.changed();
      // The jitter keeps every open table from calling a restarted server at once.
      const backOff = pause * (0.75 + Math.random() / 2);
      await this.#rest(answer.kind === "blocked" ? null : Math.max(backOff, answer.retryAfterMs));
    }
  }

  /**
   * @param {number | null} ms With none, it rests until `flush`.
   * @returns {Promise<void>}
   */
  #rest(ms) {
    return new Promise((resolve) => {
      const timer = ms === null ? undefined : setTimeout(resolve, ms);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  #update() {
    this.kept = this.#outbox.keep(this.#unsent);
    this.#forecast = forecast(this.game, this.#past, this.#unsent);
    this.#listener.changed();
  }
}
