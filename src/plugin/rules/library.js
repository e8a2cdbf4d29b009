// Loads the rules as they are on disk now.
import { join } from "node:path";
import { pathWithin } from "../support/paths.js";
import { problem } from "../support/problems.js";
import { readText } from "../support/text-file.js";
import { Catalog } from "./catalog.js";
import { findRuleFiles, skipped } from "./discovery.js";
import { parseRule } from "./format/rule.js";
import { RuleError } from "./format/rule-error.js";

/** @import { RuleDirectory } from "../config/locations.js" */
/** @import { Problem } from "../support/problems.js" */
/** @import { RuleFile } from "./discovery.js" */
/** @import { Meaning } from "./format/rule.js" */

/**
 * `packageRoot` is set if the rule's folder belongs to a package below the project root.
 * @typedef {Meaning & {file: RuleFile, text: string, packageRoot?: string}} Rule
 */

const MAX_TOTAL_CHARACTERS = 64 * 1024 * 1024;

export class Library {
  #latest = new Catalog([]);

  /**
   * @param {RuleDirectory[]} directories
   * @param {string | null} projectRoot
   */
  constructor(directories, projectRoot) {
    this.directories = directories;
    this.projectRoot = projectRoot;
  }

  /**
   * Unchanged files are not parsed again, and sessions that see the same rules share one catalog.
   * @returns {{catalog: Catalog, problems: Problem[]}}
   */
  load() {
    /** @type {Problem[]} */
    const problems = [];
    const rules = [];
    let size = 0;
    for (const file of findRuleFiles(this.directories, (found) => problems.push(found))) {
      try {
        const rule = this.#read(file);
        size += rule.text.length;
        if (rule.body || rule.hooks.length > 0) rules.push(rule);
      } catch (error) {
        if (!(error instanceof RuleError)) problems.push(skipped(file.path, error));
        else problems.push(problem("rule", `skipped: ${error.message}`, error.fix, file.path, error.line));
      }
      if (size > MAX_TOTAL_CHARACTERS) {
        problems.push(
          problem("rule", "skipped the rules after this one: over 64 MiB are loaded", "remove rules", file.path),
        );
        break;
      }
    }
    const previous = this.#latest.rules;
    const isSame = rules.length === previous.length && rules.every((rule, index) => rule === previous[index]);
    if (!isSame) this.#latest = new Catalog(rules);
    return { catalog: this.#latest, problems };
  }

  /**
   * @param {RuleFile} file
   * @returns {Rule}
   */
  #read(file) {
    const text = readText(file.path);
    const known = this.#latest.byPath.get(file.path);
    if (known?.text === text && known.file.directory === file.directory) return known;
    const { source, path } = file.directory;
    const isOwn = source === "global" || source === "project";
    const packageRoot = isOwn ? undefined : this.#packageOf(path);
    return Object.assign(parseRule(text, file.fileName, isOwn), { file, text, packageRoot });
  }

  /**
   * @param {string} directory
   * @returns {string | undefined}
   */
  #packageOf(directory) {
    if (!this.projectRoot) return undefined;
    const owner = pathWithin(this.projectRoot, directory)?.match(/^(.+)\/\.[^/]+\/rules(?:\/|$)/)?.[1];
    return owner && join(this.projectRoot, owner);
  }
}
