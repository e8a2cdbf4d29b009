// Reads the fields that hold conditions.
import { messageOf } from "../../support/problems.js";
import { PROJECT_KINDS } from "../match/environment.js";
import { expandGlobs, splitGlobs } from "../match/glob-list.js";
import { RuleError } from "./rule-error.js";
import { asBoolean, asChoice, asList, unreadable } from "./values.js";

/** @import { Field } from "./fields.js" */

/** @typedef {"keywords" | "command" | "project" | "os" | "ci" | "tools" | "model" | "agent" | "branch"} ListKey */
/** @typedef {{key: "files", globs: string[], contains: string[]}} FileCondition */
/** @typedef {{key: "always"} | {key: "named"} | FileCondition | {key: ListKey, values: string[]}} Condition */

/**
 * @typedef {object} ConditionFields
 * @property {FileCondition} files
 * @property {Record<string, string[]>} globsByName
 * @property {{key: ListKey, values: string[]}[]} lists
 * @property {RuleError} [error] why the reading stopped at a field
 */

/** @type {ListKey[]} */
export const LIST_KEYS = ["keywords", "command", "project", "os", "ci", "tools", "model", "agent", "branch"];
const GLOB_NAMES = ["globs", "glob", "paths", "applyto", "filematchpattern"];
export const FILE_NAMES = [...GLOB_NAMES, "filecontains"];

/** @type {Record<string, string>} */
const SYSTEMS = { linux: "linux", darwin: "darwin", win32: "win32", macos: "darwin", windows: "win32" };

/**
 * A key that is repeated adds to its list.
 * @param {Field[]} fields
 * @returns {ConditionFields}
 */
export function readConditions(fields) {
  /** @type {ConditionFields} */
  const found = { files: { key: "files", globs: [], contains: [] }, globsByName: {}, lists: [] };
  const { files, globsByName, lists } = found;
  for (const field of fields) {
    try {
      if (field.name === "filecontains") files.contains.push(...readLiterals(field));
      else if (GLOB_NAMES.includes(field.name)) {
        globsByName[field.name] = splitGlobs(asList(field, { splitsAtCommas: true }));
        if (globsByName[field.name].length > 0)
          files.globs = checked(field, files.globs.concat(globsByName[field.name]));
      } else addToLists(lists, field);
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      return { ...found, error };
    }
  }
  return found;
}

/**
 * @param {ConditionFields["lists"]} lists
 * @param {Field} field
 * @returns {void}
 */
function addToLists(lists, field) {
  const key = LIST_KEYS.find((key) => key === field.name);
  if (!key) return;
  let values = asList(field, { splitsAtCommas: true }).filter((value) => value.trim());
  if (values.length === 0) return;
  if (key === "ci") values = [String(asBoolean(field))];
  if (key === "os") values = values.map((value) => SYSTEMS[asChoice(field, Object.keys(SYSTEMS), value)]);
  if (key === "project") values = values.map((value) => asChoice(field, PROJECT_KINDS, value));
  if (key === "command") values = values.map((value) => value.replace(/^\/?/, "/"));
  const list = lists.find((list) => list.key === key);
  if (list) values = list.values.concat(values);
  if (key === "branch") checked(field, values);
  if (list) list.values = values;
  else lists.push({ key, values });
}

/**
 * @param {Field} field
 * @param {string[]} globs
 * @returns {string[]} the same, if they are well formed and within the limits
 */
function checked(field, globs) {
  try {
    expandGlobs(globs);
    return globs;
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
