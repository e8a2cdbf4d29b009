// Finds the rules whose file condition a touch meets.
import { locateWithin, pathWithin } from "../support/paths.js";
import { GlobIndex } from "./match/glob-index.js";

/** @import { Touch } from "../delivery/source.js" */
/** @import { Rule } from "./entry.js" */
/** @import { FileCondition } from "./format/condition-fields.js" */

export class FileIndex {
  /** @type {Map<string | undefined, {index: GlobIndex<Rule>, anyPath: Rule[]}>} by package, built on first use */
  #fileRules = new Map();

  /** @param {Rule[]} rules */
  constructor(rules) {
    this.rules = rules;
    /** @type {Map<string, Rule[]>} */
    this.packages = new Map();
    for (const rule of rules) {
      const { packageRoot } = rule;
      if (packageRoot && !this.packages.has(packageRoot)) this.packages.set(packageRoot, []);
      if (packageRoot) this.packages.get(packageRoot)?.push(rule);
    }
  }

  /**
   * @param {Touch} touch
   * @param {string} base what globs are relative to
   * @returns {{packages: string[], matched: Rule[]}}
   */
  match(touch, base) {
    const fromBase = locateWithin(base, touch.path);
    const packages = [];
    const matched = this.#matchIn(undefined, touch, fromBase ? [fromBase] : []);
    for (const root of this.packages.keys()) {
      const prefix = `${pathWithin(base, root)}/`;
      if (!fromBase?.startsWith(prefix)) continue;
      packages.push(root);
      matched.push(...this.#matchIn(root, touch, [fromBase, fromBase.slice(prefix.length)]));
    }
    return { packages, matched };
  }

  /**
   * @param {string | undefined} packageRoot
   * @param {Touch} touch
   * @param {string[]} spellings
   * @returns {Rule[]}
   */
  #matchIn(packageRoot, touch, spellings) {
    const { index, anyPath } = this.#fileRulesOf(packageRoot);
    /** @type {string | undefined} */
    let text;
    return [...index.match(...spellings.map((path) => path.split("/"))), ...anyPath].filter((rule) => {
      const literals = fileConditionOf(rule)?.contains ?? [];
      if (literals.length > 0) text ??= touch.text();
      return literals.length === 0 || literals.some((literal) => text?.includes(literal));
    });
  }

  /**
   * @param {string | undefined} packageRoot
   * @returns {{index: GlobIndex<Rule>, anyPath: Rule[]}}
   */
  #fileRulesOf(packageRoot) {
    const built = this.#fileRules.get(packageRoot);
    if (built) return built;
    /** @type {[Rule, string[]][]} */
    const globLists = [];
    const anyPath = [];
    for (const rule of (packageRoot && this.packages.get(packageRoot)) || this.rules) {
      const condition = rule.packageRoot === packageRoot && fileConditionOf(rule);
      if (condition && condition.globs.length > 0) globLists.push([rule, condition.globs]);
      else if (condition) anyPath.push(rule);
    }
    const fileRules = { index: new GlobIndex(globLists), anyPath };
    this.#fileRules.set(packageRoot, fileRules);
    return fileRules;
  }
}

/**
 * @param {Rule} rule
 * @returns {FileCondition | undefined}
 */
function fileConditionOf({ conditions }) {
  return conditions.find((condition) => condition.key === "files");
}
