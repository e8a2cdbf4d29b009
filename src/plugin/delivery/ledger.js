// What a session's history cannot show: what applied before a compaction, and where text that is
// not stored was put in the request. It holds identities, never text.
import { isObject } from "../support/json.js";

/** @import { Host } from "../support/host.js" */
/** @import { Kind } from "./source.js" */

/**
 * When something came to apply. It still does if that was before the latest compaction, or if the
 * message is still in the history; so a revert needs no bookkeeping.
 * @typedef {object} Origin
 * @property {number} epoch the time of the compaction that the history then began with, or 0
 * @property {string} at a message id, or NO_MESSAGE
 */

/**
 * @typedef {object} Ledger
 * @property {(Origin & {kind: Kind, path: string, digest: string, lasting: boolean})[]} items
 * @property {(Origin & {note: string})[]} notes
 * @property {{at: string, digests: string[]}[]} pins
 */

/** For what needs no evidence in the ledger, as it is found again without. */
export const NO_MESSAGE = "";

const FORMAT = 1;
const MAX_ENTRIES = 5000;
const MAX_FORK_DEPTH = 10;

/** @type {Ledger} */
export const EMPTY_LEDGER = { items: [], notes: [], pins: [] };

/**
 * @param {string} sessionID
 * @returns {string}
 */
function addressOf(sessionID) {
  return `delivery/${sessionID}`;
}

/**
 * @param {Host} host
 * @param {string} sessionID
 * @returns {Promise<Ledger | undefined>}
 */
export async function loadLedger(host, sessionID) {
  const record = await host.storage.get(addressOf(sessionID));
  if (!isObject(record) || record.format !== FORMAT) return undefined;
  /** @type {(list: unknown, key: string) => any[]} */
  const entries = (list, key) => (Array.isArray(list) ? list.filter((entry) => isObject(entry) && key in entry) : []);
  return {
    items: entries(record.items, "path"),
    notes: entries(record.notes, "note"),
    pins: entries(record.pins, "digests"),
  };
}

/**
 * @param {Host} host
 * @param {string} sessionID a session with no ledger of its own
 * @returns {Promise<Ledger | undefined>} that of the session it was forked from
 */
export async function inheritLedger(host, sessionID) {
  /** @type {string | undefined} */
  let ancestor = sessionID;
  for (let depth = 0; ancestor && depth < MAX_FORK_DEPTH; depth++) {
    ancestor = await host.session.get({ sessionID: ancestor }).then(
      ({ fork }) => fork?.sessionID,
      () => undefined,
    );
    const ledger = ancestor && (await loadLedger(host, ancestor));
    if (ledger) return ledger;
  }
  return undefined;
}

/**
 * Past the limit the oldest go. Those are the always-on rules, which need no record.
 * @param {Host} host
 * @param {string} sessionID
 * @param {Ledger} ledger
 * @returns {Promise<void>}
 */
export function saveLedger(host, sessionID, { items, notes, pins }) {
  return host.storage.set(addressOf(sessionID), {
    format: FORMAT,
    items: items.slice(-MAX_ENTRIES),
    notes: notes.slice(-MAX_ENTRIES),
    pins: pins.slice(-MAX_ENTRIES),
  });
}

/**
 * @param {Host} host
 * @param {string} sessionID
 * @returns {Promise<void>}
 */
export function deleteLedger(host, sessionID) {
  return host.storage.remove(addressOf(sessionID));
}
