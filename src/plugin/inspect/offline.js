// What the binary runs for `check`, `rules` and `migrate`: one JSON request in, one JSON answer out, and no OpenCode.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import process from "node:process";
import { readText } from "../project/files.js";
import { openProject } from "../project/index.js";
import { ancestors } from "../project/paths.js";
import { inventory } from "./inventory.js";
import { report, withUndelivered } from "./report.js";
import { imaginedState, viewOf } from "./view.js";

/**
 * @typedef {{ask: "load", root: string, options: unknown, files: string[]}} Load
 * @typedef {{ask: "imagine", root: string, question: {files: string[], prompt?: string, packages?: string[], additionalRuleDirectories: string[]}}} Imagine
 */

/** @type {(request: Load | Imagine) => object} */
function answer(request) {
  const directory = request.root;
  const worktree = ancestors(directory).find((folder) => existsSync(join(folder, ".git"))) ?? parse(directory).root;
  if (request.ask === "load") {
    const project = openProject({ directory, worktree, options: request.options, assumedRoot: directory });
    return inventory(project, request.files);
  }
  const project = openProject({ directory, worktree });
  const view = viewOf(project, imaginedState(project, request.question), { branch: branchOf(worktree) });
  const listed = (request.question.packages ?? []).map((folder) => join(project.directory, folder));
  const packages = new Set([...listed, ...view.state.packages]);
  const inspection = report(view, project.problems(view.state.searched, packages), packages);
  const more = request.question.additionalRuleDirectories;
  return more.length > 0 ? withUndelivered(inspection, project.withFolders(more)) : inspection;
}

/**
 * Read from the file, since git would obey the repository's config.
 * @type {(worktree: string) => string | undefined}
 */
function branchOf(worktree) {
  try {
    const git = join(worktree, ".git");
    const folder = statSync(git).isFile() ? resolve(worktree, readText(git).replace("gitdir:", "").trim()) : git;
    return readText(join(folder, "HEAD")).match(/^ref: refs\/heads\/(.+)/)?.[1];
  } catch {
    return undefined;
  }
}

/**
 * Half of a surrogate pair, which a shortened message may end in, is no JSON to the binary.
 * @type {(json: string) => string}
 */
const wellFormed = (json) => json.replace(/(\\\\)|\\ud[89a-f]../g, (_, backslash) => backslash ?? "\ufffd");

process.stdout.write(wellFormed(JSON.stringify(answer(JSON.parse(readFileSync(0, "utf8"))))));
