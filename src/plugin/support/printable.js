/**
 * @param {string} text
 * @returns {string} safe for a terminal: no control characters, and none that reorder or break a line
 */
export function printable(text) {
  return text.replace(/[\t\n]/g, " ").replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "\ufffd");
}
