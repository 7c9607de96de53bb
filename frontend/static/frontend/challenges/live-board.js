/** The behaviour of templates/frontend/challenges/board.html. */

import { Problem, request } from "../site/client.js";
import { cloneTemplate, part, replaceKeepingFocus } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { gettext, ngettext } from "../site/i18n.js";
import { atAGlance, inFull } from "./glance.js";
import { drawGap, drawMark, drawRow } from "./rows.js";
import { watch } from "./socket.js";

/** @typedef {import("./house.js").HouseGame} HouseGame */
/** @typedef {import("./rows.js").Entry} Entry */
/** @typedef {{version: number, settled: boolean, house: HouseGame[]}} BoardState */
/** @typedef {BoardState & {total: number, entries: Entry[]}} BoardUpdate */
/** @typedef {BoardUpdate & {me: Entry | null, neighbours: Entry[]}} Page */

/** A busy board asks for what its frames leave out no more often than this. */
const REFRESH_MS = 2000;
/** Some networks let no socket through, and the board then reads itself this often. */
const POLL_SECONDS = 15;
const TOP = 5;
const NEIGHBOURS = 2;

/** Sends "change" when it shows a newer version of the board. */
export class LiveBoard extends HTMLElement {
  /** @type {Page} */
  #page = {
    version: -1,
    settled: false,
    total: 0,
    entries: [],
    me: null,
    neighbours: [],
    house: [],
  };
  #pageNumber = 1;
  #refreshDue = false;

  connectedCallback() {
    if (this.#showsEveryone) this.#pageNumber = pageInAddress();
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
    // No frame says who the reader is, and they may have played elsewhere meanwhile.
    document.addEventListener("visibilitychange", () => document.hidden || this.#load());
  }

  get #showsEveryone() {
    return "everyone" in this.dataset;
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
    this.#showConnection(gettext("Reconnecting"));
    // The server also hangs up on whoever has been removed or logged out.
    if (this.dataset.league) this.#refreshSoon();
  }

  /**
   * A frame is the same for everyone: it holds the first page, and no row from further down.
   * @param {BoardUpdate} frame
   */
  #receive(frame) {
    this.#showConnection(gettext("Live"), true);
    if (frame.version <= this.#page.version) return;
    if (this.#pageNumber > 1 || this.#following) return this.#refreshSoon();
    const me = frame.entries.find((entry) => entry.game === this.dataset.game);
    const isCut = frame.total > frame.entries.length;
    const mayBeBelow = this.dataset.game && !me && isCut;
    const { neighbours } = this.#page;
    this.#show({ ...frame, neighbours, me: mayBeBelow ? this.#page.me : (me ?? null) });
    const isAtEnd = me && isCut && me.rank + NEIGHBOURS > frame.entries.length;
    if (mayBeBelow || isAtEnd) this.#refreshSoon();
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
      this.#showConnection(
        ngettext("Updates every %(count)s second", "Updates every %(count)s seconds", POLL_SECONDS),
      );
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
    if (!this.#isLive) this.#showConnection(gettext("Reconnecting"));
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
    // So it does once the reader's own game has ended, in another tab or on another device.
    if (page.me && !("over" in this.dataset)) location.reload();
    const changed = this.#page.version >= 0 && this.#page.version < page.version;
    this.#showRows(page, changed);
    this.#page = page;
    if (changed) this.dispatchEvent(new Event("change"));
    part(this, "empty").hidden = page.total > 0;
    part(this, "total").textContent = page.total ? standing(page) : "";

    const first = this.#pageNumber === 1;
    const last = (page.entries.at(-1)?.rank ?? page.total) >= page.total;
    part(this, "pager").hidden = !this.#showsEveryone || (first && last);
    part(this, "previous").toggleAttribute("disabled", first);
    part(this, "next").toggleAttribute("disabled", last);
  }

  /**
   * @param {Page} page
   * @param {boolean} changed Whether rows that were not here before have just arrived.
   */
  #showRows(page, changed) {
    const { rows: top, challenge = "" } = this.dataset;
    const lines = this.#showsEveryone
      ? inFull(page)
      : atAGlance(page, Number(top) || TOP, top ? 1 : NEIGHBOURS);
    const before = [...this.#page.entries, this.#page.me, ...this.#page.neighbours];
    const known = new Set(before.map((entry) => entry?.game));
    const rows = lines.map(({ entry, mark, gap = 0 }) => {
      if (mark) return drawMark(part(this, "mark"), mark, challenge, !this.#showsEveryone);
      if (!entry) return drawGap(part(this, "gap"), gap);
      const row = drawRow(part(this, "row"), entry, entry.game === page.me?.game);
      row.classList.toggle("arriving", changed && !known.has(entry.game));
      return row;
    });
    const firstAssisted = lines.findIndex(({ entry }) => entry?.assisted);
    if (firstAssisted >= 0) rows.splice(firstAssisted, 0, cloneTemplate(part(this, "assisted")));
    replaceKeepingFocus(part(this, "rows"), rows);
    part(this, "table").hidden = rows.length === 0;
  }

  /** @param {string} words */
  #showConnection(words, isLive = false) {
    this.toggleAttribute("data-live", isLive);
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
  address.searchParams.set("page", String(page));
  history.replaceState(null, "", address);
}

/** @param {Page} page */
function standing({ settled, me, total }) {
  if (!me) {
    return settled
      ? ngettext("%(count)s player", "%(count)s players", total)
      : ngettext("%(count)s player so far", "%(count)s players so far", total);
  }
  const values = { place: ordinal(me.rank), total };
  return settled
    ? gettext("You came %(place)s of %(total)s.", values)
    : gettext("You are %(place)s of %(total)s so far.", values);
}

customElements.define("live-board", LiveBoard);
