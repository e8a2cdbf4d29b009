/**
 * @param {string} [variable] the value of an environment variable
 * @returns {boolean}
 */
export function isSwitchedOn(variable = "") {
  return !["", "0", "false"].includes(variable.trim().toLowerCase());
}
