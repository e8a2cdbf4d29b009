// Decides whose memory a call may reach.
import { ownSession } from "../support/host.js";
import { realPath } from "../support/paths.js";
import { scopePrefix } from "./records.js";

/** @import { Host } from "../support/host.js" */

/**
 * @param {Host} host
 * @param {boolean} allowsProjectScope
 * @param {string} sessionID the caller
 * @param {unknown} scope
 * @returns {Promise<string>} the storage prefix
 */
export async function openScope(host, allowsProjectScope, sessionID, scope = "session") {
  if (scope !== "session" && scope !== "project") throw new Error('scope must be "session" or "project"');
  if (scope === "project" && !allowsProjectScope) {
    throw new Error("project memory is off; set the plugin option `memory.project` to true to use it");
  }
  if (!(await ownSession(host, sessionID))) throw new Error("this session is not known to belong to this project");
  return scopePrefix(realPath(host.location.project.canonical), scope === "session" ? sessionID : undefined);
}
