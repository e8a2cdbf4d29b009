/**
 * Splits at the commas that are outside brackets.
 * @param {string} text
 * @param {RegExp} tokens finds the commas and brackets, and whole the runs in which they do not count
 * @returns {string[]}
 */
export function splitAtCommas(text, tokens) {
  if (!text.includes(",")) return [text];
  const parts = [];
  let start = 0;
  let depth = 0;
  tokens.lastIndex = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const token = match[0];
    if (token === "{" || token === "[") depth++;
    else if (token === "}" || token === "]") depth = Math.max(0, depth - 1);
    else if (token === "," && depth === 0) {
      parts.push(text.slice(start, match.index));
      start = match.index + 1;
    }
  }
  parts.push(text.slice(start));
  return parts;
}
