/** The behaviour of templates/frontend/challenges/board.html. */

import { count, drawRow } from "./rows.js";
import { watch } from "./socket.js";

/** @typedef {import("./rows.js").Entry} Entry */
/** @typedef {{version: number, settled: boolean, total: number, entries: Entry[]}} Frame */
/** @typedef {Frame & {me: Entry | null}} Page */

/** A busy board asks for what its frames leave out no more often than this. */
const REFRESH_MS = 2000;

class LiveBoard extends HTMLElement {
  /** @type {Page} */
  #page = { version: -1, settled: false, total: 0, entries: [], me: null };
  #pageNumber = 1;
  #refreshDue = false;

  connectedCallback() {
    this.#part("previous").addEventListener("click", () => this.#turn(-1));
    this.#part("next").addEventListener("click", () => this.#turn(1));
    this.#load();
    watch(
      `/ws/challenges/${this.dataset.challenge}/?board=${this.dataset.board}`,
      (/** @type {Frame} */ frame) => this.#receive(frame),
      () => this.#showConnection(false),
    );
  }

  /**
   * A frame is the same for everyone: it holds the first page, and no row from further down.
   * @param {Frame} frame
   */
  #receive(frame) {
    this.#showConnection(true);
    if (frame.version <= this.#page.version) return;
    if (this.#pageNumber > 1) return this.#refreshSoon();
    const me = frame.entries.find((entry) => entry.game === this.dataset.game);
    const mayBeBelow = this.dataset.game && !me && frame.total > frame.entries.length;
    this.#show({ ...frame, me: mayBeBelow ? this.#page.me : (me ?? null) });
    if (mayBeBelow) this.#refreshSoon();
  }

  async #load() {
    const { challenge, board } = this.dataset;
    const number = this.#pageNumber;
    const address = `/api/v1/challenges/${challenge}/leaderboard/?board=${board}&page=${number}`;
    /** @type {Page | null} */
    const page = await fetch(address)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (number !== this.#pageNumber) return;
    if (page && page.version >= this.#page.version) this.#show(page);
    else this.#refreshSoon();
  }

  #refreshSoon() {
    if (this.#refreshDue) return;
    this.#refreshDue = true;
    setTimeout(() => {
      this.#refreshDue = false;
      this.#load();
    }, REFRESH_MS);
  }

  /** @param {number} step */
  #turn(step) {
    this.#pageNumber += step;
    this.#part("previous").toggleAttribute("disabled", true);
    this.#part("next").toggleAttribute("disabled", true);
    this.#part("table").focus({ preventScroll: true });
    this.scrollIntoView();
    this.#load();
  }

  /** @param {Page} page */
  #show(page) {
    // The rest of the page changes too: the seed is out, and unfinished games are over.
    if (page.settled && !("settled" in this.dataset)) location.reload();
    const rows = this.#drawRows(page);
    this.#page = page;
    this.#part("rows").replaceChildren(...rows);
    this.#part("table").hidden = rows.length === 0;
    this.#part("empty").hidden = page.total > 0;
    this.#part("total").textContent = page.total ? count(page.total, "player") : "";

    const first = this.#pageNumber === 1;
    const last = (page.entries.at(-1)?.rank ?? page.total) >= page.total;
    this.#part("pager").hidden = Boolean(this.dataset.rows) || (first && last);
    this.#part("previous").toggleAttribute("disabled", first);
    this.#part("next").toggleAttribute("disabled", last);
  }

  /** @param {Page} page */
  #drawRows({ version, entries, me }) {
    const shown = entries.slice(0, Number(this.dataset.rows) || undefined);
    if (me && !shown.some((entry) => entry.game === me.game)) {
      shown.push(me);
      shown.sort((one, other) => one.rank - other.rank);
    }
    const before = this.#page;
    const changed = before.version >= 0 && before.version < version;
    const known = new Set([...before.entries, before.me].map((entry) => entry?.game));
    const template = /** @type {HTMLTemplateElement} */ (this.#part("row"));
    return shown.map((entry) => {
      const row = drawRow(template, entry, entry.game === me?.game);
      row.classList.toggle("arriving", changed && !known.has(entry.game));
      return row;
    });
  }

  /** @param {boolean} live */
  #showConnection(live) {
    this.toggleAttribute("data-live", live);
    this.#part("connection").textContent = live ? "Live" : "Reconnecting";
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.querySelector(`[data-part="${name}"]`));
  }
}

customElements.define("live-board", LiveBoard);
