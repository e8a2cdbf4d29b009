// The metadata by which we know our own messages in a session's history.
import { basename, dirname } from "node:path";
import { isObject } from "../support/json.js";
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
  const names = blocks.map(
    ({ kind, path }) => (kind === "instructions" ? `${basename(dirname(path))}/` : "") + basename(path),
  );
  const more = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : "";
  return {
    text: toMessage(blocks),
    description: `Loaded ${names.slice(0, MAX_NAMES).join(", ")}${more}`.replace(/\p{Cc}/gu, " "),
    metadata: {
      toolkit: { format: FORMAT, reasons, ...(prompt && { prompt }) },
      // OpenCode reads this to see which AGENTS.md files it need not add itself.
      ...(paths.length > 0 && { instruction: { paths } }),
    },
  };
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
