// Undoes what chat windows, formatters and careless copying do to front matter.
import { nameOf } from "./fields.js";

const CODE_FENCE = /^(`{3,})[\w-]*[^\S\n]*\n(?=---)/;
// A formatter reads the last key and the closing `---` as a heading, and rewrites it with `##`.
const KEY_AS_HEADING = /^(---\n(?:\n|[\w-]+:.*\n){0,50})## (([\w-]+):.*)/;
const NO_OPENING_FENCE = /^([a-z][\w-]*):.*\n(?:(?:[a-z][\w-]*:|[ -] ).*\n){0,50}---[^\S\n]*\n/;

/**
 * @param {string} text
 * @param {ReadonlySet<string>} knownNames
 * @returns {{text: string, firstLine: number}} and the line of the file at which it now starts
 */
export function repair(text, knownNames) {
  const fence = CODE_FENCE.exec(text);
  if (fence) {
    const inner = text.slice(fence[0].length).trimEnd();
    return { text: inner.endsWith(`\n${fence[1]}`) ? inner.slice(0, -fence[1].length) : inner, firstLine: 2 };
  }
  // It also puts a blank line after the opening `---`.
  const heading = text.startsWith("---\n\n") && KEY_AS_HEADING.exec(text);
  if (heading && knownNames.has(nameOf(heading[3]))) {
    return { text: `${heading[1]}${heading[2]}\n---${text.slice(heading[0].length)}`, firstLine: 1 };
  }
  const firstKey = NO_OPENING_FENCE.exec(text)?.[1];
  return firstKey && knownNames.has(nameOf(firstKey)) ? { text: `---\n${text}`, firstLine: 0 } : { text, firstLine: 1 };
}
