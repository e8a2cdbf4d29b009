// Splits a file into fields and body. Real front matter is often not YAML, so this goes by lines
// and leaves each value unread until its key is known to matter.
import { RuleError } from "./rule-error.js";

/**
 * @typedef {object} Field
 * @property {string} key as written
 * @property {string} name the key in lower case, without `-`, `_` or spaces
 * @property {number} line
 * @property {string} inline what follows the colon
 * @property {string[]} rest the lines below that belong to it
 */

const KEY = /^(\s*)["']?([A-Za-z][\w-]*(?: [\w-]+)?)["']?[ \t]*:(?!\/\/)(.*)$/s;
const OPENING_FENCE = /-{3,}[^\S\n]*(?:(?<=\s)#.*)?(?=\n)/y;
const CLOSING_FENCE = /\n([^\S\n]*)(?:-{3,}|\.{3})[^\S\n]*(?:(?<=\s)#.*)?(?=\n|$)/g;
const BLANK_OR_COMMENT = /^\s*(?:#|$)/;

/**
 * @param {string} text with `\n` line ends
 * @param {ReadonlySet<string>} knownNames tells front matter from prose between two rules
 * @returns {{fields: Field[], body: string}}
 */
export function splitFrontMatter(text, knownNames) {
  const start = skipPreamble(text);
  const first = readBlock(text, start, knownNames);
  const preamble = text.slice(0, start).trim();
  const isKnown = (/** @type {Field} */ field) => knownNames.has(field.name);
  if (!first || (preamble && !first.fields.some(isKnown))) return { fields: [], body: trimBody(text) };
  if (first.end === undefined) {
    throw new RuleError(first.line, "the front matter is never closed", "add a `---` line after it");
  }

  // Editors sometimes put a new block above the old one. Only the first counts, and neither is text.
  let end = first.end;
  for (;;) {
    const next = readBlock(text, end, knownNames, first.line);
    if (next?.end === undefined || !next.fields.length || !isKnown(next.fields[0])) break;
    end = next.end;
  }
  const body = trimBody(text.slice(end));
  return { fields: first.fields, body: preamble && body ? `${preamble}\n${body}` : body };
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
 * @param {ReadonlySet<string>} knownNames
 * @param {number} [knownLine] spares counting lines where they will not be reported
 * @returns {{fields: Field[], line: number, end?: number} | undefined} undefined if no block opens here
 */
function readBlock(text, from, knownNames, knownLine) {
  const open = text.length - text.slice(from).trimStart().length;
  OPENING_FENCE.lastIndex = open;
  if (!OPENING_FENCE.test(text)) return undefined;
  const start = OPENING_FENCE.lastIndex;

  const line = knownLine ?? (open === 0 ? 1 : text.slice(0, open).split("\n").length);
  const close = closingFence(text, start, open - text.lastIndexOf("\n", open) - 1);
  const lines = text.slice(start + 1, close?.index).split("\n");
  const fields = readFields(lines, line + 1, knownNames);
  const opening = lines.findIndex((content) => !BLANK_OR_COMMENT.test(content));
  const opensWithField = fields[0]?.line === line + 1 + opening;
  const hasKnownField = fields.some(({ name }) => knownNames.has(name));
  if (!close) return opensWithField && hasKnownField ? { fields, line } : undefined;
  const stray = !opensWithField && lines[opening]?.match(/^\s*(?:- +)?(\w+) *[=:*["']/)?.[1];
  if (stray && knownNames.has(nameOf(stray))) {
    throw new RuleError(line + 1 + opening, `cannot read \`${stray}\``, `write it as \`${stray}: value\``);
  }
  const end = close.index + close[0].length;
  return opening === -1 || opensWithField || hasKnownField ? { fields, line, end } : undefined;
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

/**
 * Groups lines under the keys of their outermost level.
 * @param {string[]} lines
 * @param {number} firstLine
 * @param {ReadonlySet<string>} knownNames these start a field even when they are indented by mistake
 * @returns {Field[]}
 */
export function readFields(lines, firstLine, knownNames) {
  /** @type {Field[]} */
  const fields = [];
  let level = Infinity;
  for (let index = 0; index < lines.length; index++) {
    const match = KEY.exec(lines[index]);
    const current = fields.at(-1);
    const name = match ? nameOf(match[2]) : "";
    if (match && (!current || match[1].length <= level || (knownNames.has(name) && isComplete(current)))) {
      level = Math.min(level, match[1].length);
      fields.push({ key: match[2], name, line: firstLine + index, inline: match[3].trim(), rest: [] });
    } else {
      current?.rest.push(lines[index]);
    }
  }
  return fields;
}

/**
 * @param {string} key
 * @returns {string}
 */
export function nameOf(key) {
  return key.toLowerCase().replace(/[-_ ]/g, "");
}

/**
 * @param {Field} field
 * @returns {boolean} whether nothing could be nested under it
 */
function isComplete({ inline }) {
  return /^(?:[^|>#"'[{]|(["']).*\1$|\[.*\]$|\{.*\})/.test(inline);
}
