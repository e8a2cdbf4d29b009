// A fixed set of rules, arranged so that each event looks only at those it can affect.
import { join } from "node:path";
import { isOnPrompt, isVolatile } from "../rules/conditions.js";
import { packageOf } from "../rules/editors.js";
import { FileMatcher } from "../rules/file-matcher.js";
import { realPath, slashed, within } from "./paths.js";
import { problem } from "./problems.js";

/** @import { LoadedRule, Problem, Project } from "../types.js" */
/** @import { Entry } from "./rule-cache.js" */

/** Rules whose globs count from the same places. */
class Group {
  /** @type {LoadedRule[]} */
  rules = [];
  /** @type {FileMatcher<LoadedRule> | undefined} */
  #matcher;

  get matcher() {
    this.#matcher ??= new FileMatcher(this.rules);
    return this.#matcher;
  }
}

export class RuleIndex {
  /** @type {LoadedRule[]} in the order of discovery, with those that are excluded */
  rules = [];
  /** @type {Problem[]} */
  problems = [];
  #inside = new Group();
  #outside = new Group();
  /** @type {Map<string, Group>} */
  #packages = new Map();

  /**
   * @param {Required<Entry>[]} entries
   * @param {Project} project
   */
  constructor(entries, project) {
    const { root } = project;
    this.root = root;
    this.base = project.base;
    for (const { file, parsed } of entries) {
      for (const { message, fix, line } of file.excluded ? [] : parsed.diagnostics) {
        this.problems.push(problem("rule", message, fix, file.path, line));
      }
      if (!parsed.rule) continue;
      const fromRoot = root === null ? undefined : within(root, file.path);
      const owner = fromRoot && file.directory.source !== "project" ? packageOf(fromRoot) : undefined;
      const rule = load(parsed.rule, file, project.idOf(file.path), this.rules.length);
      this.rules.push(rule);
      if (root && owner) rule.packageRoot = join(root, owner);
      if (rule.packageRoot && !this.#packages.has(rule.packageRoot)) this.#packages.set(rule.packageRoot, new Group());
      const group = this.#packages.get(rule.packageRoot ?? "") ?? (fromRoot ? this.#inside : this.#outside);
      if (!rule.excluded) group.rules.push(rule);
    }
    const active = this.rules.filter(({ excluded }) => !excluded);
    this.byId = new Map(active.map((rule) => [rule.id, rule]));
    this.steady = active.filter(needsNoFile);
    this.prompted = this.steady.filter(({ conditions }) => conditions.some(isOnPrompt));
    this.volatile = this.steady.filter(({ conditions }) => conditions.some(isVolatile));
    this.hooked = active.filter(({ hooks }) => hooks.length > 0);
    this.importing = active.filter(({ editor }) => editor?.imports);
  }

  /** @type {(id: string) => LoadedRule | undefined} */
  ruleAt(id) {
    return this.byId.get(id);
  }

  /** @type {(packageRoot: string) => LoadedRule[]} */
  steadyIn(packageRoot) {
    return this.#packages.get(packageRoot)?.rules.filter(needsNoFile) ?? [];
  }

  /**
   * The packages that a file lies in, and the rules whose file condition it meets, by either of its paths.
   * @type {(path: string, real: string, text: () => string) => {packages: string[], matched: LoadedRule[]}}
   */
  match(path, real, text) {
    return this.#ask(path, real, (matcher, spellings) => matcher.match(spellings, text));
  }

  /**
   * Goes by globs alone, whatever the file holds.
   * @type {(path: string, real?: string) => ReturnType<RuleIndex["match"]>}
   */
  matchPath(path, real = realPath(path)) {
    return this.#ask(path, real, (matcher, spellings) => matcher.matchesPath(spellings));
  }

  /** @type {(path: string, real: string, ask: (matcher: Group["matcher"], spellings: string[]) => LoadedRule[]) => ReturnType<RuleIndex["match"]>} */
  #ask(path, real, ask) {
    const paths = path === real ? [path] : [path, real];
    const below = (/** @type {string} */ folder) => paths.flatMap((spelling) => within(folder, spelling) || []);
    const fromBase = below(this.base);
    const packages = [...this.#packages.keys()].filter((folder) => below(folder).length > 0);
    // A file outside the project lies in a folder that no glob can name, so only `**` reaches it.
    const anywhere =
      fromBase.length > 0 ? fromBase : paths.map((spelling) => `…/${slashed(spelling).replace(/^\//, "")}`);
    const matched = [
      ...ask(this.#outside.matcher, anywhere),
      ...ask(this.#inside.matcher, fromBase),
      ...packages.flatMap((folder) => {
        const { matcher } = /** @type {Group} */ (this.#packages.get(folder));
        return ask(matcher, [...fromBase, ...below(folder)]);
      }),
    ];
    return { packages, matched };
  }
}

/** @type {(rule: LoadedRule) => boolean} */
const needsNoFile = ({ conditions }) => conditions.some(({ key }) => key !== "files");

/** @type {(rule: import("../rules/parse.js").Rule, file: Entry["file"], id: string, order: number) => LoadedRule} */
function load(rule, { path, realPath, displayPath, directory, excluded, isLinked }, id, order) {
  const { name, body, description } = rule;
  const requiredReads = isLinked ? [realPath] : [];
  const text = { key: `rule ${id}`, kind: "rule", path, realPath, order, body, name, description, requiredReads };
  const place = { path, id, directory, displayPath, excluded, packageRoot: undefined, text };
  return /** @type {LoadedRule} */ (Object.assign({}, rule, place));
}
