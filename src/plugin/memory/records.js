// How memory lies in OpenCode's plugin storage, which every project shares.
import { digest } from "../support/digest.js";
import { isObject } from "../support/json.js";

/** @import { Host } from "../support/host.js" */
/** @typedef {Host["storage"]} Storage */

/** @typedef {{format: 1, key: string, value: string, writtenAt: number, expiresAt: number}} Entry */

/**
 * An upper bound on a scope's entries, so that a write need not count them. It expires with the last.
 * @typedef {{format: 1, count: number, expiresAt: number}} Tally
 */

export const FORMAT = 1;
export const ROOT = "memory/";
const SCAN_PAGE = 200;

/**
 * @param {string} canonicalDirectory
 * @param {string} [sessionID] absent for project scope
 * @returns {string}
 */
export function scopePrefix(canonicalDirectory, sessionID) {
  return `${ROOT}${digest(canonicalDirectory)}/${sessionID === undefined ? "project" : digest(sessionID)}/`;
}

/**
 * Hex of the UTF-16 units: any text fits, it holds no separator, and order and prefixes are kept.
 * @param {string} scope
 * @param {string} key
 * @returns {string}
 */
export function entryAddress(scope, key) {
  return `${scope}entry/${Buffer.from(key, "utf16le").swap16().toString("hex")}`;
}

/**
 * @param {string} scope
 * @returns {string}
 */
export function tallyAddress(scope) {
  return `${scope}tally`;
}

/**
 * @param {unknown} record
 * @returns {record is Record<string, unknown> & {expiresAt: number}}
 */
export function isRecord(record) {
  return isObject(record) && record.format === FORMAT && isTime(record.expiresAt);
}

/**
 * @param {unknown} record
 * @returns {record is Entry}
 */
export function isEntry(record) {
  return (
    isRecord(record) && typeof record.key === "string" && typeof record.value === "string" && isTime(record.writtenAt)
  );
}

/**
 * @param {unknown} record
 * @returns {record is Tally}
 */
export function isTally(record) {
  return isRecord(record) && Number.isInteger(record.count);
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isTime(value) {
  return typeof value === "number" && !Number.isNaN(new Date(value).getTime());
}

/**
 * @param {Storage} storage
 * @param {string} prefix
 * @param {string} [after]
 * @returns {AsyncGenerator<{key: string, value: unknown}>}
 */
export async function* scan(storage, prefix, after) {
  let cursor = after;
  do {
    const page = await storage.scan({ prefix, limit: SCAN_PAGE, ...(cursor && { after: cursor }) });
    yield* page.entries;
    cursor = page.next;
  } while (cursor);
}
