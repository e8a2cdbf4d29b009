// Decides whether a rule's conditions hold, and says why.
import { matchesBranch } from "./match/glob.js";

/** @import { Condition } from "./format/condition-fields.js" */
/** @import { Rule } from "./entry.js" */
/** @import { Prompt } from "./match/prompt.js" */

/**
 * What can change from one request to the next.
 * @typedef {{agent?: string, models: string[], branch?: string, hasTool: (id: string) => boolean}} Setting
 */

/**
 * @typedef {object} Facts
 * @property {Map<Rule, string>} matchedFiles the file that met each rule's file condition
 * @property {Prompt | undefined} prompt
 * @property {() => string[]} projectKinds
 * @property {boolean} isCI
 * @property {Setting | undefined} setting
 */

const VOLATILE_KEYS = new Set(["tools", "model", "agent", "branch"]);

/**
 * @param {Condition} condition
 * @returns {boolean} whether a rule that matches through it applies only while it holds
 */
export function isVolatile({ key }) {
  return VOLATILE_KEYS.has(key);
}

/**
 * @param {Rule} rule
 * @param {Condition[]} conditions those of the rule's to go by
 * @param {Facts} facts
 * @returns {string | undefined} why they hold, if they do
 */
export function whyMatched(rule, conditions, facts) {
  const reasons = [];
  for (const condition of conditions) {
    const reason = check(condition, rule, facts);
    if (reason) reasons.push(reason);
    else if (rule.needsAll) return undefined;
  }
  return reasons.join("; ") || undefined;
}

/**
 * @param {Rule} rule
 * @param {Facts} facts
 * @returns {string}
 */
export function whyNotMatched(rule, facts) {
  const unmet = rule.conditions.filter((condition) => !check(condition, rule, facts));
  if (unmet.length > 0) return `not met: ${unmet.map((condition) => describe(condition, rule)).join("; ")}`;
  return rule.conditions.length > 0 ? "waits for the next request" : "no hook has fired";
}

/**
 * @param {Condition} condition
 * @param {Rule} rule
 * @param {Facts} facts
 * @returns {string | undefined}
 */
function check(condition, rule, { matchedFiles, prompt, projectKinds, isCI, setting }) {
  if (condition.key === "always") return "always applies";
  if (condition.key === "files") return matchedFiles.has(rule) ? `${matchedFiles.get(rule)} was touched` : undefined;
  if (condition.key === "named") {
    return prompt?.mentions(rule.name) || prompt?.mentions(rule.stem) ? "the prompt names it" : undefined;
  }

  /** @type {(holds: (value: string) => unknown, phrase: string) => string | undefined} */
  const find = (holds, phrase) => {
    const value = condition.values.find(holds);
    return value === undefined ? undefined : `${phrase} ${value}`;
  };
  switch (condition.key) {
    case "keywords":
      return find((keyword) => prompt?.hasKeyword(keyword), "the prompt has the keyword");
    case "command":
      return find((command) => prompt?.startsWithCommand(command), "the prompt starts with");
    case "project":
      return find((kind) => projectKinds().includes(kind), "the project is");
    case "os":
      return find((system) => system === process.platform, "the system is");
    case "ci":
      return find((wanted) => wanted === String(isCI), "running in CI is");
    case "tools":
      return find((id) => setting?.hasTool(id), "the model has the tool");
    case "model":
      return find((id) => setting?.models.includes(id), "the model is");
    case "agent":
      return find((id) => id === setting?.agent, "the agent is");
    case "branch":
      return find((pattern) => setting?.branch && matchesBranch(pattern, setting.branch), "the branch matches");
  }
}

/**
 * @param {Condition} condition
 * @param {Rule} rule
 * @returns {string}
 */
export function describe(condition, rule) {
  if (condition.key === "always") return "always";
  if (condition.key === "named") return rule.isOffered ? "on demand" : `when named: @${rule.name}`;
  if (condition.key !== "files") return `${condition.key}: ${condition.values.join(", ")}`;
  const globs = condition.globs.length > 0 && `globs: ${condition.globs.join(", ")}`;
  const contains = condition.contains.length > 0 && `fileContains: ${condition.contains.join(", ")}`;
  return [globs, contains].filter(Boolean).join(" with ");
}
