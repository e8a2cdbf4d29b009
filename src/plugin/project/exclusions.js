// Compiles the `excludeRules` option.
import { globMatcher } from "../rules/glob.js";
import { messageOf, problem } from "./problems.js";

/** @import { Problem } from "../types.js" */

/**
 * One malformed glob leaves the others in force.
 * @type {(globs: string[]) => {matchers: ((relativePath: string) => boolean)[], problems: Problem[]}}
 */
export function compileExclusions(globs) {
  try {
    return { matchers: globs.length > 0 ? [globMatcher(globs)] : [], problems: [] };
  } catch (error) {
    if (globs.length > 1) {
      const each = globs.filter((glob) => glob[0] !== "!").map((glob) => compileExclusions([glob]));
      return { matchers: each.flatMap(({ matchers }) => matchers), problems: each.flatMap(({ problems }) => problems) };
    }
    const message = `ignored \`${globs[0]}\` in \`excludeRules\`: it ${messageOf(error)}`;
    const found = problem("option", message, "correct or simplify the pattern");
    return { matchers: [], problems: [{ ...found, option: "excludeRules", subject: globs[0] }] };
  }
}
