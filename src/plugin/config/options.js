// The plugin's options, for the server and the TUI alike. A bad one is reported and never throws.
import { isAbsolute, resolve } from "node:path";
import { isObject } from "../support/json.js";
import { expandHome } from "../support/paths.js";
import { problem } from "../support/problems.js";
import { didYouMean } from "../support/spelling.js";

/** @import { Problem } from "../support/problems.js" */

/**
 * @typedef {object} Options
 * @property {string[]} additionalRuleDirectories
 * @property {boolean} allowRuleCommands
 * @property {boolean} rulesBeforeWrite
 * @property {{enabled: boolean, patterns: string[], strategy: "up" | "exact"}} autoDiscovery
 * @property {{enabled: boolean, project: boolean, ttlDays: number}} memory
 */

/**
 * Reads one option: its value, or the default if it is absent or bad.
 * @template T
 * @typedef {(value: unknown, name: string, problems: Problem[]) => T} Reader
 */

/** @type {Reader<Options>} */
const readOptions = group({
  additionalRuleDirectories: list([], "a directory", (entry) => !entry.includes("\0")),
  allowRuleCommands: flag(false),
  rulesBeforeWrite: flag(false),
  autoDiscovery: group({
    enabled: flag(true),
    patterns: list(["AGENTS.md", "CLAUDE.md"], "a plain file name", (entry) => !/[/\\*\0]|^\.\.?$/.test(entry)),
    strategy: choice(/** @type {const} */ (["up", "exact"])),
  }),
  memory: group({
    enabled: flag(false),
    project: flag(false),
    ttlDays: single(30, "a positive number", (value) => typeof value === "number" && value > 0),
  }),
});

/**
 * @param {unknown} raw
 * @returns {{options: Options, problems: Problem[]}}
 */
export function parseOptions(raw) {
  /** @type {Problem[]} */
  const problems = [];
  return { options: readOptions(raw ?? undefined, "", problems), problems };
}

/**
 * Makes the entries of `additionalRuleDirectories` absolute.
 * @param {string[]} entries
 * @param {string | null} projectRoot
 * @returns {{directories: string[], problems: Problem[]}}
 */
export function resolveRuleDirectories(entries, projectRoot) {
  const directories = [];
  const problems = [];
  for (const entry of entries.map(expandHome)) {
    if (isAbsolute(entry)) directories.push(resolve(entry));
    else if (projectRoot) directories.push(resolve(projectRoot, entry));
    else problems.push(problem("option", `skipped \`${entry}\`: there is no project root`, "use an absolute path"));
  }
  return { directories, problems };
}

/**
 * @template {object} T
 * @param {{[Key in keyof T]: Reader<T[Key]>}} readers
 * @returns {Reader<T>}
 */
function group(readers) {
  const keys = Object.keys(readers);
  return (value = {}, name, problems) => {
    if (!isObject(value)) problems.push(wrongValue(name || "options", `an object with ${keys.join(", ")}`, value));
    const given = isObject(value) ? value : {};
    const prefix = name && `${name}.`;
    for (const key of Object.keys(given).filter((key) => !keys.includes(key))) {
      const message = `unknown option \`${prefix}${key}\`${didYouMean(key, keys)}`;
      problems.push(problem("option", message, `remove it, or use one of ${keys.join(", ")}`));
    }
    const entries = Object.entries(readers).map(([key, read]) => [key, read(given[key], prefix + key, problems)]);
    return Object.fromEntries(entries);
  };
}

/**
 * @template T
 * @param {T} fallback
 * @param {string} expected
 * @param {(value: unknown) => boolean} accepts
 * @param {readonly string[]} [suggestions]
 * @returns {Reader<T>}
 */
function single(fallback, expected, accepts, suggestions) {
  return (value = fallback, name, problems) => {
    if (accepts(value)) return /** @type {T} */ (value);
    problems.push(wrongValue(name, expected, value, suggestions));
    return fallback;
  };
}

/**
 * @param {boolean} fallback
 * @returns {Reader<boolean>}
 */
function flag(fallback) {
  return single(fallback, "true or false", (value) => typeof value === "boolean");
}

/**
 * @template {string} T
 * @param {readonly T[]} choices the first is the default
 * @returns {Reader<T>}
 */
function choice(choices) {
  const expected = choices.map((choice) => `"${choice}"`).join(" or ");
  return single(choices[0], expected, (value) => choices.some((choice) => choice === value), choices);
}

/**
 * A string or a list of strings. Bad entries are dropped one by one.
 * @param {string[]} fallback
 * @param {string} expected
 * @param {(entry: string) => boolean} accepts
 * @returns {Reader<string[]>}
 */
function list(fallback, expected, accepts) {
  return (value = fallback, name, problems) => {
    const given = Array.isArray(value) ? value : [value];
    const entries = given.flatMap((entry, index) => {
      const text = typeof entry === "string" ? entry.trim() : "";
      if (text && accepts(text)) return [text];
      problems.push(wrongValue(Array.isArray(value) ? `${name}[${index}]` : name, expected, entry));
      return [];
    });
    return entries.length === 0 && given.length > 0 ? fallback : entries;
  };
}

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 * @param {readonly string[]} [suggestions]
 * @returns {Problem}
 */
function wrongValue(name, expected, value, suggestions = []) {
  const hint = typeof value === "string" ? didYouMean(value, suggestions) : "";
  return problem("option", `ignored option \`${name}\`: it is ${show(value)}${hint}`, `set it to ${expected}`);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function show(value) {
  if (Array.isArray(value)) return "a list";
  if (isObject(value)) return "an object";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 80)) : String(value);
}
