// Hands each kind of definition to OpenCode, and keeps them up to date.
import { clearInterval, setInterval } from "node:timers";
import { Approvals } from "./approvals.js";
import { provideCommands } from "./commands.js";
import { LiveDefinitions } from "./live.js";
import { provideServers } from "./servers.js";
import { SessionHooks } from "./session-hooks.js";
import { provideSkills } from "./skills.js";
import { provideSubagents } from "./subagents.js";
import { setUpToolHooks } from "./tool-hooks.js";

/** @import { SessionPrompt } from "@opencode/plugin/promise/session" */
/** @import { Server } from "../../types.js" */

/** Unlike a watcher, a look at the files' times also follows links, and folders that are replaced whole. */
const POLL_MILLISECONDS = 2000;

/**
 * @typedef {object} Running
 * @property {LiveDefinitions} live
 * @property {(prompt: SessionPrompt) => Promise<string | undefined>} beforePrompt Gives the reason if a hook refuses it.
 */

/** @type {(server: Server, signal: AbortSignal) => Promise<Running>} */
export async function start(server, signal) {
  const live = new LiveDefinitions(server, signal);
  const approvals = await Approvals.setUp(server.host);
  const refreshModels = await provideSubagents(live);
  const sessionHooks = await SessionHooks.setUp(live);
  await setUpToolHooks(live, approvals, sessionHooks);
  await provideCommands(live, approvals);
  await provideSkills(live);
  await provideServers(live);

  const timer = setInterval(() => live.refresh(), POLL_MILLISECONDS).unref();
  signal.addEventListener("abort", () => clearInterval(timer));
  return {
    async beforePrompt(prompt) {
      await live.refresh();
      await server.failures.attempt("finding the subagents' models", refreshModels);
      return sessionHooks.beforePrompt(prompt);
    },
    live,
  };
}
