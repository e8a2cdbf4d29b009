// Decides what the agent may do, by OpenCode's own permissions.
import { relative } from "node:path";
import { slashed, within } from "../project/paths.js";

/** @import { Host, Project } from "../types.js" */
/** @typedef {{action: string, resource: string, effect: string}} Permission */
/** @typedef {{sessionID?: string, agent?: string}} Actor */

export class Permissions {
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * Gives the test for a file that the plugin is about to read for the agent, behind a link or an import.
   * @type {(actor: Actor, project: Project) => Promise<(path: string) => boolean>}
   */
  async readCheckFor(actor, project) {
    const permissions = await this.#permissionsOf(actor);
    return (path) => canRead(permissions, path, project);
  }

  /**
   * Gives the test for a tool that is denied altogether, by the name of its permission.
   * @type {(actor: Actor) => Promise<(action: string) => boolean>}
   */
  async toolCheckFor(actor) {
    const permissions = await this.#permissionsOf(actor);
    return (action) => {
      const last = permissions.findLast((permission) => matchesWildcard(permission.action, action));
      return !(last?.resource === "*" && last.effect === "deny");
    };
  }

  /**
   * The agent's, then the session's. If they cannot be had, there are none, and so nothing is allowed.
   * @type {(actor: Actor) => Promise<Permission[]>}
   */
  async #permissionsOf({ sessionID, agent }) {
    try {
      const { data } = await this.#host.agent.get({ agentID: agent ?? (await this.#host.agent.list()).data[0].id });
      const session = sessionID ? await this.#host.session.get({ sessionID }) : undefined;
      return [...data.permissions, ...(session?.permissions ?? [])];
    } catch {
      return [];
    }
  }
}

/**
 * The one gate for files behind links and imports. It decides as OpenCode's `read` would, and `ask` counts as no.
 * @type {(permissions: Permission[], path: string, project: Project) => boolean}
 */
function canRead(permissions, path, { repositoryRoot, directory }) {
  const spelled = slashed(within(repositoryRoot, path) === undefined ? path : relative(directory, path));
  const last = permissions.findLast(
    ({ action, resource }) => matchesWildcard(action, "read") && matchesWildcard(resource, spelled),
  );
  return last?.effect === "allow";
}

/**
 * In a permission, `*` matches slashes too.
 * @type {(pattern: string, text: string) => boolean}
 */
function matchesWildcard(pattern, text) {
  if (pattern === "*") return true;
  const escaped = pattern.replaceAll("\\", "/").replace(/[.+^${}()|[\]]/g, "\\$&");
  return new RegExp(`^${escaped.replaceAll("?", ".").replaceAll("*", ".*")}$`, "s").test(text);
}
