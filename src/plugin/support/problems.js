// Things that went wrong, kept as data for the sidebar and `doctor`.

/**
 * @typedef {object} Problem
 * @property {"option" | "rule" | "instructions" | "plugin"} kind
 * @property {string | null} path
 * @property {number | null} line
 * @property {string} message
 * @property {string} fix
 */

/** @typedef {(problem: Problem) => void} Report */

/**
 * @param {Problem["kind"]} kind
 * @param {string} message
 * @param {string} fix
 * @param {string | null} [path]
 * @param {number | null} [line]
 * @returns {Problem}
 */
export function problem(kind, message, fix, path = null, line = null) {
  return { kind, path, line, message, fix };
}

/**
 * @param {Problem} problem
 * @returns {string}
 */
export function describeProblem({ path, line, message }) {
  return path ? `${path}${line ? `:${line}` : ""}: ${message}` : message;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} feature
 * @param {unknown} error
 * @returns {Problem}
 */
export function failure(feature, error) {
  return problem("plugin", `${feature} failed: ${messageOf(error)}`, "run `opencode reload`; if it recurs, report it");
}

const MAX_PROBLEMS = 200;

/** The latest distinct problems met while running. */
export class ProblemLog {
  /** @type {Map<string, Problem>} */
  #problems = new Map();

  /** @type {Report} */
  report = (problem) => {
    this.#problems.set(describeProblem(problem), problem);
    if (this.#problems.size > MAX_PROBLEMS) this.#problems.delete([...this.#problems.keys()][0]);
  };

  /** @returns {Problem[]} */
  list() {
    return [...this.#problems.values()];
  }
}
