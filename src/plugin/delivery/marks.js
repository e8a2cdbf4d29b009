// The metadata by which we know our own messages in a session's history.
import { basename, dirname } from "node:path";
import { isObject } from "../support/json.js";
import { printable } from "../support/printable.js";
import { findBlocks, findHostBlocks, toMessage } from "./markup.js";

/** @import { Block } from "./markup.js" */

const FORMAT = 1;
const MAX_NAMES = 5;

/**
 * A synthetic message that holds blocks.
 * @typedef {object} Carrier
 * @property {"toolkit" | "host"} author
 * @property {Block[]} blocks
 * @property {string[]} [reasons] why each block was sent
 * @property {string} [prompt] the token of the prompt that it was stored ahead of
 */

/**
 * @param {Block[]} blocks
 * @param {string[]} reasons
 * @param {string} [prompt]
 * @returns {{text: string, description: string, metadata: Record<string, any>}}
 */
export function toSynthetic(blocks, reasons, prompt) {
  const paths = blocks.filter(({ kind }) => kind === "instructions").map(({ path }) => path);
  return {
    text: toMessage(blocks),
    description: printable(describe(blocks)),
    metadata: {
      toolkit: { format: FORMAT, reasons, ...(prompt && { prompt }) },
      // OpenCode reads this to see which AGENTS.md files it need not add itself.
      ...(paths.length > 0 && { instruction: { paths } }),
    },
  };
}

/**
 * @param {Block[]} blocks
 * @returns {string} the line that the transcript shows for their message
 */
function describe(blocks) {
  const names = blocks
    .filter(({ kind }) => kind !== "available-rule")
    .map(({ kind, path }) => (kind === "instructions" ? `${basename(dirname(path))}/` : "") + basename(path));
  const more = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : "";
  const offered = blocks.length - names.length;
  if (names.length === 0) return `Offered ${offered} on demand`;
  return `Loaded ${names.slice(0, MAX_NAMES).join(", ")}${more}${offered > 0 ? `; offered ${offered} on demand` : ""}`;
}

/**
 * @param {{text: string, metadata?: Record<string, unknown>}} synthetic
 * @returns {Carrier | undefined}
 */
export function readCarrier({ text, metadata = {} }) {
  const { toolkit, instruction } = metadata;
  if (isObject(toolkit)) {
    if (toolkit.format !== FORMAT || !Array.isArray(toolkit.reasons)) return undefined;
    return {
      author: "toolkit",
      blocks: findBlocks(text),
      reasons: toolkit.reasons.map(String),
      prompt: promptToken(metadata),
    };
  }
  const blocks =
    isObject(instruction) && Array.isArray(instruction.paths) ? findHostBlocks(text, instruction.paths) : [];
  return blocks.length > 0 ? { author: "host", blocks } : undefined;
}

/**
 * A message stored ahead of a prompt outlives the prompt's revert, and a fork renames both. A token
 * in the metadata of each ties them together.
 * @param {Record<string, unknown> | undefined} metadata of the prompt
 * @param {string} token
 * @returns {Record<string, unknown>}
 */
export function withPromptToken(metadata, token) {
  return { ...metadata, toolkit: { format: FORMAT, prompt: token } };
}

/**
 * @param {Record<string, unknown>} [metadata]
 * @returns {string | undefined}
 */
export function promptToken({ toolkit } = {}) {
  return isObject(toolkit) && typeof toolkit.prompt === "string" ? toolkit.prompt : undefined;
}
