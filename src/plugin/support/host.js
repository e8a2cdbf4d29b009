// The parts of OpenCode's plugin API that the features share.
import { realPath } from "./paths.js";

/** @typedef {import("@opencode/plugin").Plugin.Context} Host */
/** @typedef {import("@opencode/plugin/promise/tool").Info<any, any>} Tool */

export const PLUGIN_ID = "opencode-toolkit";
export const NAMESPACE = "toolkit";

/**
 * Offers tools to the model in our Code Mode namespace.
 * @param {Host} host
 * @param {Tool[]} tools
 * @returns {Promise<void>}
 */
export async function addTools(host, tools) {
  await host.tool.transform((editor) => {
    editor.namespace({ name: NAMESPACE, description: "Tools for this project" });
    for (const tool of tools) editor.add({ ...tool, options: { namespace: NAMESPACE, codemode: true } });
  });
}

/**
 * OpenCode's own record of the branch lags behind a checkout until its file watcher notices.
 * @param {Host} host
 * @returns {Promise<{provider?: string, branch: {current?: string}}>}
 */
export async function currentVcs(host) {
  await host.vcs.reload();
  return (await host.vcs.get()).data;
}

/**
 * OpenCode starts the plugin once for each directory. Project ids prove nothing: clones share them.
 * @param {Host} host
 * @param {string} sessionID
 * @returns {Promise<Awaited<ReturnType<Host["session"]["get"]>> | undefined>} if it is known to run here
 */
export async function ownSession(host, sessionID) {
  try {
    const session = await host.session.get({ sessionID });
    return realPath(session.location.directory) === realPath(host.location.directory) ? session : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The JSON Schema of an object.
 * @param {Record<string, object>} required
 * @param {Record<string, object>} [optional]
 * @returns {{type: "object", properties: Record<string, object>, required: string[]}}
 */
export function objectSchema(required, optional = {}) {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}

export const STRING = { type: "string" };
export const INTEGER = { type: "integer" };
export const BOOLEAN = { type: "boolean" };
export const NULLABLE_STRING = { anyOf: [STRING, { type: "null" }] };
