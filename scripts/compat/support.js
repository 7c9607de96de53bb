/** Asks MDN's data which browsers lack a feature, named by a key like "css.selectors.has". */

import data from "@mdn/browser-compat-data/forLegacyNode";

/** @typedef {Record<string, string>} Releases A version for each browser, as MDN names it. */

/** @param {string} key */
const entry = (key) => key.split(".").reduce((parent, name) => parent?.[name], data);

/** @param {string} key */
export const isKnown = (key) => Boolean(entry(key)?.__compat);

/**
 * The keys one level below another.
 * @param {string} key
 */
export const below = (key) =>
  Object.keys(entry(key))
    .filter((name) => name !== "__compat")
    .map((name) => `${key}.${name}`);

/** @type {(a: string, b: string) => boolean} "preview" sorts after every number. */
const isAtMost = (a, b) => a.replace("≤", "").localeCompare(b, "en", { numeric: true }) <= 0;

/**
 * The browsers that lack a feature, like "safari 16.4".
 * @param {string} key
 * @param {Releases} releases
 * @param {string[]} prefixes Those with which the code repeats the feature.
 */
export function lacking(key, releases, prefixes = []) {
  const { support } = entry(key).__compat;
  const has = (browser, version) =>
    [support[browser]]
      .flat()
      .filter((way) => way.version_added && !way.flags && !way.alternative_name)
      .filter((way) => !way.prefix || prefixes.includes(way.prefix))
      .filter((way) => !way.version_removed || !isAtMost(way.version_removed, version))
      .some((way) => isAtMost(way.version_added, version));
  return Object.entries(releases)
    .filter(([browser, version]) => !has(browser, version))
    .map((release) => release.join(" "));
}
