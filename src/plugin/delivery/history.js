// What a session's stored history says about the session.

/** @import { Host } from "../support/host.js" */
/** @typedef {Awaited<ReturnType<Host["session"]["context"]>>} History */

/**
 * @param {History} history
 * @returns {{time: number, text: string} | undefined} the compaction that it begins with
 */
export function checkpointOf(history) {
  const message = history.findLast((message) => message.type === "compaction" && message.status === "completed");
  if (!message) return undefined;
  return {
    time: message.time.created,
    text: `${message.summary}\n${message.metadata?.recent ?? message.recent ?? ""}`,
  };
}

/**
 * @param {History} history
 * @returns {boolean} whether a turn has begun and not ended
 */
export function isMidTurn(history) {
  const latest = history.findLast(({ type }) => ["user", "assistant", "compaction", "idle"].includes(type));
  return latest !== undefined && latest.type !== "idle";
}

/**
 * @param {History} history
 * @returns {{id: string, role: string}[]} with the roles that they would have in a request
 */
export function asMessages(history) {
  return history.map(({ id, type }) => ({ id, role: type === "synthetic" ? "user" : type }));
}

/**
 * @param {History} history
 * @param {string} [boundary] the first message that a staged revert will remove
 * @returns {History}
 */
export function beforeRevert(history, boundary) {
  if (!boundary) return history;
  const index = history.findIndex(({ id }) => id === boundary);
  // A boundary that is not there lies before the latest compaction, where we cannot look.
  return index === -1 ? [] : history.slice(0, index);
}
