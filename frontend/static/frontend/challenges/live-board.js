/** The behaviour of templates/frontend/challenges/board.html. */

import { Problem, request } from "../site/client.js";
import { cloneTemplate, part, replaceKeepingFocus } from "../site/dom.js";
import { ordinal, plural } from "../site/format.js";
import { isAbove } from "./house.js";
import { drawMark, drawRow } from "./rows.js";
import { watch } from "./socket.js";

/** @typedef {import("./house.js").HouseGame} HouseGame */
/** @typedef {import("./rows.js").Entry} Entry */
/** @typedef {{version: number, settled: boolean, house: HouseGame[]}} BoardState */
/** @typedef {BoardState & {total: number, entries: Entry[]}} BoardUpdate */
/** @typedef {BoardUpdate & {me: Entry | null}} Page */

/** A busy board asks for what its frames leave out no more often than this. */
const REFRESH_MS = 2000;
/** Some networks let no socket through, and the board then reads itself this often. */
const POLL_SECONDS = 15;

/** Sends "change" when it shows a newer version of the board. */
export class LiveBoard extends HTMLElement {
  /** @type {Page} */
  #page = { version: -1, settled: false, total: 0, entries: [], me: null, house: [] };
  /** @type {Entry[]} */
  #neighbours = [];
  #pageNumber = 1;
  #refreshDue = false;

