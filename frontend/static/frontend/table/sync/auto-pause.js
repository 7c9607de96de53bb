/** @import {Queue} from "./queue.js" */
/** @import {Server} from "./server.js" */

/** Has the server stop a practice clock while the table is out of sight. */
export class AutoPause {
  #queue;
  #server;
  /** Numbers each pause and resume, so that the server can ignore one that arrives late. */
  #sent = 0;

  /**
   * @param {Queue} queue
   * @param {Server} server
   */
  constructor(queue, server) {
    this.#queue = queue;
    this.#server = server;
  }

  async leave() {
    const queue = this.#queue;
    if (queue.position.status !== "playing") return;
    const number = this.#next();
    const pause = () => this.#server.pause(number, queue.position.seq);
    let answer = await pause();
    // A busy server says when to come back. Without that, the clock could run all night.
    while (answer.kind === "unreachable" && answer.retryAfterMs) {
      const { retryAfterMs } = answer;
      await new Promise((resolve) => setTimeout(resolve, retryAfterMs));
      if (number !== this.#sent) return;
      answer = await pause();
    }
    if (answer.kind !== "ok" || number !== this.#sent) return;
    if (answer.body.seq === queue.game.seq) queue.accept(answer.body);
  }

  /** Also picks up what was played elsewhere. */
  async arrive() {
    const resume = () => this.#queue.sync(() => this.#server.resume(this.#next()));
    await resume();
    // Another tab has counted further, so that resume looked late.
    if (this.#queue.game.clock_seq > this.#sent && !document.hidden) await resume();
  }

  #next() {
    this.#sent = Math.max(this.#sent, this.#queue.game.clock_seq) + 1;
    return this.#sent;
  }
}
