// Where the project and its rule folders are.
import { join, parse, resolve } from "node:path";
import { ancestors, homeDirectory, realPath } from "../support/paths.js";

/** @typedef {{path: string, source: "global" | "project" | "option" | "cli"}} RuleDirectory */

/** @returns {string} */
function globalConfigDirectory() {
  const { OPENCODE_CONFIG_DIR, XDG_CONFIG_HOME } = process.env;
  return resolve(OPENCODE_CONFIG_DIR || join(XDG_CONFIG_HOME || join(homeDirectory(), ".config"), "opencode"));
}

/**
 * The directory whose `.opencode/` holds the running package, else OpenCode's project directory.
 * @param {{directory: string, project: {directory: string}}} location
 * @param {string} packageDirectory
 * @returns {string | null} null where OpenCode takes the whole file system for the project
 */
export function findProjectRoot({ directory, project }, packageDirectory) {
  const installed = realPath(packageDirectory);
  if (installed !== realPath(join(globalConfigDirectory(), "toolkit"))) {
    for (const ancestor of ancestors(directory)) {
      if (realPath(join(ancestor, ".opencode/toolkit")) === installed) return ancestor;
    }
  }
  return project.directory === parse(project.directory).root ? null : project.directory;
}

/**
 * @param {string | null} projectRoot
 * @param {string[]} additional
 * @returns {RuleDirectory[]} in the order of discovery
 */
export function ruleDirectories(projectRoot, additional) {
  /** @type {RuleDirectory[]} */
  const directories = [{ path: join(globalConfigDirectory(), "rules"), source: "global" }];
  if (projectRoot) directories.push({ path: join(projectRoot, ".opencode/rules"), source: "project" });
  for (const path of additional) directories.push({ path, source: "option" });
  return directories;
}
