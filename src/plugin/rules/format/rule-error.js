/** Why a rule file cannot be understood. Such a rule is skipped, never guessed at. */
export class RuleError extends Error {
  /**
   * @param {number} line
   * @param {string} message
   * @param {string} fix
   */
  constructor(line, message, fix) {
    super(message);
    this.line = line;
    this.fix = fix;
  }
}
