import { createHash } from "node:crypto";

/**
 * A short name for a text. Stored data holds these, so the method is part of its format.
 * @param {string} text
 * @returns {string}
 */
export function digest(text) {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}
