// Loads the rules as they are on disk now.
import { problem } from "../support/problems.js";
import { readText } from "../support/text-file.js";
import { Catalog } from "./catalog.js";
import { findRuleFiles, skipped } from "./discovery.js";
import { Entry } from "./entry.js";

/** @import { RuleDirectory } from "../config/locations.js" */
/** @import { Problem } from "../support/problems.js" */
/** @import { RuleFile } from "./discovery.js" */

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
   * @returns {{catalog: Catalog, problems: Problem[]}} the problems of reading; the catalog has those of parsing
   */
  load() {
    /** @type {Problem[]} */
    const problems = [];
    const entries = [];
    let size = 0;
    for (const file of findRuleFiles(this.directories, (found) => problems.push(found))) {
      try {
        const entry = this.#read(file);
        size += entry.text.length;
        entries.push(entry);
      } catch (error) {
        problems.push(skipped(file.path, error));
      }
      if (size > MAX_TOTAL_CHARACTERS) {
        const message = "skipped the rules after this one: over 64 MiB are loaded";
        problems.push(problem("rule", message, "remove rules", file.path));
        break;
      }
    }
    const previous = this.#latest.entries;
    const isSame = entries.length === previous.length && entries.every((entry, index) => entry === previous[index]);
    if (!isSame) this.#latest = new Catalog(entries);
    return { catalog: this.#latest, problems };
  }

  /**
   * @param {RuleFile} file
   * @returns {Entry}
   */
  #read(file) {
    const text = readText(file.path);
    const known = this.#latest.entryAt(file.path);
    const isUnchanged = known?.text === text && known.file.directory === file.directory;
    return isUnchanged ? known : new Entry(file, text, this.projectRoot);
  }
}
