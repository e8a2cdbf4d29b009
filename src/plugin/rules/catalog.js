// A fixed set of rules, arranged so that each event looks only at those it can affect.
import { isVolatile } from "./conditions.js";
import { FileIndex } from "./file-index.js";

/** @import { Problem } from "../support/problems.js" */
/** @import { Entry, Rule } from "./entry.js" */

export class Catalog {
  /** @type {Map<string, number>} */
  #positions;
  /** @type {FileIndex | undefined} */
  #files;

  /** @param {Entry[]} entries in the order of discovery */
  constructor(entries) {
    this.entries = entries;
    this.#positions = new Map(entries.map(({ file }, position) => [file.path, position]));
    const early = rulesOf(entries.filter(({ needsAFile }) => !needsAFile));
    this.withoutFiles = early.filter(({ conditions }) => conditions.some(({ key }) => key !== "files"));
    this.volatile = this.withoutFiles.filter(({ conditions }) => conditions.some(isVolatile));
    this.hooked = early.filter(({ hooks }) => hooks.length > 0);
  }

  /** @returns {Rule[]} */
  get rules() {
    return rulesOf(this.entries);
  }

  /** @returns {Problem[]} */
  get problems() {
    return this.entries.flatMap(({ outcome }) => outcome.problem ?? []);
  }

  /** @returns {FileIndex} */
  get files() {
    this.#files ??= new FileIndex(this.rules);
    return this.#files;
  }

  /**
   * @param {string} path
   * @returns {Entry | undefined}
   */
  entryAt(path) {
    const position = this.#positions.get(path);
    return position === undefined ? undefined : this.entries[position];
  }

  /**
   * @param {Iterable<Rule>} rules
   * @returns {Rule[]}
   */
  inOrder(rules) {
    const positionOf = (/** @type {Rule} */ { file }) => this.#positions.get(file.path) ?? 0;
    return [...rules].sort((a, b) => positionOf(a) - positionOf(b));
  }
}

/**
 * @param {Entry[]} entries
 * @returns {Rule[]}
 */
function rulesOf(entries) {
  return entries.flatMap(({ outcome }) => outcome.rule ?? []);
}
