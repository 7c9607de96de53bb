/** @import {Queue} from "./queue.js" */
/** @import {Server} from "./server.js" */

/** The game's actions, wherever they were played. Redo comes from these, so it outlasts a page. */
export class ActionLog {
  #queue;
  #server;
  #saved;
  /** @type {Promise<void> | null} */
  #fetching = null;

  /**
   * @param {Pick<Queue, "game" | "unsent" | "open">} queue
   * @param {Pick<Server, "moves">} server
   */
  constructor(queue, server) {
    this.#queue = queue;
    this.#server = server;
    this.#saved = queue.open?.actions ?? [];
  }

  /** Whether the game has saved actions that `catchUp` has yet to fetch. */
  get isBehind() {
    return this.#saved.length < this.#queue.game.seq;
  }

  /** The undone action that a redo would play again. */
  get redo() {
    if (this.isBehind) return undefined;
    const { game, unsent } = this.#queue;
    const actions = this.#saved.slice(0, Math.min(game.seq, unsent[0]?.seq ?? game.seq));
    for (const { seq, action } of unsent) {
      if (seq === actions.length) actions.push(action);
    }
    /** @type {string[]} */
    const line = [];
    let played = 0;
    for (const action of actions) {
      if (action === "undo") played--;
      else if (line[played] === action) played++;
      else line.splice(played++, Infinity, action);
    }
    return line.at(played);
  }

  /**
   * @param {number} seq
   * @param {string} action
   */
  note(seq, action) {
    if (seq <= this.#saved.length) this.#saved[seq] = action;
  }

  catchUp() {
    this.#fetching ??= this.#fetch().finally(() => {
      this.#fetching = null;
    });
    return this.#fetching;
  }

  async #fetch() {
    while (this.isBehind) {
      const { id } = this.#queue.game;
      const answer = await this.#server.moves(this.#saved.length);
      if (answer.kind !== "ok" || !answer.body.results.length) return;
      // The table has gone into a branch meanwhile.
      if (id !== this.#queue.game.id) continue;
      for (const { seq, action } of answer.body.results) this.note(seq, action);
    }
  }
}
