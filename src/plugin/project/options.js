// Reads the options that options.json defines. A bad one is reported, and falls back to its default.
import definitions from "../options.json" with { type: "json" };
import { didYouMean } from "../rules/spelling.js";
import { problem } from "./problems.js";

/** @import { Options, Problem } from "../types.js" */
/** @typedef {{type: string, default: unknown, choices?: string[], joined?: boolean, inherited?: boolean}} Definition */

/** @type {Record<string, Definition>} */
const DEFINITIONS = definitions;

/** @typedef {{expected?: string, accepts: (value: any, choices: string[]) => boolean, isList?: boolean}} OptionType */

/** @type {Record<string, OptionType>} */
const TYPES = {
  choice: { accepts: (value, choices) => choices.includes(value) },
  choices: { isList: true, accepts: (entry, choices) => choices.includes(entry) },
  strings: { expected: "a name", isList: true, accepts: (entry) => entry !== "" },
  boolean: { expected: "true or false", accepts: (value) => typeof value === "boolean" },
  number: { expected: "a positive number", accepts: (value) => typeof value === "number" && value > 0 },
  paths: { expected: "a path", isList: true, accepts: (entry) => /^[^\0]+$/.test(entry) },
  names: {
    expected: "a file name, perhaps in a folder",
    isList: true,
    accepts: (entry) => entry.split("/").every((/** @type {string} */ part) => !/[\\*\0]|^\.{0,2}$/.test(part)),
  },
};

/** @type {(value: unknown) => value is Record<string, unknown>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Later layers override earlier ones key by key. A `joined` list is the union of all layers, and an option that is
 * not `inherited` comes from the last layer alone.
 * @type {(...layers: unknown[]) => {options: Options, problems: Problem[]}}
 */
export function parseOptions(...layers) {
  /** @type {Problem[]} */
  const problems = [];
  const given = layers.map((layer) => new Map(readGroup(layer ?? {}, "", problems)));
  /** @type {any} */
  const options = {};
  for (const [key, definition] of Object.entries(DEFINITIONS)) {
    const counted = definition.inherited === false ? given.slice(-1) : given;
    const values = counted.flatMap((layer) => (layer.has(key) ? [layer.get(key)] : []));
    const value = definition.joined ? [...new Set(values.flat())] : values.at(-1);
    const [group, name] = key.split(".");
    if (name) options[group] = { ...options[group], [name]: value ?? definition.default };
    else options[key] = value ?? definition.default;
  }
  return { options, problems };
}

/**
 * Gives the good values by their dotted keys.
 * @type {(group: unknown, prefix: string, problems: Problem[]) => [string, unknown][]}
 */
function readGroup(group, prefix, problems) {
  const inGroup = Object.keys(DEFINITIONS).filter((key) => key.startsWith(prefix));
  const names = [...new Set(inGroup.map((key) => key.slice(prefix.length).split(".")[0]))];
  if (!isObject(group)) {
    problems.push(wrongValue(prefix.slice(0, -1) || "options", `an object with ${names.join(", ")}`, group));
    return [];
  }
  return Object.entries(group).flatMap(([name, value]) => {
    const key = prefix + name;
    if (value === undefined) return [];
    if (names.includes(name)) {
      return key in DEFINITIONS ? readValue(key, value, problems) : readGroup(value, `${key}.`, problems);
    }
    const message = `unknown option \`${key}\`${didYouMean(name, names)}`;
    problems.push(problem("option", message, `remove it, or use one of ${names.join(", ")}`));
    return [];
  });
}

/**
 * A list may be one string, and its bad entries are dropped one by one.
 * @type {(key: string, value: unknown, problems: Problem[]) => [string, unknown][]}
 */
function readValue(key, value, problems) {
  const { type, choices = [] } = DEFINITIONS[key];
  const { expected = choices.map((choice) => `"${choice}"`).join(" or "), accepts, isList } = TYPES[type];
  if (!isList && accepts(value, choices)) return [[key, value]];
  const given = isList && Array.isArray(value) ? value : [value];
  const entries = given.flatMap((entry, index) => {
    if (isList && typeof entry === "string" && accepts(entry.trim(), choices)) return entry.trim();
    problems.push(wrongValue(given === value ? `${key}[${index}]` : key, expected, entry, choices));
    return [];
  });
  return entries.length === 0 && given.length > 0 ? [] : [[key, entries]];
}

/** @type {(key: string, expected: string, value: unknown, choices?: string[]) => Problem} */
function wrongValue(key, expected, value, choices = []) {
  let shown = Array.isArray(value) ? "a list" : isObject(value) ? "an object" : String(value);
  if (typeof value === "string") shown = JSON.stringify(value.slice(0, 80)) + didYouMean(value, choices);
  return problem("option", `ignored option \`${key}\`: it is ${shown}`, `set it to ${expected}`);
}
