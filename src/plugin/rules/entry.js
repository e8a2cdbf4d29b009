// One rule file as it was read. It is parsed when first needed, and only once.
import { join } from "node:path";
import { pathWithin } from "../support/paths.js";
import { problem } from "../support/problems.js";
import { skipped } from "./discovery.js";
import { parseRule } from "./format/rule.js";
import { RuleError } from "./format/rule-error.js";

/** @import { Problem } from "../support/problems.js" */
/** @import { RuleFile } from "./discovery.js" */
/** @import { Meaning } from "./format/rule.js" */

/**
 * `packageRoot` is set if the rule's folder belongs to a package below the project root.
 * @typedef {Meaning & {file: RuleFile, packageRoot?: string}} Rule
 */

const LABELS = /(?:(?:description:.*|name:.*|alwaysApply: false|trigger: glob)\n){0,4}/.source;
const GLOBS = /(?:globs|paths):(?:\n {0,4}-)? (?=[^#\n]*[*/.]).*\n(?: {0,4}- .*\n)*/.source;
const ONLY_GLOBS = new RegExp(`^---\n${LABELS}${GLOBS}${LABELS}---\n`);

export class Entry {
  /** @type {{rule?: Rule, problem?: Problem} | undefined} */
  #outcome;

  /**
   * @param {RuleFile} file
   * @param {string} text
   * @param {string | null} projectRoot
   */
  constructor(file, text, projectRoot) {
    this.file = file;
    this.text = text;
    this.projectRoot = projectRoot;
    /** Most rules plainly have globs and nothing else. The first request need not wait for their parsing. */
    this.needsAFile = ONLY_GLOBS.test(text);
  }

  /** @returns {{rule?: Rule, problem?: Problem}} neither, if it has nothing to send or do */
  get outcome() {
    this.#outcome ??= this.#parse();
    return this.#outcome;
  }

  /** @returns {{rule?: Rule, problem?: Problem}} */
  #parse() {
    const { file } = this;
    const isOwn = file.directory.source === "global" || file.directory.source === "project";
    try {
      const meaning = parseRule(this.text, file.fileName, isOwn);
      if (!meaning.body && meaning.hooks.length === 0) return {};
      return { rule: Object.assign(meaning, { file, packageRoot: isOwn ? undefined : this.#packageRoot() }) };
    } catch (error) {
      if (!(error instanceof RuleError)) return { problem: skipped(file.path, error) };
      return { problem: problem("rule", `skipped: ${error.message}`, error.fix, file.path, error.line) };
    }
  }

  /** @returns {string | undefined} */
  #packageRoot() {
    if (!this.projectRoot) return undefined;
    const owner = pathWithin(this.projectRoot, this.file.directory.path)?.match(/^(.+)\/\.[^/]+\/rules(?:\/|$)/)?.[1];
    return owner && join(this.projectRoot, owner);
  }
}
