// Turns the text of a rule file into what it means.
import { messageOf } from "../../support/problems.js";
import { closest } from "../../support/spelling.js";
import { PROJECT_KINDS } from "../match/environment.js";
import { expandGlobs, splitGlobs } from "../match/glob-list.js";
import { GLOB_NAMES, MODE_NAMES, modeOf } from "./dialects.js";
import { nameOf, splitFrontMatter } from "./front-matter.js";
import { readHooks } from "./hooks.js";
import { asBoolean, asChoice, asList, asText, unreadable } from "./values.js";

/** @import { Field } from "./front-matter.js" */
/** @import { Hook } from "./hooks.js" */

/** @typedef {"keywords" | "command" | "project" | "os" | "ci" | "tools" | "model" | "agent" | "branch"} ListKey */
/** @typedef {{key: "files", globs: string[], contains: string[]}} FileCondition */
/** @typedef {{key: "always"} | {key: "named"} | FileCondition | {key: ListKey, values: string[]}} Condition */

/**
 * @typedef {object} Meaning
 * @property {string} name
 * @property {string} stem
 * @property {string} description
 * @property {string} body
 * @property {Condition[]} conditions empty if only a hook sends it
 * @property {boolean} needsAll
 * @property {boolean} isOffered whether the model is told that it exists
 * @property {Hook[]} hooks
 */

/** @type {ListKey[]} */
const LIST_KEYS = ["keywords", "command", "project", "os", "ci", "tools", "model", "agent", "branch"];
const FILE_NAMES = [...GLOB_NAMES, "filecontains"];
const TRIGGER_NAMES = [...FILE_NAMES, ...MODE_NAMES, ...LIST_KEYS, "hooks"];
const KNOWN_NAMES = new Set([...TRIGGER_NAMES, "name", "description", "match"]);
const SPELLINGS = [
  ..."globs paths applyTo fileMatchPattern fileContains alwaysApply trigger inclusion hooks".split(" "),
  ...LIST_KEYS,
];
const FOREIGN_CONDITIONS = ["regex", "files", "filepatterns", "patterns", "include", "appliesto"];

/** @type {Record<string, string>} */
const SYSTEMS = { linux: "linux", darwin: "darwin", win32: "win32", macos: "darwin", windows: "win32" };

/**
 * @param {string} text with `\n` line ends
 * @param {string} fileName
 * @param {boolean} inOwnDirectory
 * @returns {Meaning}
 * @throws {import("./rule-error.js").RuleError}
 */
export function parseRule(text, fileName, inOwnDirectory) {
  const { fields, body } = splitFrontMatter(text, KNOWN_NAMES);
  const stem = fileName.replace(/(?:\.instructions)?\.mdc?$/i, "");
  /** @type {Meaning} */
  const rule = {
    name: stem,
    stem,
    description: "",
    body,
    conditions: [],
    needsAll: false,
    isOffered: false,
    hooks: [],
  };
  /** @type {FileCondition} */
  const files = { key: "files", globs: [], contains: [] };
  /** @type {Record<string, string[]>} */
  const globsByName = {};

  for (const field of fields) {
    const { name } = field;
    if (name === "name") rule.name = oneLine(asText(field)) || stem;
    else if (name === "description") rule.description = oneLine(asText(field));
    else if (name === "match") rule.needsAll = asChoice(field, ["any", "all"], asText(field) || "any") === "all";
    else if (name === "hooks") rule.hooks = rule.hooks.concat(readHooks(field));
    else if (name === "filecontains") files.contains = files.contains.concat(readLiterals(field));
    else if (GLOB_NAMES.includes(name)) {
      globsByName[name] = readGlobs(field);
      files.globs = files.globs.concat(globsByName[name]);
    } else addListCondition(rule.conditions, field);
  }

  const mode = modeOf(fields, {
    fileName,
    inOwnDirectory,
    hasDescription: rule.description !== "",
    hasOwnTrigger: rule.conditions.length + rule.hooks.length + files.contains.length > 0,
    globsUnder: (name) => (name ? (globsByName[name] ?? []) : files.globs),
  });
  if (mode !== "files") files.globs = [];
  if (files.globs.length + files.contains.length > 0) rule.conditions.unshift(files);
  if (mode && mode !== "files") rule.conditions.unshift({ key: mode === "always" ? "always" : "named" });
  if (rule.conditions.length + rule.hooks.length === 0) {
    for (const field of fields) rejectLostCondition(field);
    rule.conditions.push({ key: "always" });
  }
  rule.isOffered = mode === "on-demand";
  return rule;
}

/**
 * @param {Condition[]} conditions
 * @param {Field} field
 * @returns {void}
 */
function addListCondition(conditions, field) {
  const key = LIST_KEYS.find((key) => key === field.name);
  if (!key) return;
  let values = asList(field, { splitsAtCommas: true }).filter((value) => value.trim());
  if (values.length === 0) return;
  if (key === "ci") values = [String(asBoolean(field))];
  if (key === "os") values = values.map((value) => SYSTEMS[asChoice(field, Object.keys(SYSTEMS), value)]);
  if (key === "project") values = values.map((value) => asChoice(field, PROJECT_KINDS, value));
  if (key === "command") values = values.map((value) => value.replace(/^\/?/, "/"));
  if (key === "branch") checkGlobs(field, values);
  conditions.push({ key, values });
}

/**
 * @param {Field} field
 * @returns {string[]}
 */
function readGlobs(field) {
  const globs = splitGlobs(asList(field, { splitsAtCommas: true }));
  checkGlobs(field, globs);
  return globs;
}

/**
 * @param {Field} field
 * @param {string[]} globs
 * @returns {void}
 */
function checkGlobs(field, globs) {
  try {
    expandGlobs(globs);
  } catch (error) {
    throw unreadable(field, messageOf(error), "correct or simplify the patterns");
  }
}

/**
 * @param {Field} field
 * @returns {string[]}
 */
function readLiterals(field) {
  const literals = asList(field, { splitsAtCommas: false });
  if (literals.length === 0) throw unreadable(field, "is empty", "add the text to look for, in quotes if it has a `#`");
  return literals;
}

/**
 * A rule about to become always-on may hold a condition that was misspelt or misplaced.
 * @param {Field} field
 * @returns {void}
 */
function rejectLostCondition(field) {
  if (!KNOWN_NAMES.has(field.name) && asText(field)) {
    const meant = field.name.length > 3 && field.name !== "mode" && closest(field.name, SPELLINGS, 1);
    if (meant) throw unreadable(field, `is not a condition; did you mean \`${meant}\`?`, `rename it to \`${meant}\``);
    if (FOREIGN_CONDITIONS.includes(field.name)) {
      throw unreadable(
        field,
        "is not a supported condition",
        "use `globs` or `fileContains`, or add `alwaysApply: true`",
      );
    }
  }
  if (/^[|>"']/.test(field.inline)) return;
  for (const [index, line] of field.rest.entries()) {
    const key = line.match(/^[\s-]*(\w+) *[:=*]/)?.[1];
    if (key && [...FILE_NAMES, ...MODE_NAMES].includes(nameOf(key))) {
      const misplaced = { ...field, key, line: field.line + 1 + index };
      throw unreadable(misplaced, `is part of \`${field.key}\``, `write \`${key}: value\` on its own line, unindented`);
    }
  }
}

/**
 * @param {string} text
 * @returns {string}
 */
function oneLine(text) {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}