  connectedCallback() {
    if (!this.dataset.rows) this.#pageNumber = pageInAddress();
    part(this, "previous").addEventListener("click", () => this.#turn(-1));
    part(this, "next").addEventListener("click", () => this.#turn(1));
    this.#load();
    watch(
      `/ws/challenges/${this.dataset.challenge}/?${this.#query}`,
      (/** @type {BoardUpdate} */ frame) => this.#receive(frame),
      () => this.#drop(),
    );
    const poll = () => this.#isLive || document.hidden || this.#load();
    if (!("settled" in this.dataset)) setInterval(poll, POLL_SECONDS * 1000);
    document.addEventListener("visibilitychange", poll);
  }

  /**
   * Keeps these rows in view on every page, unless the board is filtered and so ranks differently.
   * @param {Entry[]} neighbours
   */
  pin(neighbours) {
    if (this.#following || this.dataset.league) return;
    if (JSON.stringify(neighbours) === JSON.stringify(this.#neighbours)) return;
    this.#neighbours = neighbours;
    if (this.#page.version >= 0) this.#showRows(this.#page);
  }

  get #following() {
    return "following" in this.dataset;
  }

  get #isLive() {
    return "live" in this.dataset;
  }

  get #query() {
    const { board, league } = this.dataset;
    return `board=${board}${league ? `&league=${league}` : ""}`;
  }

  #drop() {
    if (!this.#isLive) return;
    this.#showConnection("Reconnecting");
    // The server also hangs up on whoever has been removed or logged out.
    if (this.dataset.league) this.#refreshSoon();
  }

  /**
   * A frame is the same for everyone: it holds the first page, and no row from further down.
   * @param {BoardUpdate} frame
   */
  #receive(frame) {
    this.#showConnection("Live");
    if (frame.version <= this.#page.version) return;
    if (this.#pageNumber > 1 || this.#following) return this.#refreshSoon();
    const me = frame.entries.find((entry) => entry.game === this.dataset.game);
    const mayBeBelow = this.dataset.game && !me && frame.total > frame.entries.length;
    this.#show({ ...frame, me: mayBeBelow ? this.#page.me : (me ?? null) });
    if (mayBeBelow) this.#refreshSoon();
  }

  async #load() {
    const number = this.#pageNumber;
    const query = `${this.#query}&following=${this.#following}&page=${number}`;
    const url = `/api/v1/challenges/${this.dataset.challenge}/leaderboard/?${query}`;
    /** @type {Page | Problem} */
    const page = await request(url).catch((problem) => problem);
    if (number !== this.#pageNumber) return;
    if (page instanceof Problem) return this.#fail(page);
    if (!this.#isLive && this.#page.version >= 0) {
      this.#showConnection(`Updates every ${POLL_SECONDS} seconds`);
    }
    if (!page.entries.length && number > 1) this.#turn(1 - number);
    else if (page.version >= this.#page.version) this.#show(page);
    else this.#refreshSoon();
  }

  /** @param {Problem} problem */
  #fail({ status, refusal }) {
    const wasShown = this.#page.version >= 0;
    // The reader has lost the right to this board, and the page will say why.
    if (wasShown && refusal && [401, 404].includes(status)) return location.reload();
    if (!this.#isLive) this.#showConnection("Reconnecting");
    if (this.#isLive || !wasShown) this.#refreshSoon();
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
    keepInAddress(this.#pageNumber);
    part(this, "previous").toggleAttribute("disabled", true);
    part(this, "next").toggleAttribute("disabled", true);
    part(this, "table").focus({ preventScroll: true });
    this.scrollIntoView();
    this.#load();
  }

  /** @param {Page} page */
  #show(page) {
    // The rest of the page changes too: the seed is out, and unfinished games are over.
    if (page.settled && !("settled" in this.dataset)) location.reload();
    const changed = this.#page.version >= 0 && this.#page.version < page.version;
    this.#showRows(page, changed);
    this.#page = page;
    if (changed) this.dispatchEvent(new Event("change"));
    part(this, "empty").hidden = page.total > 0;
    part(this, "total").textContent = page.total ? standing(page) : "";

    const first = this.#pageNumber === 1;
    const last = (page.entries.at(-1)?.rank ?? page.total) >= page.total;
    part(this, "pager").hidden = Boolean(this.dataset.rows) || (first && last);
    part(this, "previous").toggleAttribute("disabled", first);
    part(this, "next").toggleAttribute("disabled", last);
  }

  /**
   * @param {Page} page
   * @param {boolean} changed Whether rows that were not here before have just arrived.
   */
  #showRows({ entries, me, house }, changed = false) {
    const listed = entries.slice(0, Number(this.dataset.rows) || undefined);
    const shown = withPinned(listed, me, this.#neighbours);
    const before = [...this.#page.entries, this.#page.me, ...this.#neighbours];
    const known = new Set(before.map((entry) => entry?.game));
    const rows = shown.map((entry, index) => {
      const row = drawRow(part(this, "row"), entry, entry.game === me?.game);
      row.classList.toggle("arriving", changed && !known.has(entry.game));
      row.classList.toggle("after-gap", index > 0 && entry.rank > shown[index - 1].rank + 1);
      return row;
    });
    const firstAssisted = shown.findIndex((entry) => entry.assisted);
    if (firstAssisted >= 0) rows.splice(firstAssisted, 0, cloneTemplate(part(this, "assisted")));
    const mark = part(this, "mark");
    const isEarlier = (/** @type {HouseGame} */ game) =>
      this.#pageNumber > 1 && listed.length > 0 && isAbove(game, listed[0]);
    // Worst first, so that each mark goes in above those that it beat.
    for (const game of house
      .filter((each) => !isEarlier(each))
      .sort((one, other) => one.merit - other.merit)) {
      const beaten = shown.findIndex((entry) => isAbove(game, entry));
      rows.splice(beaten < 0 ? shown.length : beaten, 0, drawMark(mark, game));
    }
    replaceKeepingFocus(part(this, "rows"), rows);
    part(this, "table").hidden = rows.length === 0;
    part(this, "head").hidden = shown.length === 0;
  }

  /** @param {string} words */
  #showConnection(words) {
    this.toggleAttribute("data-live", words === "Live");
    part(this, "connection").textContent = words;
  }
}

function pageInAddress() {
  return Number(new URLSearchParams(location.search).get("page")?.match(/^[1-9]\d{0,5}$/) ?? 1);
}

/**
 * So that Back and Reload return to it.
 * @param {number} page
 */
function keepInAddress(page) {
  const address = new URL(location.href);
  if (page > 1) address.searchParams.set("page", String(page));
  else address.searchParams.delete("page");
  history.replaceState(null, "", address);
}

/** @param {Page} page */
function standing({ settled, me, total }) {
  const place = me && `${ordinal(me.rank)} of ${total.toLocaleString("en")}`;
  if (settled) return `Final: ${place ? `you came ${place}` : plural(total, "player")}`;
  return `Provisional: ${place ? `you are ${place}` : `${plural(total, "player")} so far`}`;
}

/**
 * Neighbours are read apart from the page, so they are left out while the two disagree.
 * @param {Entry[]} listed
 * @param {Entry | null} me
 * @param {Entry[]} neighbours
 */
function withPinned(listed, me, neighbours) {
  if (!me) return listed;
  const agree = neighbours.some(({ game, rank }) => game === me.game && rank === me.rank);
  const games = new Set(listed.map((entry) => entry.game));
  const pinned = (agree ? neighbours : [me]).filter((entry) => !games.has(entry.game));
  return [...listed, ...pinned].sort((one, other) => one.rank - other.rank);
}

customElements.define("live-board", LiveBoard);
