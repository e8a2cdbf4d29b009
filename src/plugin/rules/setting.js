// Gathers the agent, model, tools and branch of a request.
import { currentVcs } from "../support/host.js";

/** @import { Request } from "../delivery/source.js" */
/** @import { Host } from "../support/host.js" */
/** @import { Setting } from "./conditions.js" */
/** @import { Rule } from "./entry.js" */

/** @type {Map<string, string>} rules written for OpenCode V1 use the old ids */
const RENAMED_TOOLS = new Map([
  ["bash", "shell"],
  ["task", "subagent"],
  ["apply_patch", "patch"],
]);

/**
 * @param {string} written
 * @param {string} id
 * @returns {boolean}
 */
export function namesTool(written, id) {
  if (written === id || RENAMED_TOOLS.get(written) === id) return true;
  return written.startsWith("mcp_") && simplify(id).startsWith(`${simplify(written.slice("mcp_".length))}_`);
}

/**
 * @param {string} name
 * @returns {string}
 */
function simplify(name) {
  return name.replace(/\W/g, "_");
}

/**
 * OpenCode is asked only for what some rule needs.
 * @param {Host} host
 * @param {Request} request
 * @param {Rule[]} rules
 * @returns {Promise<Setting>}
 */
export async function settingOf(host, { agent, model, tools }, rules) {
  /** @type {(key: string) => boolean} */
  const isNeeded = (key) => rules.some(({ conditions }) => conditions.some((condition) => condition.key === key));
  const ids = [...tools];
  // Code Mode tools, MCP ones among them, are reached through `execute` and are not in the request.
  if (isNeeded("tools") && tools.includes("execute")) {
    for (const { id, options } of await host.tool.list()) if (options?.codemode !== false) ids.push(id);
  }
  return {
    agent,
    models: model ? [model.id, `${model.providerID}/${model.id}`] : [],
    branch: isNeeded("branch") ? (await currentVcs(host).catch(() => undefined))?.branch.current : undefined,
    hasTool: (written) => ids.some((id) => namesTool(written, id)),
  };
}
