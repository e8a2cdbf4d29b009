// Starts providing other editors' definitions once a project has some. Until then, none of that code is loaded.
import { mayHaveDefinitions, sourcesOf } from "../../definitions/sources.js";
import { findInstall } from "../../project/install.js";

/** @import { Report } from "../../definitions/index.js" */
/** @import { Server } from "../../types.js" */

const FEATURE = "providing other editors' commands, subagents, skills, servers and hooks";

/** @type {WeakMap<Server, ReturnType<typeof import("./start.js").start>>} */
const started = new WeakMap();

/** @type {(server: Server, signal: AbortSignal) => Promise<void>} */
export async function setUpDefinitions(server, signal) {
  const { host, launch, failures } = server;
  const startIfNeeded = async () => {
    if (!started.has(server) && sourcesOf(findInstall(launch)).some(mayHaveDefinitions)) {
      const starting = import("./start.js").then(({ start }) => start(server, signal));
      started.set(server, starting);
    }
    return started.get(server);
  };

  await failures.attempt(FEATURE, startIfNeeded);
  await host.session.hook("prompt", async (prompt) => {
    const refusal = await failures.attempt(FEATURE, async () => (await startIfNeeded())?.beforePrompt(prompt));
    if (refusal) throw new Error(refusal);
  });
}

/**
 * The definitions as they are now. The problems include what has gone wrong since the plugin started, such as a hook
 * that failed.
 * @type {(server: Server) => Promise<Report>}
 */
export async function reportDefinitions(server) {
  const running = await started.get(server)?.catch(() => undefined);
  if (running) return running.report();
  const install = findInstall(server.launch);
  if (sourcesOf(install).length === 0) return { definitions: [], problems: [] };
  return (await import("../../definitions/index.js")).loadDefinitions(install);
}
