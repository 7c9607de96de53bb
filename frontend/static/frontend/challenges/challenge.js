/** A challenge's page: keeps it in step with the board, and checks the seed. */

/** @import {Field} from "./field.js" */
/** @import {LiveBoard} from "./live-board.js" */
import { request } from "../site/client.js";
import { keepFresh } from "../site/fresh.js";
import { gettext } from "../site/i18n.js";
import { paced } from "../site/pacing.js";
import { bindSharing } from "../site/share.js";
import { drawField } from "./field.js";
import "./live-board.js";

/** However busy the board, the field is read no more often than this. */
const REST_MS = 2000;
/** Starting a game sends no frame, so what depends on it also needs a timer. */
const POLL_MS = 30_000;

const board = /** @type {LiveBoard} */ (document.querySelector("live-board"));
const panel = /** @type {HTMLElement} */ (document.getElementById("field"));
const url = `/api/v1/challenges/${board.dataset.challenge}/field/?board=${board.dataset.board}`;

// A daily's page has nothing else to change, and may have a crowd.
const refreshPage = document.querySelector("[data-fresh]") ? keepFresh(REST_MS) : () => {};

const refreshField = paced(REST_MS, async () => {
  /** @type {Field | null} */
  const field = await request(url).catch(() => null);
  if (field) drawField(panel, field);
});

/** Browsers offer hashing to secure origins only. */
async function checkSeed() {
  const [seed, commitment, check] = ["seed", "commitment", "seed-check"].map((id) =>
    document.getElementById(id),
  );
  if (!seed || !commitment || !check || !crypto.subtle) return;
  const bytes = new TextEncoder().encode(seed.textContent ?? "");
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const matches = hex === commitment.textContent;
  check.textContent = matches
    ? gettext("Your browser has checked, and the seed matches.")
    : gettext("Your browser has checked, and the seed does not match.");
  check.classList.toggle("is-wrong", !matches);
  check.hidden = false;
}

for (const refresh of [refreshField, refreshPage]) {
  board.addEventListener("change", refresh);
  document.addEventListener("visibilitychange", refresh);
  if (!("settled" in board.dataset)) setInterval(refresh, POLL_MS);
}
refreshField();
checkSeed();
bindSharing();
