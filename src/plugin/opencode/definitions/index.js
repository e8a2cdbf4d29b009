// Starts providing other editors' definitions once a project has some. Until then, none of that code is loaded.
import { mayHaveDefinitions, sourcesOf } from "../../definitions/sources.js";
import { findInstall } from "../../project/install.js";

/** @import { Report } from "../../definitions/index.js" */
/** @import { Server } from "../../types.js" */
/** @import { Running } from "./start.js" */

const FEATURE = "providing other editors' commands, subagents, skills, servers and hooks";

/** @type {WeakMap<Server, () => Promise<Running | undefined>>} Each starts the feature if it has become necessary. */
const starters = new WeakMap();

/** @type {(server: Server, signal: AbortSignal) => Promise<void>} */
export async function setUpDefinitions(server, signal) {
  const { host, launch, failures } = server;
  /** @type {Promise<Running> | undefined} */
  let running;
  const startIfNeeded = async () => {
    if (!running && sourcesOf(findInstall(launch)).some(mayHaveDefinitions)) {
      running = import("./start.js").then(({ start }) => start(server, signal));
    }
    return running;
  };
  starters.set(server, startIfNeeded);

  await failures.attempt(FEATURE, startIfNeeded);
  await host.session.hook("prompt", async (prompt) => {
    const refusal = await failures.attempt(FEATURE, async () => (await startIfNeeded())?.beforePrompt(prompt));
    if (refusal) throw new Error(refusal);
  });
}

/**
 * The definitions as they are now. The problems include those that only the running OpenCode shows, such as a hook
 * that failed. `awaitsServers` gives the servers that are starting some time.
 * @type {(server: Server, awaitsServers?: boolean) => Promise<Report>}
 */
export async function reportDefinitions(server, awaitsServers = false) {
  const running = await server.failures.attempt(FEATURE, async () => starters.get(server)?.());
  if (!running && sourcesOf(findInstall(server.launch)).length === 0) return { definitions: [], problems: [] };
  const { confirmedReport } = await import("./report.js");
  return confirmedReport(server, running?.live, awaitsServers);
}
