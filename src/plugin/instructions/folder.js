// Reads the instruction files of one directory.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { pathWithin } from "../support/paths.js";
import { messageOf, problem } from "../support/problems.js";
import { readText } from "../support/text-file.js";

/** @import { Report } from "../support/problems.js" */

/**
 * @typedef {object} InstructionFile
 * @property {string} name under which the directory has it
 * @property {string} path the real one, as OpenCode would give it
 * @property {string} directory
 * @property {string} text
 */

export const HOST_FILE = "AGENTS.md";

/**
 * @param {string} directory
 * @param {string[]} names
 * @param {string} worktree its real path
 * @param {Report} report
 * @returns {InstructionFile[]} without those that repeat another
 */
export function readFolder(directory, names, worktree, report) {
  /** @type {(name: string) => InstructionFile | undefined} */
  const read = (name) => {
    const found = join(directory, name);
    // Most directories have none, and an exception costs more than the look.
    if (!existsSync(found)) return undefined;
    try {
      const path = realpathSync(found);
      if (!pathWithin(worktree, path)) throw new Error("it links to a file outside the project");
      return { name, path, directory, text: readText(path).trim() };
    } catch (error) {
      report(problem("instructions", `skipped: ${messageOf(error)}`, "correct it or remove it", found));
      return undefined;
    }
  };

  /** @type {InstructionFile[]} */
  const files = [];
  // Of two equal files, the one to keep is the one that OpenCode may have sent already.
  for (const name of names.toSorted((a, b) => Number(b === HOST_FILE) - Number(a === HOST_FILE))) {
    let file = read(name);
    const sibling = file?.text.match(/^@(?:\.\/)?([^\s/\\]+\.md)$/i)?.[1];
    if (sibling) file = read(sibling);
    if (file?.text && !files.some(({ text }) => text === file.text)) files.push(file);
  }
  return files;
}
