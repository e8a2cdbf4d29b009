// The server plugin: wires the features together.
import { fileURLToPath, URL } from "node:url";
import { setUpInspection } from "./inspect/rpc.js";
import { setUpDefinitions } from "./opencode/definitions/index.js";
import { setUpGuards } from "./opencode/guards/hooks.js";
import { setUpDelivery } from "./opencode/hooks.js";
import { PLUGIN_ID } from "./opencode/host.js";
import { Permissions } from "./opencode/permissions.js";
import { RequestContexts } from "./opencode/request-context.js";
import { SessionCache } from "./opencode/session-cache.js";
import { openProject } from "./project/index.js";
import { findInstall } from "./project/install.js";
import { Failures } from "./project/problems.js";
import { setUpStatus } from "./tools/status.js";

/** @type {import("@opencode/plugin").Plugin.Plugin} */
export default {
  id: PLUGIN_ID,
  async setup(host) {
    const running = { package: fileURLToPath(new URL(".", import.meta.url)), options: host.options };
    const launch = { directory: host.location.directory, worktree: host.location.project.directory, running };
    /** @type {import("./types.js").Project | undefined} */
    let project;
    const loadProject = () => (project = project?.reload() ?? openProject(launch));
    const failures = new Failures();
    const permissions = new Permissions(host, launch);
    const sessions = new SessionCache(host, failures, loadProject);
    const contexts = new RequestContexts(host, permissions);
    const server = { host, launch, failures, permissions, loadProject, sessions, contexts };
    const stop = new globalThis.AbortController();

    // A feature that cannot start leaves the others running. Guards come first, so that no other hook acts on a
    // call that they deny or sees a result that they filter.
    await failures.attempt("starting the guards", () => setUpGuards(server));
    await failures.attempt("starting definitions", () => setUpDefinitions(server, stop.signal));
    await failures.attempt("the status tool", () => setUpStatus(host));
    const stopMemory = await failures.attempt("memory", async () => {
      const { memory } = findInstall(launch).options;
      return memory.enabled ? (await import("./tools/memory.js")).setUpMemory(host, memory, failures) : undefined;
    });
    const announce = await failures.attempt("inspection", () => setUpInspection(server));
    await failures.attempt("starting delivery", () => setUpDelivery(server, announce ?? (() => {}), stop.signal));
    return () => {
      stopMemory?.();
      stop.abort();
    };
  },
};
