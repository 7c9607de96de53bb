/** @import {Position} from "../position.js" */
/** @import {Refusal} from "../rules.js" */
/** @import {Answer, Game, Server} from "./server.js" */
/** @import {OpenGame} from "./open-game.js" */
/** @import {Outbox} from "./outbox.js" */
import { refusal, refuse } from "../rules.js";
import { forecast, pastAfter } from "./forecast.js";
import { OpenLine } from "./open-line.js";
import { isAction, START } from "./outbox.js";

/**
 * @typedef {"drag" | "tap" | "key"} Input
 * @typedef {object} Unsent The last three are only for an open deal.
 * @property {number} seq
 * @property {string} action
 * @property {number} [think_ms]
 * @property {Input} [input]
 * @property {string} [hint] One that the browser gave by itself, before this action.
 * @property {number} [at] When it was played, by this device.
 * @property {boolean} [late] The server could not have it as it was played.
 * @typedef {object} Listener
 * @property {() => void} changed The position, or the state of the queue.
 * @property {(before: Position, action: string, after: Position) => void} saved An action on a
 *   sealed deal, whose new cards are now known.
 * @property {() => void} drained The server has everything.
 * @property {(count: number, reason: Refusal) => void} dropped
 * @property {() => void} overtaken The game moved on in another tab or on another device.
 * @property {() => void} branched It did so while this tab was offline, so there are now two games.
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

  #game;
  #line;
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
   * @param {Server} server
   * @param {Outbox} outbox
   * @param {Listener} listener
   * @param {OpenGame | null} [open] Unless its deal is sealed.
   */
  constructor(game, server, outbox, listener, open = null) {
    this.#game = game;
    this.open = open;
    this.#server = server;
    this.#outbox = outbox;
    this.#listener = listener;
    const canShow = (/** @type {number} */ seq) => seq === game.seq || Boolean(open?.after(seq));
    this.#unsent = open ? open.withoutStored(outbox.adoptLine(canShow)) : outbox.adopt();
    this.#line = open && new OpenLine(open, server, outbox, this.#unsent);
    this.#forecast = this.#foresee();
    this.#keep();
  }

  /** The game as the server last showed it. */
  get game() {
    return this.open?.game ?? this.#game;
  }

  /** Whether an open deal is being played without the server. */
  get isOffline() {
    return this.#line?.isLate ?? false;
  }

  /** The server's, or while that is out of reach, the browser's own. */
  get shownGame() {
    return this.isOffline ? this.ownGame : this.game;
  }

  /** @returns {Game} With its unsent actions. */
  get ownGame() {
    const { game, unsent } = this;
    const hints = game.hints + unsent.filter(({ hint }) => hint).length;
    const undos_used = game.undos_used + unsent.filter(({ action }) => action === "undo").length;
    return {
      ...game,
      ...this.position,
      offline: game.offline || this.isOffline,
      hints,
      undos_used,
    };
  }

  /** The position to show: the server's, plus the unsent actions. */
  get position() {
    return this.#forecast.position;
  }

  /** Whether `position` waits for the server to undo a step that this page never saw. */
  get isBlind() {
    return this.#forecast.blind;
  }

  /** Not yet, if it was dealt in this browser. */
  get isOnServer() {
    return this.#unsent[0]?.action !== START;
  }

  /** The moves, deals and undos. */
  get unsent() {
    return this.#unsent.filter(isAction);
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
    const refused = refusal(this.position, action);
    // An open game's earlier actions are on their way, and a blind table could not play on offline.
    const isUnknown = this.open && action === "undo" && !this.#forecast.past.length;
    return refused ?? (isUnknown ? refuse("waiting") : null);
  }

  /**
   * Shows and sends an action that `refusal` allows.
   * @param {Omit<Unsent, "seq">} choice
   */
  push(choice) {
    const { position, past } = this.#forecast;
    const unsent = { seq: position.seq, ...choice, ...(this.open && { at: Date.now() }) };
    this.#unsent.push(unsent);
    if (this.isOffline || choice.hint) this.#line?.markLate();
    // One step, since a whole game may be waiting.
    this.#update(forecast(position, past, [unsent], this.open?.pack));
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
      this.#game = game;
      if (this.open && game.id === this.game.id) this.open.game = game;
    }
    this.#update();
  }

  /** Call when more of an open game's actions have become known. */
  refresh() {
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
        const line = this.#line;
        const answer = await this.#insist(() =>
          line ? this.#sendFrom(line) : this.#server.move(move),
        );
        if (answer.kind !== "ok") await this.#drop(answer);
        else if (line) this.#acknowledgeOpen();
        else this.#acknowledge(move, answer.body);
      }
    } finally {
      this.#busy = false;
    }
    this.#listener.drained();
  }

  /**
   * @param {OpenLine} line
   * @returns {Promise<Answer<Game>>}
   */
  async #sendFrom(line) {
    const { answer, isBranched } = await line.sendNext();
    if (isBranched) this.#listener.branched();
    // One lost request is no reason to take a game's time away.
    const isCutOff = answer.kind === "unreachable" && !answer.retryAfterMs;
    if (isCutOff && (this.trouble || !navigator.onLine)) line.markLate();
    // But after one, the table could not have known that the game had gone on.
    const isStale = answer.kind === "refused" && answer.code === "stale";
    if (!isStale || !this.trouble || line.isLate) return answer;
    line.markLate();
    return this.#sendFrom(line);
  }

  #acknowledgeOpen() {
    const isOvertaken = !this.unsaved && this.game.seq > this.position.seq;
    this.#update();
    if (isOvertaken) this.#listener.overtaken();
  }

  /**
   * @param {Unsent} move
   * @param {Game} game The current game: for a resent move it may be further on.
   */
  #acknowledge({ seq, action }, game) {
    const before = this.game;
    this.#unsent.shift();
    if (seq !== before.seq || game.seq !== seq + 1) return this.accept(game);
    this.#past = pastAfter(this.#past, before, action);
    this.#game = game;
    this.#listener.saved(before, action, game);
    this.#update();
  }

  /** @param {Refusal & {game?: Game}} reason */
  async #drop(reason) {
    const fresh = reason.game ? null : await this.#insist(() => this.#server.game());
    // Everything behind a refused action was chosen in a position that never came to be.
    const count = this.#unsent.splice(0).filter(isAction).length;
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
      this.#update(this.#forecast);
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

  #foresee() {
    const { game, open } = this;
    if (!open) return forecast(game, this.#past, this.#unsent);
    // A line goes on from its own position, wherever the server's game has gone.
    const replayed = open.after(this.#unsent[0]?.seq ?? game.seq);
    const position = this.unsaved && replayed ? replayed.position : game;
    const unsent = this.#unsent.filter(({ action }) => action !== START);
    return forecast(position, replayed?.past ?? [], unsent, open.pack);
  }

  #keep() {
    const hasCards = this.open?.keep(this.position.status !== "playing") ?? true;
    this.kept = this.#outbox.keep(this.#unsent) && hasCards;
  }

  /** An open game's table stays as it is until its whole line is stored, so the line has no gap. */
  #update(ahead = this.open && this.unsaved ? this.#forecast : this.#foresee()) {
    this.#forecast = ahead;
    this.#keep();
    this.#listener.changed();
  }
}
