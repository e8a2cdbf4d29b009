// Says where a project's rules are: in OpenCode's two folders, in the listed ones, and in those of other editors.
import { lstatSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { globalDirectory } from "./config.js";
import { expandEntry } from "./discovery.js";
import { isProjectOff } from "./install.js";
import { messageOf, problem } from "./problems.js";

/** @import { Editor } from "../rules/editors.js" */
/** @import { Problem, Project, RuleDirectory } from "../types.js" */

/**
 * The folders and single files that are read at the start, in order. `fromCli` are listed but never delivered.
 * @type {(project: Project, fromCli: string[]) => {directories: RuleDirectory[], problems: Problem[]}}
 */
export function startDirectories({ root, base, options, editors }, fromCli) {
  /** @type {Problem[]} */
  const problems = [];
  /** @type {(entries: string[], source: RuleDirectory["source"]) => RuleDirectory[]} */
  const expand = (entries, source) =>
    entries.flatMap((entry) => {
      try {
        const isRelative = !isAbsolute(entry) && !/^~(?:[/\\]|$)/.test(entry);
        if (isRelative && isProjectOff()) return [];
        if (isRelative && !root) throw new Error("there is no project root");
        return expandEntry(base, entry).map((path) => ({ path, source }));
      } catch (error) {
        const fix = root ? "correct or narrow the pattern" : "use an absolute path";
        const found = problem("option", `skipped \`${entry}\`: ${messageOf(error)}`, fix);
        problems.push({ ...found, option: "additionalRuleDirectories", subject: entry });
        return [];
      }
    });
  /** @type {RuleDirectory[]} */
  const directories = [
    { path: join(globalDirectory(), "rules"), source: "global" },
    ...expand(root ? [".opencode/rules"] : [], "project"),
    ...expand(options.additionalRuleDirectories, "option"),
    ...editorDirectories(base, editors),
    ...expand(fromCli, "cli"),
  ];
  return { directories, problems };
}

/**
 * The rule folders and single rule files that these editors have in one folder.
 * @type {(folder: string, editors: Editor[]) => RuleDirectory[]}
 */
export function editorDirectories(folder, editors) {
  return editors.flatMap((editor) =>
    [...new Set([...editor.folders, ...editor.files])]
      .map((name) => join(folder, name))
      .flatMap((path) => (isThere(path) ? { path, source: /** @type {const} */ ("editor"), editor } : [])),
  );
}

/** @type {(path: string) => boolean} A broken link counts, so that it is reported. */
function isThere(path) {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}
