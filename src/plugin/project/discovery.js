// Finds the rule files that a list of folders, single files and globs stands for.
import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { isRuleFile } from "../rules/editors.js";
import { compileName, expandGlobs, isLiteral } from "../rules/glob.js";
import { absolute, realPath, slashed, within } from "./paths.js";
import { isMissing, skipped } from "./problems.js";

/** @import { Problem, RuleDirectory } from "../types.js" */

/**
 * @typedef {object} RuleFile
 * @property {string} path
 * @property {string} realPath
 * @property {string} displayPath
 * @property {RuleDirectory} directory
 * @property {boolean} isLinked whether a link that the user did not list leads to it
 * @property {boolean} excluded
 */

const MAX_RULES = 20_000;
const MAX_ENTRIES = 100_000;

class TooLarge extends Error {}

/** @type {(count: number) => void} */
function checkEntries(count) {
  if (count > MAX_ENTRIES) throw new TooLarge(`it holds more than ${MAX_ENTRIES} files and folders`);
}

/**
 * The folders and rule files that an entry of `additionalRuleDirectories` stands for. One that exists is taken
 * literally, as is one that matches nothing. Throws if it is malformed or reaches too far.
 * @type {(base: string, entry: string) => string[]}
 */
export function expandEntry(base, entry) {
  const literal = absolute(base, entry);
  if (existsSync(literal) || (isLiteral(slashed(entry)) && !entry.includes("{"))) return [literal];
  let entries = 0;
  /** @type {(path: string, segments: string[]) => string[]} */
  const expand = (path, [segment, ...rest]) => {
    if (segment === undefined)
      return isDirectory(path) || (isRuleFile(slashed(path)) && existsSync(path)) ? [path] : [];
    if (isLiteral(segment) || existsSync(join(path, segment))) return expand(join(path, segment), rest);
    const children = isDirectory(path) ? entriesOf(path) : [];
    entries += children.length;
    checkEntries(entries);
    if (segment !== "**") {
      const matches = compileName(segment);
      return children.flatMap(({ name }) => (matches(name) ? expand(join(path, name), rest) : []));
    }
    // Dependencies, other worktrees and links are not the project's own.
    const folders = children.filter((child) => child.isDirectory() && !/^\.|^node_modules$/.test(child.name));
    return [...expand(path, rest), ...folders.flatMap(({ name }) => expand(join(path, name), [segment, ...rest]))];
  };
  const found = expandGlobs([slashed(entry)]).flatMap((pattern) => {
    const segments = pattern.split("/");
    const isRooted = /^(?:~|\w:|)$/.test(segments[0]);
    return expand(isRooted ? absolute(base, `${segments.shift()}/`) : base, segments);
  });
  return found.length > 0 ? [...new Set(found)] : [literal];
}

/**
 * Gives each file once, under the path by which it was first found. A folder counts whole or not at all.
 * @param {RuleDirectory[]} directories
 * @param {string | null} root
 * @param {(...paths: string[]) => boolean} isExcluded
 * @returns {{files: RuleFile[], problems: Problem[]}}
 */
export function findRuleFiles(directories, root, isExcluded) {
  /** @type {RuleFile[]} */
  const files = [];
  /** @type {Problem[]} */
  const problems = [];
  /** @type {Set<string>} real paths, in the order in which they were reached */
  const reached = new Set();
  const isNew = (/** @type {string} */ real) => reached.size < reached.add(real).size;

  for (const directory of directories) {
    const before = { files: files.length, reached: reached.size };
    let entries = 0;
    // The links on the way to a folder outside the project are the user's own.
    const trusted = root && within(root, directory.path) !== undefined ? directory.path : realPath(directory.path);

    /** @type {(path: string, real: string, displayPath: string, entry: import("node:fs").Dirent | import("node:fs").Stats) => void} */
    const visit = (path, real, displayPath, entry) => {
      const isListed = path === directory.path;
      try {
        const target = entry.isSymbolicLink() ? realpathSync.native(path) : real;
        const kind = entry.isSymbolicLink() ? statSync(target) : entry;
        if (kind.isDirectory()) {
          const children = isNew(target) ? entriesOf(path).filter(({ name }) => name[0] !== ".") : [];
          entries += children.length;
          checkEntries(entries);
          const prefix = isListed ? "" : `${displayPath}/`;
          for (const child of children) {
            visit(path + sep + child.name, target + sep + child.name, prefix + child.name, child);
          }
        } else if (isRuleFile(slashed(path))) {
          const excluded = isExcluded(path, target);
          if (!kind.isFile() || (target !== path && !isRuleFile(slashed(target)))) {
            throw new Error("it does not lead to a Markdown file");
          }
          // An excluded link must not hide its target.
          if (!isNew(excluded ? path : target)) return;
          const isLinked = target !== trusted + path.slice(directory.path.length);
          files.push({ path, realPath: target, displayPath, directory, isLinked, excluded });
          if (files.length > MAX_RULES) throw new TooLarge(`it would make more than ${MAX_RULES} rules`);
        } else if (isListed) throw new Error("it is neither a folder nor a rule file");
      } catch (error) {
        if (error instanceof TooLarge) throw error;
        const matters = isListed || isRuleFile(slashed(path)) || !isMissing(error);
        if (matters && !isExcluded(path)) problems.push(skipped("rule", path, error));
      }
    };

    try {
      const name = basename(directory.path);
      visit(directory.path, join(realPath(dirname(directory.path)), name), name, lstatSync(directory.path));
    } catch (error) {
      if (error instanceof TooLarge) problems.push(skipped("rule", directory.path, error));
      files.length = before.files;
      for (const real of [...reached].slice(before.reached)) reached.delete(real);
    }
  }
  return { files, problems };
}

/** @type {(path: string) => import("node:fs").Dirent[]} */
const entriesOf = (path) => readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));

/** @type {(path: string) => boolean} */
const isDirectory = (path) => existsSync(path) && statSync(path).isDirectory();
