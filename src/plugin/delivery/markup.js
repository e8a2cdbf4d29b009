// The words that the model gets, and how to find them again. Histories quote them, so this is a stored format.
import { Buffer } from "node:buffer";

/** @import { Text } from "../types.js" */

/** @type {Record<Text["kind"], string>} */
const INTRODUCTIONS = {
  rule: "Follow these rules from the user's rule files.",
  "available-rule": "When an available rule fits the task, read its file and follow it.",
  instructions: "Each instruction file governs the directory that it names. Where they conflict, the nearest wins.",
};

// Our own tags, and those that OpenCode puts around the text when a compaction quotes it.
const RESERVED_TAG = /<(?=\s{0,20}\/?\s{0,20}(?:toolkit-|recent-context|conversation-checkpoint))/gi;
const TAG = /<toolkit-(rule|available-rule|instructions) [^<>]*?path="([^"<>]*)">|<\/toolkit-([a-z-]+)>/g;
const MAX_FOLDERS = 12;

/** @type {WeakMap<Text, {block: string, content: string, tokens: number}>} */
const wordings = new WeakMap();
/** @type {WeakMap<Text, Text>} */
const offers = new WeakMap();

/** @type {(text: string) => number} */
export const estimateTokens = (text) => Math.ceil(Buffer.byteLength(text) / 4);

/**
 * What two copies of one text have in common, whoever sends them.
 * @type {(body: string) => string}
 */
export const contentOf = (body) => body.replace(RESERVED_TAG, "&lt;").trim();

/**
 * `tokens` includes the introduction, as the text may have a message to itself.
 * @type {(text: Text) => {block: string, content: string, tokens: number}}
 */
export function wordingOf(text) {
  const known = wordings.get(text);
  if (known) return known;
  const { kind, name, directory, importedBy, addsTo, path } = text;
  const attributes = Object.entries({ name, directory, "imported-by": importedBy, "adds-to": addsTo, path })
    .flatMap(([attribute, value]) => (value ? ` ${attribute}="${quote(value)}"` : []))
    .join("");
  const body = text.body.replace(RESERVED_TAG, "&lt;");
  const block = `<toolkit-${kind}${attributes}>${kind === "available-rule" ? body : `\n${body}\n`}</toolkit-${kind}>`;
  const content = kind === "available-rule" ? block : body.trim();
  const wording = { block, content, tokens: estimateTokens(`${INTRODUCTIONS[kind]}\n\n${block}`) };
  wordings.set(text, wording);
  return wording;
}

/** @type {(value: string) => string} */
const quote = (value) => value.replace(/["&<>\p{Cc}]/gu, (character) => `&#${character.charCodeAt(0)};`);

/** @type {(texts: Text[]) => string} */
export function toMessage(texts) {
  const introductions = new Set(texts.map(({ kind }) => INTRODUCTIONS[kind]));
  return [[...introductions].join(" "), ...texts.map((text) => wordingOf(text).block)].join("\n\n");
}

/**
 * The line that stands in for a text, which the model may read for itself.
 * @type {(text: Text) => Text}
 */
export function offerOf(text) {
  const known = offers.get(text);
  if (known) return known;
  const offer = { ...text, key: `offer ${text.key}`, kind: "available-rule", body: text.description, addsTo: "" };
  offers.set(text, /** @type {Text} */ (offer));
  return /** @type {Text} */ (offer);
}

/**
 * The line that stands in for too many offers. `idOf` shortens a path.
 * @type {(offered: Text[], root: string, idOf: (path: string) => string) => Text}
 */
export function summaryOf(offered, root, idOf) {
  const folders = [...new Set(offered.map(({ path }) => idOf(path).replace(/\/?[^/]*$/, "") || "."))].sort();
  const rest = folders.length > MAX_FOLDERS ? `, and ${folders.length - MAX_FOLDERS} more folders` : "";
  const list = folders.slice(0, MAX_FOLDERS).join(", ") + rest;
  const body = `More rules and instruction files may apply. They are in ${list}.`;
  return { ...offered[0], key: `offers in ${list}`, path: root, body, name: "", directory: "", importedBy: "" };
}

/**
 * Tells of one more directory that a text governs.
 * @type {(text: Text, original: string) => Text}
 */
export function pointerTo(text, original) {
  const body = `The instructions from ${original} govern this directory too.`;
  return { ...text, key: `pointer ${text.key}`, body, addsTo: "" };
}

/**
 * The whole blocks in a message. Each `body` is as `wordingOf` gives the `content`.
 * @type {(message: string) => {kind: Text["kind"], path: string, directory?: string, body: string}[]}
 */
export function findBlocks(message) {
  const tags = [...message.matchAll(TAG)];
  return tags.flatMap((open, index) => {
    const close = tags.at(index + 1);
    if (!open[1] || close?.[3] !== open[1]) return [];
    const kind = /** @type {Text["kind"]} */ (open[1]);
    const inner = message.slice(open.index + open[0].length, close.index);
    const directory = open[0].match(/ directory="([^"]*)"/)?.[1];
    const body = kind === "available-rule" ? open[0] + inner + close[0] : inner.trim();
    return { kind, path: unquote(open[2]), directory: directory && unquote(directory), body };
  });
}

/** @type {(value: string) => string} */
const unquote = (value) => value.replace(/&#(\d{1,3});/g, (_, code) => String.fromCharCode(Number(code)));
