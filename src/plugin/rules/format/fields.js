// Groups the lines of front matter by key. Much of it is not YAML, so each value stays unread
// until its key is known to matter.

/**
 * @typedef {object} Field
 * @property {string} key as written
 * @property {string} name the key in lower case, without `-`, `_` or spaces
 * @property {number} line
 * @property {string} inline what follows the colon
 * @property {string[]} rest the lines below that belong to it
 */

const KEY = /^(\s*)["']?([\p{L}_$][\p{L}\p{N}_.-]*(?: [\w-]+)?)["']?[ \t]*:(?!\/\/)(.*)$/su;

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
    } else if (!lines[index].startsWith("<!--")) {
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
