// Works out from a rule's keys, in any editor's dialect or in ours, when it applies.
import { RuleError } from "./front-matter.js";
import { expandGlobs, splitGlobs } from "./glob-list.js";
import { compileRegex } from "./regex.js";
import { asBoolean, asChoice, asList, asText, textOf, tried, unreadable } from "./values.js";

/** @import { Field } from "./front-matter.js" */

/** @typedef {"keywords" | "command" | "project" | "os" | "ci" | "tools" | "model" | "agent" | "branch"} ListKey */
/** @typedef {{key: ListKey, values: string[]}} ListCondition */
/** @typedef {{key: "files", globs: string[], contains: string[], regexes: string[], ignoresCase: boolean}} FileCondition */
/** @typedef {{key: "always"} | {key: "named"} | FileCondition | ListCondition} Condition */
/** @typedef {"always" | "files" | "on-demand" | "named"} Mode */

/**
 * What the fields say, before the dialects are weighed against each other.
 * @typedef {object} Stated
 * @property {FileCondition} files
 * @property {ListCondition[]} lists
 * @property {Record<string, string[]>} globsByName
 * @property {RuleError} [error] why the reading stopped at a field
 */

/**
 * What bears on a rule's meaning beside its conditions.
 * @typedef {object} Clues
 * @property {string} path
 * @property {boolean} isOwn in one of OpenCode's two folders
 * @property {boolean} isNoRule by its place, such as a workflow's
 * @property {boolean} hasDescription
 * @property {boolean} hasHooks
 */

export const PROJECT_KINDS = ["node", "python", "go", "rust", "monorepo", "browser-extension"];
/** @type {ListKey[]} */
export const LIST_KEYS = ["keywords", "command", "project", "os", "ci", "tools", "model", "agent", "branch"];
/** @type {Set<string>} */
const LIST_NAMES = new Set(LIST_KEYS);
const GLOB_NAMES = new Set(["globs", "glob", "paths", "applyto", "filematchpattern"]);
const EVERY_FILE = new Set(["*", "**", "**/*"]);

/** @type {Record<string, string>} */
const SYSTEMS = { linux: "linux", darwin: "darwin", win32: "win32", macos: "darwin", windows: "win32" };

/** @type {Mode[]} from the widest to the narrowest */
const MODES = ["always", "files", "on-demand", "named"];

/** @type {Record<string, Record<string, Mode>>} */
const MODE_KEYS = {
  trigger: { always_on: "always", always: "always", glob: "files", model_decision: "on-demand", manual: "named" },
  inclusion: { always: "always", fileMatch: "files", conditional: "files", auto: "on-demand", manual: "named" },
};

/** @type {Map<string, Mode>} Augment's key has other uses, so only these values of it count */
const AUGMENT_TYPES = new Map([
  ["always_apply", "always"],
  ["agent_requested", "on-demand"],
  ["manual", "named"],
]);

/**
 * There are no conditions if the fields say nothing about when the rule applies.
 * @type {(fields: Field[], clues: Clues) => {conditions: Condition[], needsAll: boolean, isOffered: boolean}}
 */
export function readConditions(fields, clues) {
  if (clues.isNoRule || fields.some(saysNoRule)) {
    return { conditions: [{ key: "named" }], needsAll: false, isOffered: false };
  }
  const match = fields.findLast(({ name }) => name === "match");
  const needsAll = match !== undefined && asChoice(match, ["any", "all"], asText(match) || "any") === "all";
  const stated = readStated(fields);
  // A condition that cannot be read does no harm where `alwaysApply` overrules it.
  if (stated.error && (needsAll || textOf(fields, "alwaysapply").toLowerCase() !== "true")) throw stated.error;

  const { files, lists } = stated;
  const mode = modeOf(fields, stated, clues);
  // In Kiro's manual files, `keywords` are tags for people.
  const hasTags = mode === "named" && fields.some(({ name }) => name === "inclusion");
  /** @type {Condition[]} */
  const conditions = hasTags ? lists.filter(({ key }) => key !== "keywords") : lists;
  if (mode !== "files") files.globs = [];
  if (mode === "always") files.regexes = [];
  if (files.globs.length + files.contains.length + files.regexes.length > 0) conditions.unshift(files);
  if (mode && mode !== "files") conditions.unshift({ key: mode === "always" ? "always" : "named" });
  return { conditions, needsAll, isOffered: mode === "on-demand" };
}

/**
 * Continue keeps prompts among its rules, and Copilot keeps instructions that are only for its reviews.
 * @type {(field: Field) => boolean}
 */
