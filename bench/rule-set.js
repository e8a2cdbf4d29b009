// The generated rules and paths that the plugin's rows work on.
import { rule, writeFiles } from "../tests/support/files.js";

const BODY = "- Keep functions short, and name each for what it gives back.\n".repeat(16);
const EXTENSIONS = ["ts", "tsx", "js", "css", "md"];

/**
 * @param {number} n
 * @returns {string[]}
 */
export function globsOf(n) {
  return [
    [`packages/p${n}/**/*.ts`],
    [`packages/p${n}/src/**/*.{ts,tsx}`, "!**/*.test.ts"],
    [`**/feature${n}/**`],
    [`*.ext${n}`, `config${n}.json`],
    [`**/*.kind${n}.${EXTENSIONS[n % 3]}`],
  ][n % 5];
}

/**
 * Writes rules of about 1 KB, in the styles that people use.
 * @param {string} project
 * @param {number} count
 * @returns {void}
 */
export function writeRules(project, count) {
  const files = Array.from({ length: count }, (_, n) => {
    const globs =
      n % 2
        ? ` ${globsOf(n).join(", ")}`
        : globsOf(n)
            .map((glob) => `\n  - "${glob}"`)
            .join("");
    const frontMatter = `description: Conventions for area ${n}\nglobs:${globs}\nalwaysApply: false`;
    return [`.opencode/rules/group${n % 20}/rule${n}.md`, rule(frontMatter, `# Rule ${n}\n${BODY}`)];
  });
  writeFiles(project, Object.fromEntries(files));
}

/**
 * @param {number} count
 * @returns {string[]} paths of which about a tenth match a rule
 */
export function touchedPaths(count) {
  return Array.from({ length: count }, (_, n) => `packages/p${n}/src/views/file${n}.${EXTENSIONS[(n >> 1) % 5]}`);
}
