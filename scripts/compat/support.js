/** Asks MDN's data which browsers lack a feature, named by a key like "css.selectors.has". */

import data from "@mdn/browser-compat-data/forLegacyNode";

/** @typedef {{browser: string, version: string}} Release */

/**
 * @param {string[]} browserslist
 * @returns {Release[]}
 */
export function oldestIn(browserslist) {
  return browserslist.map((query) => {
    const [, name, version] = /^(\w+) >= ([\d.]+)$/.exec(query) ?? [];
    const browser = name === "ios_saf" ? "safari_ios" : name;
    if (!data.browsers[browser]?.releases[version])
      throw new Error(`"${query}" does not name a browser's release, as "safari >= 16.4" does.`);
    return { browser, version };
  });
}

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
 * @param {string} key
 * @param {Release[]} releases
 * @param {string[]} prefixes Those with which the code repeats the feature.
 */
export function lacking(key, releases, prefixes = []) {
  const { support } = entry(key).__compat;
  return releases.filter(
    ({ browser, version }) =>
      ![support[browser]]
        .flat()
        .filter((way) => way.version_added && !way.flags && !way.alternative_name)
        .filter((way) => !way.prefix || prefixes.includes(way.prefix))
        .some(
          (way) =>
            isAtMost(way.version_added, version) &&
            !(way.version_removed && isAtMost(way.version_removed, version)),
        ),
  );
}
