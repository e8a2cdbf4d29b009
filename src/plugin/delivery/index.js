// Delivery: gets the text of rules and instruction files into each request exactly once.
import { failure } from "../support/problems.js";
import { Courier } from "./courier.js";

/** @import { Host } from "../support/host.js" */
/** @import { Report } from "../support/problems.js" */
/** @import { Sessions } from "./sessions.js" */

/**
 * @param {Host} host
 * @param {Sessions} sessions
 * @param {{rulesBeforeWrite: boolean, report: Report, onChange: (sessionID: string) => void}} settings
 * @returns {Promise<() => void>} stops listening
 */
export async function setUpDelivery(host, sessions, { rulesBeforeWrite, report, onChange }) {
  const courier = new Courier(host, sessions, rulesBeforeWrite, report);
  // A hook that throws would fail the conversation.
  const failed = (/** @type {unknown} */ error) => void report(failure("delivery", error));

  await host.session.hook("prompt", (event) => courier.prompt(event).catch(failed));
  for (const name of /** @type {const} */ (["context", "generate", "compaction"])) {
    await host.session.hook(name, async (event) => {
      await courier.request(event, { isCompaction: name === "compaction" }).catch(failed);
      onChange(event.sessionID);
    });
  }
  await host.tool.hook("execute.before", async (event) => {
    const refusal = await courier.beforeCall(event).catch(failed);
    if (refusal) throw new Error(refusal);
  });
  await host.tool.hook("execute.after", (event) => courier.afterCall(event).catch(failed));

  const stop = new AbortController();
  followEvents(host, sessions, onChange, stop.signal).catch((error) => stop.signal.aborted || failed(error));
  return () => stop.abort();
}

/**
 * @param {Host} host
 * @param {Sessions} sessions
 * @param {(sessionID: string) => void} onChange
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function followEvents(host, sessions, onChange, signal) {
  for await (const event of host.event.subscribe({ signal })) {
    switch (event.type) {
      case "session.forked":
        await sessions.adopt(event.data.sessionID);
        break;
      case "session.deleted":
        await sessions.forget(event.data.sessionID);
        break;
      case "session.revert.staged":
      case "session.revert.cleared":
      case "session.revert.committed":
        sessions.markStale(event.data.sessionID);
        onChange(event.data.sessionID);
    }
  }
}
