/** Counts and times as a player reads them. */

import { LANGUAGE, ngettext, pgettext } from "./i18n.js";

/** @param {number} count */
export function countMoves(count) {
  return ngettext("%(count)s move", "%(count)s moves", count);
}

/** @param {number} count */
export function countCompleted(count) {
  return ngettext("%(count)s of 8 suits completed", "%(count)s of 8 suits completed", count);
}

/** @param {number} count */
export function countFaceDown(count) {
  return ngettext("%(count)s card face down", "%(count)s cards face down", count);
}

/**
 * Like "4:07" or "1:04:07".
 * @param {number} seconds
 */
export function duration(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

const ORDINALS = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });

/** @param {number} rank */
export function ordinal(rank) {
  switch (ORDINALS.select(rank)) {
    case "one":
      return pgettext("ordinal, one", "%(rank)sst", { rank });
    case "two":
      return pgettext("ordinal, two", "%(rank)snd", { rank });
    case "few":
      return pgettext("ordinal, few", "%(rank)srd", { rank });
    default:
      return pgettext("ordinal, other", "%(rank)sth", { rank });
  }
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * For a name inside plain text, as plumbing/bidi.py does it.
 * @param {string} name
 */
export function isolate(name) {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}
