// A rule as the sidebar and the `rules` command show it.
import { estimateTokens } from "../delivery/markup.js";
import { pathWithin } from "../support/paths.js";
import { describe } from "./conditions.js";

/** @import { RuleListing } from "../inspect/definition.js" */
/** @import { Rule } from "./entry.js" */

/**
 * @param {Rule} rule
 * @param {string | null} projectRoot
 * @param {{active: boolean, reason: string}} state
 * @returns {RuleListing}
 */
export function listRule(rule, projectRoot, { active, reason }) {
  const { path, displayPath, directory } = rule.file;
  const conditions = rule.conditions.map((condition) => describe(condition, rule));
  const hooks = rule.hooks.map(
    ({ type, tool, match, block }) => `hook: ${type} ${tool}${match && ` matching ${match}`}${block ? ", blocks" : ""}`,
  );
  const owner = projectRoot && rule.packageRoot && `in ${pathWithin(projectRoot, rule.packageRoot)}`;
  const joined = conditions.map((text) => text.replace(/^globs: /, "")).join(rule.needsAll ? " and " : " or ");
  const summary = [joined, hooks.length > 0 && "hook"].filter(Boolean).join(" or ");
  return {
    name: rule.name,
    path,
    directory: directory.path,
    displayPath,
    scope: projectRoot && pathWithin(projectRoot, path) ? "project" : "global",
    summary: owner ? `${summary} ${owner}` : summary,
    conditions: [...conditions, ...(rule.needsAll ? ["match: all"] : []), ...hooks, ...(owner ? [owner] : [])],
    tokens: estimateTokens(rule.body),
    active,
    reason,
    deliverable: directory.source !== "cli",
  };
}
