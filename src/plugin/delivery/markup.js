// The text that the model gets, and how to find it again. Histories hold it, so it is a stored format.
import { digest } from "../support/digest.js";

/** @import { Item, Kind, Reference } from "./source.js" */

/** @typedef {{kind: Kind, path: string, digest: string, text: string}} Block one item in its markup */

/** @type {Record<Kind, string>} */
const INTRODUCTIONS = {
  rule: "Follow these rules from the user's rule files.",
  "available-rule": "When an available rule fits the task, read its file and follow it.",
  instructions: "Each instruction file governs the directory that it names. Where they conflict, the nearest wins.",
};

// Our own tags, and those that OpenCode puts around the text when a compaction quotes it.
const RESERVED_TAG = /<(?=\s{0,20}\/?\s{0,20}(?:toolkit-|recent-context|conversation-checkpoint))/gi;
const TAG = /<toolkit-(rule|available-rule|instructions) [^<>]*?path="([^"<>]*)">|<\/toolkit-([a-z-]+)>/g;
const HOST_HEADING = "Instructions from: ";

/**
 * @param {Item} item
 * @returns {Block}
 */
export function toBlock(item) {
  const { kind, path } = item;
  const attributes = Object.entries({ ...item.attributes, path }).map(([name, value]) => `${name}="${quote(value)}"`);
  const text = `<toolkit-${kind} ${attributes.join(" ")}>${contentOf(item)}</toolkit-${kind}>`;
  return { kind, path, digest: fingerprint(item), text };
}

/**
 * @param {Reference & {text: string}} item
 * @returns {string} the same for items that must not both be sent
 */
export function fingerprint(item) {
  return digestOf(item.kind, item.path, contentOf(item));
}

/**
 * A rule is its text, wherever its file lies. The other kinds say something about their path.
 * @param {Kind} kind
 * @param {string} path
 * @param {string} content
 * @returns {string}
 */
function digestOf(kind, path, content) {
  return digest(`${kind}:${kind === "rule" ? content : path}`);
}

/**
 * @param {Reference & {text: string}} item
 * @returns {string}
 */
function contentOf({ kind, text }) {
  const escaped = text.replace(RESERVED_TAG, "&lt;");
  return kind === "available-rule" ? escaped : `\n${escaped}\n`;
}

/**
 * @param {Block} block
 * @returns {string} without its markup
 */
export function innerText({ text }) {
  return text.slice(text.indexOf(">") + 1, text.lastIndexOf("<")).trim();
}

/**
 * @param {string} value
 * @returns {string}
 */
function quote(value) {
  return value.replace(/["&<>\p{Cc}]/gu, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * @param {Block[]} blocks
 * @returns {string}
 */
export function toMessage(blocks) {
  const introductions = new Set(blocks.map(({ kind }) => INTRODUCTIONS[kind]));
  return [[...introductions].join(" "), ...blocks.map(({ text }) => text)].join("\n\n");
}

/**
 * @param {string} text
 * @returns {Block[]} the whole blocks in it
 */
export function findBlocks(text) {
  const tags = [...text.matchAll(TAG)];
  return tags.flatMap((open, index) => {
    const close = tags.at(index + 1);
    if (!open[1] || close?.[3] !== open[1]) return [];
    const kind = /** @type {Kind} */ (open[1]);
    const path = open[2].replace(/&#(\d{1,3});/g, (_, code) => String.fromCharCode(Number(code)));
    const content = text.slice(open.index + open[0].length, close.index);
    return { kind, path, digest: digestOf(kind, path, content), text: open[0] + content + close[0] };
  });
}

/**
 * Splits the message in which OpenCode delivers instruction files itself.
 * @param {string} text
 * @param {string[]} paths
 * @returns {Block[]} none if it is not laid out as expected
 */
export function findHostBlocks(text, paths) {
  const blocks = [];
  let start = 0;
  for (const [index, path] of paths.entries()) {
    const isLast = index === paths.length - 1;
    const end = isLast ? text.length : text.indexOf(`\n\n${HOST_HEADING}${paths[index + 1]}\n`, start);
    if (end === -1 || !text.startsWith(`${HOST_HEADING}${path}\n`, start)) return [];
    const kind = /** @type {const} */ ("instructions");
    blocks.push({ kind, path, digest: digestOf(kind, path, ""), text: text.slice(start, end) });
    start = end + 2;
  }
  return blocks;
}

/**
 * @param {Block[]} blocks
 * @returns {string}
 */
export function toHostMessage(blocks) {
  return blocks.map(({ text }) => text).join("\n\n");
}

/**
 * @param {string} text a system prompt
 * @returns {string[]} the files that OpenCode has put in it
 */
export function findHostPaths(text) {
  return [...text.matchAll(/^Instructions from: (.+)$/gm)].map((match) => match[1]);
}

/**
 * @param {string} checkpoint
 * @returns {string[]} the files in those of OpenCode's messages that it quotes. A tool's output is not one.
 */
export function findQuotedHostPaths(checkpoint) {
  const label = "[Synthetic context]: ";
  return checkpoint
    .split(/^(?=\[(?:Synthetic context|User|Assistant|Assistant tool call|Shell)\]: )/m)
    .filter((quote) => quote.startsWith(label + HOST_HEADING))
    .flatMap((quote) => findHostPaths(quote.slice(label.length)));
}

/**
 * @param {string} text
 * @returns {number}
 */
export function estimateTokens(text) {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

/**
 * Orders the blocks of one message: rules as they came, then instruction files from the outermost in.
 * @param {Block} a
 * @param {Block} b
 * @returns {number}
 */
export function byReadingOrder(a, b) {
  const depth = (/** @type {Block} */ { text }) =>
    text.match(/^<toolkit-instructions directory="([^"]*)/)?.[1].length ?? 0;
  return depth(a) - depth(b);
}
