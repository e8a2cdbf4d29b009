// Finds instruction files and rules in the text that OpenCode writes.
import { contentOf, findBlocks } from "../delivery/markup.js";

/** @import { AddedCopy, Copy, Request } from "../types.js" */

const HEADING = "Instructions from: ";
const NOTICE = /^Instructions from: (.+)$|^The instructions from (.+) no longer apply\.$/gm;
const QUOTE = /^(?=\[(?:Synthetic context|User|Assistant|Assistant tool call|Shell)\]: )/m;
const SYNTHETIC_QUOTE = "[Synthetic context]: ";

/** @type {(content?: string | readonly {type: string, text?: unknown}[]) => string} */
export const textOf = (content = "") =>
  typeof content === "string" ? content : content.map(({ text = "" }) => text).join("\n");

/**
 * Splits the message in which OpenCode adds AGENTS.md files. Gives none if it is not laid out as expected.
 * @type {(text: string, paths: string[]) => AddedCopy[]}
 */
export function addedCopies(text, paths) {
  const copies = [];
  let start = 0;
  for (const [index, path] of paths.entries()) {
    const heading = `${HEADING}${path}\n`;
    const end = index === paths.length - 1 ? text.length : text.indexOf(`\n\n${HEADING}${paths[index + 1]}\n`, start);
    if (end === -1 || !text.startsWith(heading, start)) return [];
    const body = contentOf(text.slice(start + heading.length, end).replace(/\r\n?/g, "\n"));
    copies.push({ path, body, wording: text.slice(start, end) });
    start = end + 2;
  }
  return copies;
}

/**
 * Anything may be quoted, a web page included. So our blocks count by their whole text, never by the path that
 * they claim.
 * @type {(text: string) => Copy[]}
 */
export const quotedBlocks = (text) => findBlocks(text).map(({ body }) => ({ body }));

/**
 * What a compaction quotes. A tool's output does not pass for one of OpenCode's own messages.
 * @type {(checkpoint: string) => Copy[]}
 */
export function quotedCopies(checkpoint) {
  const added = checkpoint
    .split(QUOTE)
    .filter((quote) => quote.startsWith(SYNTHETIC_QUOTE + HEADING))
    .map((quote) => quote.slice(SYNTHETIC_QUOTE.length))
    .flatMap((text) => addedCopies(text, text.match(/(?<=^Instructions from: ).+$/gm) ?? []));
  return [...quotedBlocks(checkpoint), ...added.map(({ path, body }) => ({ path, body }))];
}

/**
 * What a request has from outside the history: the files in OpenCode's system text, and our blocks in the messages
 * that a provider's own compaction keeps.
 * @type {(request: Request, isInHistory: (id: string) => boolean) => Copy[]}
 */
export function suppliedCopies({ system, messages }, isInHistory) {
  const texts = system.map(({ text }) => text);
  const blocks = [];
  for (const { id, role, content } of messages) {
    if (role === "system") texts.push(textOf(content));
    else if (role === "user" && !(id && isInHistory(id))) blocks.push(...quotedBlocks(textOf(content)));
  }
  const paths = new Set();
  for (const [, added, removed] of texts.flatMap((text) => [...text.matchAll(NOTICE)])) {
    if (added) paths.add(added);
    else paths.delete(removed);
  }
  return [...[...paths].map((path) => ({ path, body: "" })), ...blocks];
}
