// How memory lies in OpenCode's plugin storage, which every project shares.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { isObject } from "../project/options.js";

/** @import { Host } from "../types.js" */
/** @typedef {Host["storage"]} Storage */

/** @typedef {{format: 1, key: string, value: string, writtenAt: number, expiresAt: number}} Entry */

/**
 * An upper bound on a scope's entries, so that a write need not count them. It expires with the last.
 * @typedef {{format: 1, count: number, expiresAt: number}} Tally
 */

export const FORMAT = 1;
export const ROOT = "memory/";

/** @type {(text: string) => string} */
const digest = (text) => createHash("sha256").update(text).digest("hex").slice(0, 32);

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
 * @type {(scope: string, key: string) => string}
 */
export function entryAddress(scope, key) {
  return `${scope}entry/${Buffer.from(key, "utf16le").swap16().toString("hex")}`;
}

/** @type {(scope: string) => string} */
export function tallyAddress(scope) {
  return `${scope}tally`;
}

/** @type {(record: unknown) => record is Record<string, unknown> & {expiresAt: number}} */
export function isRecord(record) {
  return isObject(record) && record.format === FORMAT && isTime(record.expiresAt);
}

/** @type {(record: unknown) => record is Entry} */
export function isEntry(record) {
  return (
    isRecord(record) && typeof record.key === "string" && typeof record.value === "string" && isTime(record.writtenAt)
  );
}

/** @type {(record: unknown) => record is Tally} */
export function isTally(record) {
  return isRecord(record) && Number.isInteger(record.count);
}

/** @type {(value: unknown) => boolean} */
function isTime(value) {
  return typeof value === "number" && !Number.isNaN(new Date(value).getTime());
}
