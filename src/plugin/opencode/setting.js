// Asks OpenCode about the agent, model, tools, branch and permissions of a request, as far as the rules need it.
import { relative } from "node:path";
import { slashed, within } from "../project/paths.js";
import { currentVcs } from "./host.js";

/** @import { Tool } from "../rules/hook.js" */
/** @import { Host, Project, Setting, State } from "../types.js" */
/** @typedef {{action: string, resource: string, effect: string}} Permission */

/**
 * An imagined session has none of these.
 * @typedef {{sessionID?: string, agent?: string, model?: {id: string, providerID: string}, tools?: string[]}} Asker
 */

export class Settings {
  #host;
  /** @type {ReturnType<Host["model"]["list"]> | undefined} slow to list, and seldom changed */
  #models;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @type {() => void} */
  forgetModels() {
    this.#models = undefined;
  }

  /** @type {(asker: Asker, state: State, project: Project) => Promise<Omit<Setting, "supplied" | "shows">>} */
  async of(asker, state, project) {
    const { agent, model, tools = [] } = asker;
    const { volatile } = project.catalog;
    /** @type {(key: string) => boolean} */
    const isAsked = (key) => volatile.some(({ conditions }) => conditions.some((condition) => condition.key === key));
    const isGated =
      [...state.applied.values()].some(({ text }) => text.gates.length > 0) ||
      volatile.some((rule) => rule.text.gates.length + project.importsOf(rule).texts.length > 0);
    const permissions = isGated || isAsked("tools") ? await this.permissionsOf(asker) : [];
    return {
      agent,
      models: model ? [model.id, `${model.providerID}/${model.id}`] : [],
      branch: isAsked("branch") ? (await currentVcs(this.#host).catch(() => undefined))?.branch.current : undefined,
      tools: isAsked("tools") ? await this.#available(tools, permissions) : [],
      window: model && state.applied.size + volatile.length > 0 ? await this.#windowOf(model) : undefined,
      mayRead: (path) => mayRead(permissions, path, project),
    };
  }

  /**
   * The agent's, then the session's. If they cannot be had, there are none, and so nothing is allowed.
   * @type {(asker: Asker) => Promise<Permission[]>}
   */
  async permissionsOf({ sessionID, agent }) {
    try {
      const { data } = await this.#host.agent.get({ agentID: agent ?? (await this.#host.agent.list()).data[0].id });
      const session = sessionID ? await this.#host.session.get({ sessionID }) : undefined;
      return [...data.permissions, ...(session?.permissions ?? [])];
    } catch {
      return [];
    }
  }

  /** @type {() => Promise<(Tool & {action: string, isDirect: boolean})[]>} */
  async tools() {
    const tools = (await this.#host.tool.list()).map(({ id, options }) => ({
      id,
      server: options?.namespace,
      action: options?.permission ?? id,
      isDirect: options?.codemode === false,
    }));
    return [...tools, { id: "execute", action: "execute", isDirect: true }];
  }

  /**
   * Code Mode tools, MCP ones among them, are reached through `execute`. The request does not list them.
   * @type {(listed: string[], permissions: Permission[]) => Promise<Tool[]>}
   */
  async #available(listed, permissions) {
    /** @type {(action: string) => boolean} */
    const isDenied = (action) => {
      const last = permissions.findLast((permission) => matchesWildcard(permission.action, action));
      return last?.resource === "*" && last.effect === "deny";
    };
    const known = await this.tools().catch(() => []);
    const indirect = known.filter(
      ({ isDirect, action }) => listed.includes("execute") && !isDirect && !isDenied(action),
    );
    return [...listed.map((id) => known.find((tool) => tool.id === id) ?? { id }), ...indirect];
  }

  /** @type {(model: {id: string, providerID: string}) => Promise<number | undefined>} */
  async #windowOf({ id, providerID }) {
    try {
      this.#models ??= this.#host.model.list();
      const { data } = await this.#models;
      return data.find((model) => model.id === id && model.providerID === providerID)?.limit.context || undefined;
    } catch {
      this.forgetModels();
    }
  }
}

/**
 * The one gate for files behind links and imports. It decides as OpenCode's `read` would, and `ask` counts as no.
 * @type {(permissions: Permission[], path: string, project: Project) => boolean}
 */
export function mayRead(permissions, path, { top, directory }) {
  const spelled = slashed(within(top, path) === undefined ? path : relative(directory, path));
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
