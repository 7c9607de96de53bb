/** Finds the features that a stylesheet, a script or a template uses. */

import { parse as parseScript } from "acorn";
import { full } from "acorn-walk";
import { parse as parseStyles, walk } from "css-tree";
import { below, isKnown } from "./support.js";

/**
 * A name may stand for several features, as `close` is a method of many classes.
 * @typedef {{line: number, keys: string[], prefixes?: string[]}} Use
 */

/** @type {(keys: string[], name: string) => string[]} */
const named = (keys, name) => keys.filter((key) => key.endsWith(`.${name}`));
/** @type {(...keys: string[]) => string[]} */
const firstKnown = (...keys) => keys.filter(isKnown).slice(0, 1);
/** @type {(key: string) => string[]} */
const allBelow = (key) => below(key).flatMap((child) => [child, ...allBelow(child)]);

const VALUES = allBelow("css.types").filter(isKnown);

// The classes whose instances a page handles. Rarer ones have members named like our own.
const CLASSES = [
  /^api\.(Window|Navigator|Document|Node|(HTML\w*|SVG\w*)?Element)$/,
  /^api\.(UI|Keyboard|Mouse|Pointer|Submit)?Event$/,
  /^api\.(AbortSignal|Animation|Blob|Clipboard|Headers|Response|Selection|URL(SearchParams)?)$/,
  /^api\.ServiceWorkerContainer$/,
  /^javascript\.builtins\.(Array|Date|Map|Number|Object|Promise|RegExp|Set|String|Uint8Array)$/,
];
const MEMBERS = [...below("api"), ...below("javascript.builtins")]
  .filter((key) => CLASSES.some((pattern) => pattern.test(key)))
  .flatMap(below);

/** The parser leaves most nested rules as raw text. */
const isRule = ({ type, value }) => (type === "Raw" ? value.includes("{") : /rule$/i.test(type));

/** @type {(text: string) => Use[]} */
export function inStyles(text) {
  const uses = [];
  const tree = parseStyles(text, { positions: true, parseCustomProperty: true });
  walk(tree, function (node) {
    const use = (keys, prefixes) => uses.push({ line: node.loc.start.line, keys, prefixes });
    const { type, name } = node;
    if (type === "Declaration") {
      const property = `css.properties.${node.property}`;
      const words = node.value.children?.toArray() ?? [];
      const values = words.map((word) => `${property}.${word.name}`);
      const prefixed = (other) => other.property === `-webkit-${node.property}`;
      const prefixes = this.block?.children.some(prefixed) ? ["-webkit-"] : [];
      for (const key of [property, ...values].filter(isKnown)) use([key], prefixes);
    } else if (type === "Function") {
      const relative = node.children.first?.name === "from";
      use(named(VALUES, relative ? `${name}.relative_syntax` : name));
    } else if (type === "Dimension") {
      use(firstKnown(`css.types.length.${node.unit}`));
    } else if (type.startsWith("Pseudo")) {
      use(firstKnown(`css.selectors.${name}`));
    } else if (type === "Feature") {
      use(firstKnown(`css.at-rules.${node.kind}.${name}`));
    } else if (this.rule && isRule(node)) {
      use(["css.selectors.nesting"]);
    } else if (type === "Atrule") {
      use(firstKnown(`css.at-rules.${name}`));
    }
  });
  return uses;
}

/**
 * It knows no types, so it leaves a new method that shares an old one's name, like an iterator's
 * `map`, to tsc's `lib`. Syntax after 2023 is an error.
 * @type {(text: string) => Use[]}
 */
export function inScript(text) {
  const nodes = [];
  const tree = parseScript(text, { ecmaVersion: 2023, sourceType: "module", locations: true });
  full(tree, (node, _, kind) => nodes.push({ ...node, kind }));
  const declared = nodes.filter(({ kind }) => kind === "VariablePattern");
  const imported = tree.body.flatMap((node) => node.specifiers ?? []).map(({ local }) => local);
  const own = new Set([...declared, ...imported].map(({ name }) => name));
  const global = (name) =>
    own.has(name)
      ? []
      : firstKnown(`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`);

  function keysOf({ type, name, object, property, computed, callee, arguments: given }) {
    if (type === "Identifier") return global(name);
    if (type === "MemberExpression" && !computed && property.type === "Identifier") {
      const members = global(object.name).map((key) => `${key}.${property.name}`);
      const exact = firstKnown(...members.flatMap((key) => [`${key}_static`, key]));
      return exact.length ? exact : named(MEMBERS, property.name);
    }
    const listens = (callee?.property ?? callee)?.name === "addEventListener";
    return listens ? named(MEMBERS, `${given[0].value}_event`) : [];
  }
  return nodes.map((node) => ({ line: node.loc.start.line, keys: keysOf(node) }));
}

/** @type {(text: string) => Use[]} */
export function inTemplate(text) {
  const html = text.replace(/\{[{%#].*?[}%#]\}/g, " ");
  return [...html.matchAll(/<([a-z][\w-]*)((?:"[^"]*"|[^>"])*)>/g)].flatMap((tag) => {
    const line = html.slice(0, tag.index).split("\n").length;
    const element = `html.elements.${tag[1]}`;
    const attributes = [...tag[2].matchAll(/([\w-]+)(?:="([^"]*)")?/g)].map(([, name, value]) => {
      const keys = [`${element}.${name}`, `html.global_attributes.${name}`];
      const values = keys.flatMap((key) => [`${key}.${value}`, `${key}_${value}`]);
      return firstKnown(...values, ...keys);
    });
    return [firstKnown(element), ...attributes].map((keys) => ({ line, keys }));
  });
}
