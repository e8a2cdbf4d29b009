// Tells a file's front matter from its text.
import { nameOf, readFields } from "./fields.js";
import { repair } from "./repairs.js";
import { RuleError } from "./rule-error.js";

/** @import { Field } from "./fields.js" */

/**
 * What follows a `---` line. It has no `end` if no other closes it.
 * @typedef {{line: number, lines: string[], fields: Field[], end?: number}} Block
 */

const MAX_CHARACTERS = 32 * 1024;
const MAX_BLOCKS = 5;
const OPENING_FENCE = /-{3,}[^\S\n]*(?:(?<=\s)#.*)?(?=\n)/y;
const CLOSING_FENCE = /\n([^\S\n]*)(?:-{3,}|\.{3})[^\S\n]*(?:(?<=\s)#.*)?(?=\n|$)/g;
const BLANK_OR_COMMENT = /^\s*(?:#|$)/;

/**
 * Editors sometimes put a new block above the old one, so there may be several. None is text.
 * @param {string} source with `\n` line ends
 * @param {ReadonlySet<string>} knownNames tells front matter from prose between two rules
 * @returns {{blocks: Field[][], body: string}}
 */
export function splitFrontMatter(source, knownNames) {
  const { text, firstLine } = repair(source, knownNames);
  const start = skipPreamble(text);
  const preamble = text.slice(0, start).trim();
  const first = readBlock(text, start, firstLine, knownNames);
  if (!first || !isFrontMatter(first, preamble !== "", knownNames)) return { blocks: [], body: trimBody(text) };
  if (first.end === undefined) {
    const message = `the front matter is not closed within ${MAX_CHARACTERS / 1024} KiB`;
    throw new RuleError(first.line, message, "add a `---` line after it");
  }

  const blocks = [first.fields];
  let { end } = first;
  while (blocks.length < MAX_BLOCKS) {
    const next = readBlock(text, end, firstLine, knownNames);
    if (next?.end === undefined || !isFrontMatter(next, true, knownNames)) break;
    blocks.push(next.fields);
    end = next.end;
  }
  const body = trimBody(text.slice(end));
  return { blocks, body: preamble && body ? `${preamble}\n${body}` : body };
}

/**
 * @param {Block} block
 * @param {boolean} isOutOfPlace something comes before it, so it needs a key that we know
 * @param {ReadonlySet<string>} knownNames
 * @returns {boolean}
 */
function isFrontMatter({ line, lines, fields, end }, isOutOfPlace, knownNames) {
  const known = fields.filter(({ name }) => knownNames.has(name));
  const opening = lines.findIndex((content) => !BLANK_OR_COMMENT.test(content));
  if (fields[0]?.line === line + 1 + opening) return known.length > 0 || (!isOutOfPlace && end !== undefined);
  if (isOutOfPlace || end === undefined) return false;
  // With no key at all, `# Title` is a heading and `# globs: x` is a comment.
  if (opening === -1) return lines.every((content) => !content.trim() || content.includes(":"));

  const stray = lines[opening].match(/^\s*(?:- +)?(\w+) *[=:*["']/)?.[1];
  if (stray && knownNames.has(nameOf(stray))) {
    throw new RuleError(line + 1 + opening, `cannot read \`${stray}\``, `write it as \`${stray}: value\``);
  }
  // Prose may have a line such as "Description: ...", but with a capital.
  return known.some(({ key }) => /^[a-z]/.test(key));
}

/**
 * Skips a generator's comments and a title, which people put above the front matter.
 * @param {string} text
 * @returns {number}
 */
function skipPreamble(text) {
  if (text.startsWith("---")) return 0;
  const piece = /\s*(?:<!--.*?-->|# [^\n]*)/sy;
  let end = 0;
  while (piece.test(text)) end = piece.lastIndex;
  return end;
}

/**
 * @param {string} text
 * @returns {string} without blank lines at either end
 */
function trimBody(text) {
  const firstCharacter = text.length - text.trimStart().length;
  return text.slice(text.lastIndexOf("\n", firstCharacter) + 1).trimEnd();
}

/**
 * @param {string} text
 * @param {number} from
 * @param {number} firstLine
 * @param {ReadonlySet<string>} knownNames
 * @returns {Block | undefined} undefined if none opens here
 */
function readBlock(text, from, firstLine, knownNames) {
  const open = text.length - text.slice(from).trimStart().length;
  OPENING_FENCE.lastIndex = open;
  if (!OPENING_FENCE.test(text)) return undefined;
  const start = OPENING_FENCE.lastIndex;
  const line = open === 0 ? firstLine : firstLine + text.slice(0, open).split("\n").length - 1;

  const fence = closingFence(text, start, open - text.lastIndexOf("\n", open) - 1);
  const close = fence && fence.index - start <= MAX_CHARACTERS ? fence : undefined;
  const lines = text.slice(start + 1, close?.index ?? start + MAX_CHARACTERS).split("\n");
  return { line, lines, fields: readFields(lines, line + 1, knownNames), end: close && close.index + close[0].length };
}

/**
 * @param {string} text
 * @param {number} from
 * @param {number} column of the opening fence. One indented further than by a stray space is part of a value.
 * @returns {RegExpExecArray | null}
 */
function closingFence(text, from, column) {
  CLOSING_FENCE.lastIndex = from;
  let fence = CLOSING_FENCE.exec(text);
  while (fence && fence[1].length > column + 1) fence = CLOSING_FENCE.exec(text);
  return fence;
}
