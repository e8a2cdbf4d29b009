// Finds the rule files in a list of folders.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import { messageOf, problem } from "../support/problems.js";

/** @import { RuleDirectory } from "../config/locations.js" */
/** @import { Report } from "../support/problems.js" */

/** @typedef {{path: string, displayPath: string, fileName: string, directory: RuleDirectory}} RuleFile */

const MAX_RULES = 20_000;
const MAX_ENTRIES = 100_000;
const MARKDOWN = /\.mdc?$/i;

class TooLarge extends Error {}

/**
 * @param {RuleDirectory[]} directories
 * @param {Report} report
 * @returns {RuleFile[]} each once, under the path by which it was first found
 */
export function findRuleFiles(directories, report) {
  /** @type {RuleFile[]} */
  let files = [];
  /** @type {Set<string>} */
  let reached = new Set();
  for (const directory of directories) {
    const walk = new Walk(directory, reached, MAX_RULES - files.length, report);
    try {
      walk.enter(directory.path, realpathSync(directory.path), "");
      files = files.concat(walk.files);
      reached = walk.reached;
    } catch (error) {
      if (!isMissing(error)) report(skipped(directory.path, error));
    }
  }
  return files;
}

/** The scan of one folder, which counts whole or not at all. */
class Walk {
  /** @type {RuleFile[]} */
  files = [];
  #entries = 0;

  /**
   * @param {RuleDirectory} directory
   * @param {Set<string>} reached the real paths that earlier folders led to
   * @param {number} room how many more rules may load
   * @param {Report} report
   */
  constructor(directory, reached, room, report) {
    this.directory = directory;
    this.reached = new Set(reached);
    this.room = room;
    this.report = report;
  }

  /**
   * @param {string} path
   * @param {string} real
   * @param {string} displayPrefix
   * @returns {void}
   */
  enter(path, real, displayPrefix) {
    if (!this.#isNew(real)) return;
    const entries = readdirSync(path, { withFileTypes: true }).filter(({ name }) => name[0] !== ".");
    this.#entries += entries.length;
    if (this.#entries > MAX_ENTRIES) throw new TooLarge(`it holds more than ${MAX_ENTRIES} files and folders`);

    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const child = path + sep + entry.name;
      const displayPath = displayPrefix + entry.name;
      const isRule = MARKDOWN.test(entry.name);
      try {
        const isLink = entry.isSymbolicLink();
        const target = isLink ? realpathSync(child) : real + sep + entry.name;
        const kind = isLink ? statSync(target) : entry;
        if (kind.isDirectory()) this.enter(child, target, `${displayPath}/`);
        else if (!isRule) continue;
        else if (!kind.isFile() || !MARKDOWN.test(target)) throw new Error("it does not lead to a Markdown file");
        else if (this.#isNew(target))
          this.#add({ path: child, displayPath, fileName: entry.name, directory: this.directory });
      } catch (error) {
        if (error instanceof TooLarge) throw error;
        if (isRule || !isMissing(error)) this.report(skipped(child, error));
      }
    }
  }

  /**
   * @param {RuleFile} file
   * @returns {void}
   */
  #add(file) {
    if (this.files.push(file) > this.room) throw new TooLarge(`it would make more than ${MAX_RULES} rules`);
  }

  /**
   * @param {string} real
   * @returns {boolean}
   */
  #isNew(real) {
    return this.reached.size < this.reached.add(real).size;
  }
}

/**
 * @param {string} path
 * @param {unknown} error
 * @returns {import("../support/problems.js").Problem}
 */
export function skipped(path, error) {
  return problem("rule", `skipped: ${messageOf(error)}`, "correct it, or move it out of the rule folders", path);
}

/**
 * @param {unknown} error from the file system
 * @returns {boolean}
 */
function isMissing(error) {
  return error instanceof Error && "code" in error && error.code === "ENOENT";
}