function saysNoRule(field) {
  if (field.name === "invokable") return asBoolean(field) === true;
  return field.name === "excludeagent" && /\b(?:coding|cloud)-agent\b/i.test(asText(field));
}

/**
 * A key that is repeated adds to its list.
 * @type {(fields: Field[]) => Stated}
 */
function readStated(fields) {
  /** @type {FileCondition} */
  const files = { key: "files", globs: [], contains: [], regexes: [], ignoresCase: false };
  /** @type {Stated} */
  const stated = { files, lists: [], globsByName: {} };
  try {
    for (const field of fields) {
      if (GLOB_NAMES.has(field.name)) addGlobs(stated, field);
      else if (field.name === "filecontains") files.contains.push(...readLiterals(field));
      else if (field.name === "regex") files.regexes.push(...readRegexes(field));
      else if (LIST_NAMES.has(field.name)) addToLists(stated.lists, field);
    }
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    stated.error = error;
  }
  return stated;
}

/** @type {(stated: Stated, field: Field) => void} */
function addGlobs({ files, globsByName }, field) {
  const globs = splitGlobs(asList(field, { splitsAtCommas: true }));
  globsByName[field.name] = globs;
  files.globs = checked(field, [...new Set(files.globs.concat(globs))]);
  files.ignoresCase ||= field.name === "applyto" && globs.length > 0;
}

/** @type {(lists: ListCondition[], field: Field) => void} */
function addToLists(lists, field) {
  const key = /** @type {ListKey} */ (field.name);
  let values = asList(field, { splitsAtCommas: true }).flatMap((value) => value.trim() || []);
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

/** @type {(field: Field, globs: string[]) => string[]} */
function checked(field, globs) {
  tried(field, () => expandGlobs(globs), "correct or simplify the patterns");
  return globs;
}

/** @type {(field: Field) => string[]} */
function readLiterals(field) {
  const literals = asList(field, { splitsAtCommas: false });
  if (literals.length === 0) throw unreadable(field, "is empty", "add the text to look for, in quotes if it has a `#`");
  return literals;
}

/** @type {(field: Field) => string[]} */
function readRegexes(field) {
  const sources = asList(field, { splitsAtCommas: false });
  tried(field, () => sources.map(compileRegex), "correct or simplify the regular expression");
  return sources;
}

/**
 * Each dialect in the file gives a verdict, and the widest holds.
 * @type {(fields: Field[], stated: Stated, clues: Clues) => Mode | undefined}
 */
function modeOf(fields, { files, lists, globsByName }, clues) {
  const hasGlobs = files.globs.length > 0;
  /** @type {Mode[]} */
  const verdicts = [];
  /** @type {boolean | undefined} */
  let alwaysApply;
  for (const field of fields) {
    if (field.name === "alwaysapply") alwaysApply = asBoolean(field);
    const type = field.name === "type" && AUGMENT_TYPES.get(asText(field));
    if (type) verdicts.push(type);
    if (!Object.hasOwn(MODE_KEYS, field.name) || !asText(field)) continue;
    const modes = MODE_KEYS[field.name];
    const mode = modes[asChoice(field, Object.keys(modes))];
    if (mode === "files" && !hasGlobs) throw unreadable(field, "calls for globs, and there are none", "add the globs");
    verdicts.push(mode);
  }

  const { applyto: applyTo, paths } = globsByName;
  const appliesToAll = applyTo?.some((glob) => EVERY_FILE.has(glob)) && !applyTo.some((glob) => glob[0] === "!");
  if (alwaysApply || appliesToAll) return "always";
  // `trigger` and `inclusion` overrule the globs of their own dialects, which editors leave behind.
  if (hasGlobs && (verdicts.length === 0 || applyTo?.length || paths?.length || alwaysApply === false))
    verdicts.push("files");
  if (verdicts.length > 0) return MODES.find((mode) => verdicts.includes(mode));
  const hasOwnTrigger = clues.hasHooks || lists.length + files.contains.length + files.regexes.length > 0;
  return hasOwnTrigger ? undefined : impliedMode(fields, alwaysApply, clues);
}

/**
 * The mode of a rule with nothing to match.
 * @type {(fields: Field[], alwaysApply: boolean | undefined, clues: Clues) => Mode | undefined}
 */
function impliedMode(fields, alwaysApply, { path, isOwn, hasDescription }) {
  if (alwaysApply === false) return hasDescription ? "on-demand" : "named";
  if (fields.some(({ name, inline }) => name === "paths" && inline.startsWith("["))) return "named";
  if (isOwn) return undefined;
  return (hasDescription && /\.mdc$/i.test(path)) || /\.instructions\.md$/i.test(path) ? "on-demand" : undefined;
}
