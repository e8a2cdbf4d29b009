// Reads the `hooks` of a rule.
import { messageOf } from "../../support/problems.js";
import { didYouMean } from "../../support/spelling.js";
import { compileRegex } from "../match/regex.js";
import { RuleError } from "./rule-error.js";
import { asBoolean, asChoice, asMaps, asText, unreadable } from "./values.js";

/** @import { Matcher } from "../match/regex.js" */
/** @import { Field } from "./fields.js" */

/**
 * @typedef {object} Hook
 * @property {number} line
 * @property {"PreToolUse" | "PostToolUse"} type
 * @property {string} tool
 * @property {string} match
 * @property {Matcher} matches
 * @property {boolean} block
 * @property {string} run
 */

const MAX_HOOKS = 50;
const TYPES = /** @type {const} */ (["PreToolUse", "PostToolUse"]);
const KEYS = ["type", "tool", "match", "block", "run"];
const NAMES = new Set(KEYS);

/**
 * @param {Field[]} hookFields
 * @returns {Hook[]}
 */
export function readHooks(hookFields) {
  const maps = hookFields.flatMap((field) => asMaps(field, NAMES));
  if (maps.length > MAX_HOOKS) throw unreadable(hookFields[0], `has more than ${MAX_HOOKS} hooks`, "split the rule");
  return maps.map(({ line, fields }) => {
    // A misspelt `match` would otherwise fire on every call.
    const unknown = fields.find(({ name }) => !NAMES.has(name) && name !== "name" && name !== "description");
    if (unknown)
      throw unreadable(unknown, `is not a key of a hook${didYouMean(unknown.key, KEYS)}`, `use ${KEYS.join(", ")}`);

    const [type, tool, match, block, run] = KEYS.map((key) => fields.findLast(({ name }) => name === key));
    if (!type) throw new RuleError(line, "a hook has no `type`", `add \`type: ${TYPES[0]}\` or \`type: ${TYPES[1]}\``);
    const hookType = asChoice(type, TYPES);
    return {
      line,
      type: hookType,
      tool: (tool && asText(tool)) || "*",
      match: match ? asText(match) : "",
      matches: match ? readRegex(match) : () => true,
      block: Boolean(block && asBoolean(block)) && hookType === "PreToolUse",
      run: run ? asText(run) : "",
    };
  });
}

/**
 * @param {Field} field
 * @returns {Matcher}
 */
function readRegex(field) {
  try {
    return compileRegex(asText(field));
  } catch (error) {
    throw unreadable(field, `cannot be used: ${messageOf(error)}`, "correct or simplify the regular expression");
  }
}
