// Follows one session, and says which rules apply to it.
import { fingerprint } from "../delivery/markup.js";
import { locateWithin } from "../support/paths.js";
import { isVolatile, whyMatched, whyNotMatched } from "./conditions.js";
import { fireHooks } from "./hooks.js";
import { listRule } from "./listing.js";
import { isCI, projectKinds } from "./match/environment.js";
import { Prompt } from "./match/prompt.js";
import { settingOf } from "./setting.js";

/** @import { Call, Firing, Item, Received, Reference, Request, Touch, Tracker } from "../delivery/source.js" */
/** @import { Findings } from "../inspect/definition.js" */
/** @import { Problem } from "../support/problems.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Facts } from "./conditions.js" */
/** @import { RulesContext } from "./index.js" */
/** @import { Rule } from "./entry.js" */

/** @implements {Tracker} */
export class RuleTracker {
  #context;
  #catalog;
  #problems;
  #note;
  /** @type {Facts} */
  #facts;
  /** @type {Set<string>} */
  #enteredPackages = new Set();

  /**
   * @param {RulesContext} context
   * @param {{catalog: Catalog, problems: Problem[]}} loaded
   * @param {(note: string) => void} note
   */
  constructor(context, { catalog, problems }, note) {
    this.#context = context;
    this.#catalog = catalog;
    this.#problems = problems;
    this.#note = note;
    /** @type {string[] | undefined} */
    let kinds;
    this.#facts = {
      matchedFiles: new Map(),
      prompt: undefined,
      projectKinds: () => (kinds ??= projectKinds(context.base)),
      isCI: isCI(process.env),
      setting: undefined,
    };
  }

  /**
   * @param {string} text
   * @returns {Item[]}
   */
  prompt(text) {
    this.#facts.prompt = new Prompt(text);
    return this.#items(this.#catalog.withoutFiles);
  }

  /**
   * @param {Touch} touch
   * @returns {Item[]}
   */
  touch(touch) {
    const { base } = this.#context;
    const { files } = this.#catalog;
    const { packages, matched } = files.match(touch, base);
    if (packages.length + matched.length === 0) return [];
    for (const rule of matched.filter((rule) => !this.#facts.matchedFiles.has(rule))) {
      this.#facts.matchedFiles.set(rule, locateWithin(base, touch.path) ?? touch.path);
      if (rule.needsAll) this.#note(`files:${rule.file.path}`);
    }
    for (const root of packages) {
      this.#enteredPackages.add(root);
      this.#note(`package:${root}`);
    }
    const affected = new Set([...matched, ...packages.flatMap((root) => files.packages.get(root) ?? [])]);
    return this.#items(this.#catalog.inOrder(affected));
  }

  /**
   * @param {Request} request
   * @param {(reference: Reference) => boolean} isGiven
   * @returns {Promise<Item[]>}
   */
  async request(request, isGiven) {
    const rules = this.#catalog.volatile;
    if (rules.length === 0) return [];
    this.#facts.setting = await settingOf(this.#context.host, request, rules);
    return rules.flatMap((rule) => {
      // Once it has matched, a later prompt without its keyword does not take it away.
      const restIsMet = !rule.needsAll || isGiven({ kind: "rule", path: rule.file.path });
      const reason = whyMatched(rule, restIsMet ? rule.conditions.filter(isVolatile) : rule.conditions, this.#facts);
      return reason && rule.body && this.#isInPlay(rule) ? [{ ...ruleItem(rule, reason), passes: true }] : [];
    });
  }

  /**
   * @param {Call} call
   * @returns {Firing[]}
   */
  call(call) {
    const isTarget = (/** @type {string} */ root) => call.touches.some(({ path }) => locateWithin(root, path));
    const rules = this.#catalog.hooked.filter((rule) => this.#isInPlay(rule) || isTarget(rule.packageRoot ?? ""));
    return fireHooks(rules, call, this.#context).map(({ rule, reason, blocks, run }) => ({
      item: rule.body || blocks ? ruleItem(rule, reason) : undefined,
      blocks,
      run,
    }));
  }

  /**
   * @param {string} note
   * @returns {void}
   */
  recall(note) {
    const [, topic, path] = note.match(/^(files|package):(.*)$/s) ?? [];
    const rule = this.#catalog.entryAt(path)?.outcome.rule;
    if (topic === "package") this.#enteredPackages.add(path);
    else if (rule && !this.#facts.matchedFiles.has(rule)) this.#facts.matchedFiles.set(rule, "a matching file");
  }

  /**
   * @param {Reference & {digest?: string}} reference
   * @param {string} reason
   * @returns {Item | undefined}
   */
  restore({ kind, path, digest }, reason) {
    const rule = this.#catalog.entryAt(path)?.outcome.rule;
    if (kind === "available-rule") return rule?.isOffered ? offerItem(rule) : undefined;
    if (kind !== "rule") return undefined;
    const found = rule ?? this.#catalog.rules.find((moved) => fingerprint(ruleItem(moved, reason)) === digest);
    return found && ruleItem(found, reason);
  }

  /**
   * @param {Received[]} given
   * @returns {Findings}
   */
  inspect(given) {
    const reasons = new Map(given.filter(({ kind }) => kind === "rule").map(({ path, reason }) => [path, reason]));
    const rules = this.#catalog.rules.map((rule) => {
      const reason = reasons.get(rule.file.path);
      return listRule(rule, this.#context.projectRoot, {
        active: reason !== undefined,
        reason: reason ?? this.#whyNot(rule),
      });
    });
    const problems = [...this.#problems, ...this.#catalog.problems];
    return { rules, problems: problems.sort((a, b) => `${a.path}`.localeCompare(`${b.path}`)) };
  }

  /**
   * @param {Rule} rule
   * @returns {string}
   */
  #whyNot(rule) {
    if (!this.#isInPlay(rule)) return "no file in its package has been touched";
    return rule.isOffered ? "offered to the model, which may read it" : whyNotMatched(rule, this.#facts);
  }

  /**
   * @param {Rule} rule
   * @returns {boolean}
   */
  #isInPlay({ packageRoot }) {
    return !packageRoot || this.#enteredPackages.has(packageRoot);
  }

  /**
   * @param {Rule[]} rules
   * @returns {Item[]}
   */
  #items(rules) {
    const items = [];
    for (const rule of rules) {
      if (!rule.body || !this.#isInPlay(rule)) continue;
      const steady = rule.conditions.filter((condition) => !isVolatile(condition));
      const passes = rule.needsAll && steady.length < rule.conditions.length;
      const reason = whyMatched(rule, passes ? rule.conditions : steady, this.#facts);
      if (reason) items.push({ ...ruleItem(rule, reason), passes });
      else if (rule.isOffered) items.push(offerItem(rule));
    }
    return items;
  }
}

/**
 * @param {Rule} rule
 * @param {string} reason
 * @returns {Item}
 */
function ruleItem({ file, name, body }, reason) {
  return { kind: "rule", path: file.path, attributes: { name }, text: body, reason };
}

/**
 * @param {Rule} rule
 * @returns {Item}
 */
function offerItem({ file, name, description }) {
  return { kind: "available-rule", path: file.path, attributes: { name }, text: description, reason: "on demand" };
}
