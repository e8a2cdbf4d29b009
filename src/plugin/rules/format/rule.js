// Turns the text of a rule file into what it means.
import { FILE_NAMES, LIST_KEYS, readConditions } from "./condition-fields.js";
import { MODE_NAMES, modeOf } from "./dialects.js";
import { splitFrontMatter } from "./front-matter.js";
import { readHooks } from "./hooks.js";
import { rejectLostCondition } from "./lost-conditions.js";
import { asChoice, asText } from "./values.js";

/** @import { Condition } from "./condition-fields.js" */
/** @import { Field } from "./fields.js" */
/** @import { Hook } from "./hooks.js" */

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

const KNOWN_NAMES = new Set([...FILE_NAMES, ...MODE_NAMES, ...LIST_KEYS, "hooks", "name", "description", "match"]);

/**
 * @param {string} text with `\n` line ends
 * @param {string} fileName
 * @param {boolean} inOwnDirectory
 * @returns {Meaning}
 * @throws {import("./rule-error.js").RuleError}
 */
export function parseRule(text, fileName, inOwnDirectory) {
  const { blocks, body } = splitFrontMatter(text, KNOWN_NAMES);
  const stem = fileName.replace(/(?:\.instructions)?\.mdc?$/i, "");
  // A later block counts only if those above it say nothing about when the rule applies.
  let fields = blocks[0] ?? [];
  let triggers = readTriggers(fields, fileName, inOwnDirectory);
  for (let next = 1; next < blocks.length && isSilent(triggers); next++) {
    fields = fields.concat(blocks[next]);
    triggers = readTriggers(fields, fileName, inOwnDirectory);
  }
  if (isSilent(triggers)) {
    for (const field of fields) rejectLostCondition(field, KNOWN_NAMES);
    triggers.conditions.push({ key: "always" });
  }
  const { description, conditions, needsAll, isOffered, hooks } = triggers;
  return { name: textOf(fields, "name") || stem, stem, description, body, conditions, needsAll, isOffered, hooks };
}

/**
 * @param {Field[]} fields
 * @param {string} fileName
 * @param {boolean} inOwnDirectory
 * @returns {Omit<Meaning, "name" | "stem" | "body">}
 */
function readTriggers(fields, fileName, inOwnDirectory) {
  const description = textOf(fields, "description");
  const match = fields.findLast(({ name }) => name === "match");
  const needsAll = match !== undefined && asChoice(match, ["any", "all"], asText(match) || "any") === "all";
  const hooks = readHooks(fields.filter(({ name }) => name === "hooks"));
  const { files, globsByName, lists, error } = readConditions(fields);
  // A condition that cannot be read does no harm where `alwaysApply` overrules it.
  if (error && (needsAll || textOf(fields, "alwaysapply").toLowerCase() !== "true")) throw error;

  const mode = modeOf(fields, {
    fileName,
    inOwnDirectory,
    hasDescription: description !== "",
    hasOwnTrigger: lists.length + hooks.length + files.contains.length > 0,
    globsUnder: (name) => (name ? (globsByName[name] ?? []) : files.globs),
  });
  // In Kiro's manual files, `keywords` are tags for people.
  const hasTags = mode === "named" && fields.some(({ name }) => name === "inclusion");
  /** @type {Condition[]} */
  const conditions = hasTags ? lists.filter(({ key }) => key !== "keywords") : lists;
  if (mode !== "files") files.globs = [];
  if (files.globs.length + files.contains.length > 0) conditions.unshift(files);
  if (mode && mode !== "files") conditions.unshift({ key: mode === "always" ? "always" : "named" });
  return { description, conditions, needsAll, isOffered: mode === "on-demand", hooks };
}

/**
 * @param {Pick<Meaning, "conditions" | "hooks">} triggers
 * @returns {boolean}
 */
function isSilent({ conditions, hooks }) {
  return conditions.length + hooks.length === 0;
}

/**
 * @param {Field[]} fields
 * @param {string} name
 * @returns {string} on one line
 */
function textOf(fields, name) {
  const field = fields.findLast((field) => field.name === name);
  return field
    ? asText(field)
        .replace(/\s{2,}|[^\S ]/g, " ")
        .trim()
    : "";
}
