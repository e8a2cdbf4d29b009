// Reads rule files, and keeps what they say for as long as they stay the same.
import { statSync } from "node:fs";
import { supportFiles } from "../rules/editors.js";
import { parseRule } from "../rules/parse.js";
import { readText } from "./files.js";
import { slashed } from "./paths.js";
import { problem, skipped } from "./problems.js";
import { RuleIndex } from "./rule-index.js";

/** @import { Problem } from "../types.js" */
/** @import { RuleFile } from "./discovery.js" */

/**
 * @typedef {object} CachedRule
 * @property {RuleFile} file
 * @property {boolean} isSupport
 * @property {string} text
 * @property {number} readAt
 * @property {import("node:fs").Stats} stats
 * @property {ReturnType<typeof parseRule>} [parsed]
 */

const MAX_TOTAL_CHARACTERS = 64 * 1024 * 1024;
/** A file's times are coarse, so they prove nothing about one that had only just changed when it was read. */
const CLOCK_MARGIN = 2000;

export class RuleCache {
  /** @type {Map<string, CachedRule>} */
  #entries = new Map();
  /** @type {RuleIndex | undefined} */
  #ruleIndex;

  /**
   * Gives the same index as last time if nothing has changed. The problems are those of reading.
   * @type {(files: RuleFile[], project: import("./index.js").Project, firstOrder: number) => {ruleIndex: RuleIndex, problems: Problem[]}}
   */
  load(files, project, firstOrder) {
    const supports = supportFiles(files.map(({ path }) => slashed(path)));
    const entries = new Map();
    const problems = [];
    let isSame = this.#ruleIndex?.root === project.root;
    let size = 0;
    for (const file of files) {
      try {
        const known = this.#entries.get(file.path);
        const entry = read(file, supports.has(slashed(file.path)), known);
        entries.set(file.path, entry);
        isSame &&= entry === known;
        size += entry.text.length;
      } catch (error) {
        if (!file.excluded) problems.push(skipped("rule", file.path, error));
      }
      if (size > MAX_TOTAL_CHARACTERS) {
        const message = "skipped the rules after this one: over 64 MiB are loaded";
        problems.push(problem("rule", message, "remove rules", file.path));
        break;
      }
    }
    if (!this.#ruleIndex || !isSame || entries.size !== this.#entries.size) {
      this.#ruleIndex = new RuleIndex(Array.from(entries.values(), parsed), project, firstOrder);
    }
    this.#entries = entries;
    return { ruleIndex: this.#ruleIndex, problems };
  }
}

/** @type {(file: RuleFile, isSupport: boolean, known?: CachedRule) => CachedRule} */
function read(file, isSupport, known) {
  const stats = statSync(file.path);
  const candidate = known?.isSupport === isSupport && isSameFile(file, known.file) ? known : undefined;
  const { ctimeMs, mtimeMs, size } = candidate?.stats ?? {};
  const isUntouched = stats.ctimeMs === ctimeMs && stats.mtimeMs === mtimeMs && stats.size === size;
  if (candidate && isUntouched && candidate.readAt - stats.ctimeMs > CLOCK_MARGIN) return candidate;

  const readAt = Date.now();
  const text = readText(file.path);
  if (text === candidate?.text) return Object.assign(candidate, { stats, readAt });
  return { file, isSupport, text, readAt, stats, parsed: undefined };
}

/**
 * Parsing is quicker once all files are read than between system calls.
 * @type {(entry: CachedRule) => Required<CachedRule>}
 */
function parsed(entry) {
  const { file, text, isSupport } = entry;
  const isOwn = file.directory.source === "global" || file.directory.source === "project";
  entry.parsed ??= parseRule(text, slashed(file.path), { isOwn, isSupport });
  return /** @type {Required<CachedRule>} */ (entry);
}

/** @type {(a: RuleFile, b: RuleFile) => boolean} */
const isSameFile = (a, b) =>
  a.realPath === b.realPath &&
  a.excluded === b.excluded &&
  a.directory.path === b.directory.path &&
  a.directory.source === b.directory.source;
