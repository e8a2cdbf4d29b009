// Serves inspections over RPC, and to the debug log.
import { isSwitchedOn } from "../support/environment.js";
import { failure } from "../support/problems.js";
import { DebugLog } from "./debug-log.js";
import { DEFINITION } from "./definition.js";
import { inspect } from "./inspector.js";

/** @import { Host } from "../support/host.js" */
/** @import { Report } from "../support/problems.js" */
/** @import { Query } from "./definition.js" */
/** @import { Subject } from "./inspector.js" */

/**
 * @param {Host} host
 * @param {Subject} subject
 * @param {Report} report
 * @returns {Promise<(sessionID: string) => void>} announces that a session may have changed
 */
export async function setUpInspection(host, subject, report) {
  const { events } = await host.rpc.register(DEFINITION, {
    inspect: async (query, call) =>
      (await inspect(subject, /** @type {Query} */ (query))) ??
      call.error("unknown_session", "there is no such session in this directory", {}),
  });
  const log = isSwitchedOn(process.env.OPENCODE_RULES_DEBUG) ? new DebugLog() : undefined;

  /** @type {(sessionID: string) => Promise<void>} */
  const announce = async (sessionID) => {
    await events.emit("changed", { sessionID });
    const inspection = log && (await inspect(subject, { sessionID }));
    if (inspection) log.write(`session ${sessionID}`, inspection);
  };
  return (sessionID) => void announce(sessionID).catch((error) => report(failure("reporting", error)));
}
