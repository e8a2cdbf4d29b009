// Opt-in memory: offers the tools and sweeps expired entries.
import { addTools } from "../support/host.js";
import { failure } from "../support/problems.js";
import { openScope } from "./scopes.js";
import { MemoryStore } from "./store.js";
import { memoryTools } from "./tools.js";

/** @import { Options } from "../config/options.js" */
/** @import { Host } from "../support/host.js" */
/** @import { Report } from "../support/problems.js" */

const SWEEP_INTERVAL = 60 * 60 * 1000;

/**
 * @param {Host} host
 * @param {Options["memory"]} options
 * @param {Report} report
 * @param {() => number} [now]
 * @returns {Promise<(() => void) | undefined>} stops the sweeps
 */
export async function setUpMemory(host, options, report, now = Date.now) {
  if (!options.enabled) return undefined;
  const store = new MemoryStore(host.storage, options.ttlDays, now);
  await addTools(
    host,
    memoryTools(store, (sessionID, scope) => openScope(host, options.project, sessionID, scope)),
  );

  // A storage error may quote a record, so its message is not passed on.
  const sweep = () => store.sweep().catch(() => report(failure("memory", "expired entries could not be deleted")));
  sweep();
  const timer = setInterval(sweep, SWEEP_INTERVAL).unref();
  return () => clearInterval(timer);
}
