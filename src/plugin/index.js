// The server plugin: wires the features together.
import { fileURLToPath, URL } from "node:url";
import { setUpInspection } from "./inspect/rpc.js";
import { setUpDelivery } from "./opencode/hooks.js";
import { PLUGIN_ID } from "./opencode/host.js";
import { Sessions } from "./opencode/sessions.js";
import { Settings } from "./opencode/setting.js";
import { openProject } from "./project/index.js";
import { findInstall } from "./project/install.js";
import { Failures } from "./project/problems.js";
import { setUpStatus } from "./tools/status.js";

/** @type {import("@opencode/plugin").Plugin.Plugin} */
export default {
  id: PLUGIN_ID,
  async setup(host) {
    const running = { package: fileURLToPath(new URL(".", import.meta.url)), options: host.options };
    const place = { directory: host.location.directory, worktree: host.location.project.directory, running };
    /** @type {import("./types.js").Project | undefined} */
    let project;
    const look = () => (project = project?.lookAgain() ?? openProject(place));
    const failures = new Failures();
    const server = { host, failures, look, sessions: new Sessions(host, failures, look), settings: new Settings(host) };
    const stop = new globalThis.AbortController();

    // A feature that cannot start leaves the others running.
    await failures.attempt("the status tool", () => setUpStatus(host));
    const stopMemory = await failures.attempt("memory", async () => {
      const { memory } = findInstall(place).options;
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
