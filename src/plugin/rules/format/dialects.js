// Works out what other editors' keys say about when a rule applies.
import { asBoolean, asChoice, asText, unreadable } from "./values.js";

/** @import { Field } from "./fields.js" */

/**
 * From the widest to the narrowest.
 * @typedef {"always" | "files" | "on-demand" | "named"} Mode
 */

/** @type {Mode[]} */
const MODES = ["always", "files", "on-demand", "named"];

/** @type {Record<string, Record<string, Mode>>} */
const MODE_KEYS = {
  trigger: { always_on: "always", always: "always", glob: "files", model_decision: "on-demand", manual: "named" },
  inclusion: { always: "always", fileMatch: "files", conditional: "files", auto: "on-demand", manual: "named" },
};

// Augment's key has other uses, so only these values of it count.
/** @type {Map<string, Mode>} */
const AUGMENT_TYPES = new Map([
  ["always_apply", "always"],
  ["agent_requested", "on-demand"],
  ["manual", "named"],
]);

export const MODE_NAMES = ["alwaysapply", ...Object.keys(MODE_KEYS)];

/**
 * @typedef {object} Clues
 * @property {string} fileName
 * @property {boolean} inOwnDirectory in one of OpenCode's two rule directories
 * @property {boolean} hasDescription
 * @property {boolean} hasOwnTrigger a condition or a hook of our own format, other than globs
 * @property {(name?: string) => string[]} globsUnder those of one key, or of all
 */

/**
 * Each dialect in the file gives a verdict, and the widest holds.
 * @param {Field[]} fields
 * @param {Clues} clues
 * @returns {Mode | undefined} undefined if no dialect says anything
 */
export function modeOf(fields, clues) {
  const { globsUnder } = clues;
  const hasGlobs = globsUnder().length > 0;
  /** @type {Mode[]} */
  const stated = [];
  /** @type {boolean | undefined} */
  let alwaysApply;
  for (const field of fields) {
    if (field.name === "alwaysapply") alwaysApply = asBoolean(field);
    const type = field.name === "type" && AUGMENT_TYPES.get(asText(field));
    if (type) stated.push(type);
    if (!Object.hasOwn(MODE_KEYS, field.name) || !asText(field)) continue;
    const modes = MODE_KEYS[field.name];
    const mode = modes[asChoice(field, Object.keys(modes))];
    if (mode === "files" && !hasGlobs) throw unreadable(field, "calls for globs, and there are none", "add the globs");
    stated.push(mode);
  }

  const applyTo = globsUnder("applyto");
  const appliesToAll =
    applyTo.some((glob) => glob === "**" || glob === "**/*") && !applyTo.some((glob) => glob[0] === "!");
  if (alwaysApply || appliesToAll) return "always";
  // `trigger` and `inclusion` overrule the globs of their own dialects, which editors leave behind.
  const hasOtherGlobs = applyTo.length > 0 || globsUnder("paths").length > 0;
  if (hasGlobs && (stated.length === 0 || hasOtherGlobs || alwaysApply === false)) stated.push("files");
  if (stated.length > 0) return MODES.find((mode) => stated.includes(mode));
  return clues.hasOwnTrigger ? undefined : impliedMode(fields, alwaysApply, clues);
}

/**
 * @param {Field[]} fields
 * @param {boolean | undefined} alwaysApply
 * @param {Clues} clues
 * @returns {Mode | undefined} for a rule with nothing to match
 */
function impliedMode(fields, alwaysApply, { fileName, inOwnDirectory, hasDescription }) {
  if (alwaysApply === false) return hasDescription ? "on-demand" : "named";
  if (fields.some(({ name, inline }) => name === "paths" && inline.startsWith("["))) return "named";
  if (inOwnDirectory) return undefined;
  const isCursors = hasDescription && /\.mdc$/i.test(fileName);
  return isCursors || /\.instructions\.md$/i.test(fileName) ? "on-demand" : undefined;
}
