/**
 * The player's choices: an account's are on the server, and a guest's in this browser.
 *
 * @typedef {Record<"one_tap" | "large_print" | "four_colour" | "shade" | "clock" | "sound" |
 *   "ask_to_deal" | "shortcuts", boolean> & Record<"felt" | "back", string>} Settings
 */

import { put } from "../../site/client.js";
import { byId, part } from "../../site/dom.js";

const KEY = "spider:settings";

/** @type {{defaults: Settings, chosen: Partial<Settings> | null}} */
const { defaults, chosen } = JSON.parse(byId("given-settings").textContent ?? "");
const { adopted, ...local } = stored();
/** An account with no choices takes the browser's, unless another account already has. */
const adopts = chosen !== null && !Object.keys(chosen).length && !adopted;
const own = chosen && !adopts ? chosen : changedFromDefaults(local);

/** @type {Settings} */
export const settings = { ...defaults, ...own };

/** @type {Partial<Settings>} Only changes are sent, so that two devices cannot undo each other. */
let unsaved = adopts ? own : {};
let saving = Promise.resolve(true);

applyLook();
save();

/** @param {HTMLElement} menu Holds inputs named after the settings. */
export function bindSettings(menu) {
  const saveAndTell = async () => {
    part(menu, "unsaved").hidden = await save();
  };
  for (const input of menu.querySelectorAll("input")) {
    const name = /** @type {keyof Settings} */ (input.name);
    input.checked = [true, input.value].includes(settings[name]);
    input.addEventListener("change", () => {
      const change = { [name]: input.type === "radio" ? input.value : input.checked };
      Object.assign(settings, change);
      applyLook();
      if (!chosen) return store({ ...change, adopted: false });
      unsaved = { ...unsaved, ...change };
      saveAndTell();
    });
  }
  addEventListener("online", saveAndTell);
}

/** Sends one request at a time, so that the last choice is the one that stays. */
function save() {
  saving = saving.then(async () => {
    const changes = unsaved;
    if (!Object.keys(changes).length) return true;
    unsaved = {};
    try {
      await put("/api/v1/me/settings/", changes);
      if (adopts) store({ adopted: true });
      return true;
    } catch {
      unsaved = { ...changes, ...unsaved };
      return false;
    }
  });
  return saving;
}

/** @returns {Record<string, unknown>} */
function stored() {
  try {
    const entries = Object.entries(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
    // Version 0.1.0 wrote `fourColour` and `askToDeal`.
    return Object.fromEntries(
      entries.map(([name, value]) => [name.replace(/[A-Z]/g, "_$&").toLowerCase(), value]),
    );
  } catch {
    return {}; // With storage blocked or damaged, the defaults stand.
  }
}

/** @param {object} change */
function store(change) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...change }));
  } catch {
    // The choice then lasts as long as the page.
  }
}

/**
 * @param {Record<string, unknown>} values
 * @returns {Partial<Settings>}
 */
function changedFromDefaults(values) {
  return Object.fromEntries(
    Object.entries(defaults)
      .filter(([name, usual]) => typeof values[name] === typeof usual && values[name] !== usual)
      .map(([name]) => [name, values[name]]),
  );
}

function applyLook() {
  const root = document.documentElement;
  root.toggleAttribute("data-four-colour", settings.four_colour);
  root.toggleAttribute("data-large-print", settings.large_print);
  root.toggleAttribute("data-shade", settings.shade);
  root.toggleAttribute("data-no-clock", !settings.clock);
  Object.assign(root.dataset, { felt: settings.felt, back: settings.back });
  // A phone paints its own bars in this colour.
  for (const meta of document.querySelectorAll("meta[name=theme-color]")) {
    meta.setAttribute("content", getComputedStyle(root).getPropertyValue("--felt"));
  }
}
