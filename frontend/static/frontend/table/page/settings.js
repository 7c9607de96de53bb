/**
 * The player's choices: an account's are on the server, and a guest's in this browser.
 *
 * @typedef {Record<"one_tap" | "large_print" | "four_colour" | "shade" | "clock" | "sound" |
 *   "ask_to_deal" | "shortcuts", boolean> & Record<"felt" | "back", string>} Settings
 */

import { given, part } from "../../site/dom.js";
import { recallAccount, rememberAccount } from "../../site/player.js";
import { recall, remember } from "../../site/storage.js";
import { UnsentSettings } from "../sync/unsent-settings.js";

const KEY = "spider:settings";

/** @type {{defaults: Settings, account: import("../../site/player.js").Account | null}} */
const { defaults, account: named } = given("given-settings");
const account = named ?? recallAccount();
const chosen = account?.chosen;
const { adopted, ...local } = stored();
const browsers = changedFromDefaults(local);
const unsent = account && new UnsentSettings(account.name);
if (named) unsent?.dropOutdated({ ...defaults, ...chosen });

// An account with no choices takes the browser's, unless another account already has.
if (unsent && !Object.keys(chosen ?? {}).length && !adopted && Object.keys(browsers).length) {
  unsent.add({ ...browsers, ...unsent.changes }, defaults);
  store({ adopted: true });
} else unsent?.send();
addEventListener("online", () => unsent?.send());

/** @type {Settings} */
export const settings = { ...defaults, ...(chosen ?? browsers), ...unsent?.changes };

applyLook();
keepForOffline();

/**
 * @param {HTMLElement} menu Holds inputs named after the settings.
 * @param {(news: string) => void} tell
 */
export function bindSettings(menu, tell) {
  unsent?.overtaken.then(tell);
  unsent?.reportTo((failed) => part(menu, "unsaved").toggleAttribute("hidden", !failed));
  for (const input of menu.querySelectorAll("input")) {
    const name = /** @type {keyof Settings} */ (input.name);
    input.checked = [true, input.value].includes(settings[name]);
    input.addEventListener("change", () => {
      const change = { [name]: input.type === "radio" ? input.value : input.checked };
      if (unsent) unsent.add(change, settings);
      else store({ ...change, adopted: false });
      Object.assign(settings, change);
      applyLook();
      keepForOffline();
    });
  }
}

function keepForOffline() {
  if (account) rememberAccount({ ...account, chosen: settings });
}

/** @returns {Record<string, unknown>} */
function stored() {
  // Version 0.1.0 wrote `fourColour` and `askToDeal`.
  return Object.fromEntries(
    Object.entries(recall(KEY)).map(([name, value]) => [
      name.replace(/[A-Z]/g, "_$&").toLowerCase(),
      value,
    ]),
  );
}

/** @param {object} change */
function store(change) {
  remember(KEY, { ...stored(), ...change });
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
