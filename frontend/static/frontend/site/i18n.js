/**
 * Django's gettext for modules. It translates if the page has loaded Django's catalogue.
 *
 * `makemessages` finds only plain strings, and no call inside a template literal.
 *
 * @typedef {Record<string, string | number>} Values Each stands for its `%(name)s`.
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(context: string, text: string) => string} pgettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 */

const { django } = /** @type {{django?: Catalogue}} */ (globalThis);

export const LANGUAGE = globalThis.document?.documentElement.lang || "en";
const NUMBERS = new Intl.NumberFormat(LANGUAGE);

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function gettext(text, values) {
  return interpolate(django?.gettext(text) ?? text, values);
}

/**
 * For a short text that could mean two things.
 * @param {string} context
 * @param {string} text
 * @param {Values} [values]
 */
export function pgettext(context, text, values) {
  return interpolate(django?.pgettext(context, text) ?? text, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Also stands for `%(count)s`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values) {
  const text = django?.ngettext(one, many, count) ?? (count === 1 ? one : many);
  return interpolate(text, { count, ...values });
}

/** @param {number} value */
export function number(value) {
  return NUMBERS.format(value);
}

/**
 * @param {string} text
 * @param {Values} values
 */
function interpolate(text, values = {}) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : value;
  });
}
