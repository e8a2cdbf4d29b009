// Finds the rules whose file condition a touch meets.
import { GlobIndex } from "./glob.js";
import { compileRegex } from "./regex.js";

/** @import { Condition, FileCondition } from "./dialects.js" */
/** @import { Matcher } from "./regex.js" */

/**
 * @template Rule
 * @typedef {{rule: Rule, position: number, condition: FileCondition, matchers?: Matcher[]}} Entry
 */

/** @template {{conditions: Condition[]}} Rule */
export class FileMatcher {
  /** @type {GlobIndex<Entry<Rule>>} */
  #exact = new GlobIndex();
  /** @type {GlobIndex<Entry<Rule>>} */
  #lowerCase = new GlobIndex();
  /** @type {Entry<Rule>[]} */
  #anyPath = [];

  /** @param {Rule[]} rules */
  constructor(rules) {
    rules.forEach((rule, position) => {
      const condition = rule.conditions.find((condition) => condition.key === "files");
      if (!condition) return;
      const entry = { rule, position, condition };
      if (condition.globs.length === 0) this.#anyPath.push(entry);
      else if (condition.ignoresCase) this.#lowerCase.add(entry, condition.globs.map(lowerCase));
      else this.#exact.add(entry, condition.globs);
    });
  }

  /**
   * Takes the relative paths of one file, and asks for its text only if a rule needs it. Keeps the rules' order.
   * @type {(spellings: string[], text: () => string) => Rule[]}
   */
  match(spellings, text) {
    /** @type {string | undefined} */
    let known;
    const textOnce = () => (known ??= text());
    return this.#entriesFor(spellings).flatMap((entry) => (holdsContent(entry, textOnce) ? [entry.rule] : []));
  }

  /**
   * The rules that a file could bring, whatever it holds. That includes those with no globs.
   * @type {(spellings: string[]) => Rule[]}
   */
  matchesPath(spellings) {
    return this.#entriesFor(spellings).map(({ rule }) => rule);
  }

  /** @type {(spellings: string[]) => Entry<Rule>[]} */
  #entriesFor(spellings) {
    const entries = [...this.#exact.match(spellings), ...this.#lowerCase.match(spellings.map(lowerCase))];
    return entries.concat(this.#anyPath).sort((a, b) => a.position - b.position);
  }
}

/** @type {(text: string) => string} */
function lowerCase(text) {
  return text.toLowerCase();
}

/** @type {(entry: Entry<unknown>, text: () => string) => boolean} */
function holdsContent(entry, text) {
  const { contains, regexes } = entry.condition;
  if (contains.length > 0 && !contains.some((literal) => text().includes(literal))) return false;
  if (regexes.length === 0) return true;
  entry.matchers ??= regexes.map(compileRegex);
  const spent = { steps: 0 };
  // Where the work runs out, a rule too many does less harm than one too few.
  return entry.matchers.some((matches) => matches(text(), spent) ?? true);
}
