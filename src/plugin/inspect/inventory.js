// Every text that a project can send, and which of its files bring which. src/engine/loaded.rs explains the fields.
import { dirname, join } from "node:path";
import { estimateTokens } from "../delivery/markup.js";
import { openProject } from "../project/index.js";
import { systemFiles } from "../project/system-files.js";
import { describe } from "../rules/conditions.js";
import { expandGlobs } from "../rules/glob.js";
import { imaginedState, tokensOfRequest, viewOf } from "./view.js";

/** @import { InstructionFile, LoadedRule, Project, Text } from "../types.js" */
/** @typedef {"always" | "conditional" | "offered" | "named" | "excluded"} Delivery */

/**
 * @typedef {object} Item
 * @property {"rule" | "instructions" | "import"} kind
 * @property {string} path
 * @property {string} sent
 * @property {number} tokens
 * @property {Delivery} delivery
 * @property {string[]} [globs]
 * @property {boolean} [matchesAFile]
 */

/** A file that is reached in several ways is delivered in the first of them. */
const DELIVERIES = ["always", "conditional", "offered", "named", "excluded"];

/**
 * `files` count from the project's directory.
 * @type {(launch: import("../project/install.js").Launch, input: {options: unknown, files: string[]}) => object}
 */
export function answer(launch, { options, files }) {
  const project = openProject({ ...launch, options: options ?? undefined, assumedRoot: launch.directory });
  const { composition } = viewOf(project, imaginedState(project, {}), { supplied: systemFiles(project, []) }).selection;
  const texts = new Texts(project, (text) => composition.parts.has(text.key));
  const paths = files.map((file) => join(project.directory, file));
  const packages = new Set(
    [project.directory, ...new Set(paths.map(dirname))].flatMap((folder) => project.packagesOf(folder)),
  );
  for (const { rules } of project.ruleIndexes(packages)) for (const rule of rules) texts.add(rule);

  const instructionsIn = remembered((/** @type {string} */ folder) => project.instructionsIn(folder).files);
  const instructionsFor = remembered((/** @type {string} */ folder) =>
    project.foldersFor(folder).flatMap((above) => instructionsIn.get(above)),
  );
  for (const file of project.startFolders.flatMap(instructionsIn.get)) texts.add(file);
  for (const file of paths.flatMap((path) => instructionsFor.get(dirname(path)))) texts.add(file);
  texts.addImports();

  /** @type {Map<string, {texts: number[], files: number[]}>} */
  const groups = new Map();
  for (const [index, path] of paths.entries()) {
    const brought = texts.broughtBy([...rulesFor(project, path, texts), ...instructionsFor.get(dirname(path))]);
    const key = brought.join();
    if (!groups.has(key)) groups.set(key, { texts: brought, files: [] });
    groups.get(key)?.files.push(index);
  }
  groups.delete("");

  return {
    options: project.options,
    texts: texts.items,
    groups: [...groups.values()],
    problems: project.problems(instructionsIn.keys(), packages),
    firstRequest: tokensOfRequest(composition),
  };
}

/**
 * The rules that a touch can bring, whatever the file holds and the prompt says.
 * @type {(project: Project, path: string, texts: Texts) => LoadedRule[]}
 */
function rulesFor(project, path, texts) {
  // The binary's walk follows no link, so a link's target is asked about by itself.
  const location = project.locate(path, path);
  const matched = project.rulesMatching(location);
  const byGlob = matched.filter((rule) => globsOf(rule).length > 0);
  for (const { text } of byGlob) Object.assign(texts.at(text.realPath) ?? {}, { matchesAFile: true });
  const ofPackages = location.packages.flatMap(project.packageRules).flatMap((rules) => rules.fileIndependent);
  return [...byGlob, ...ofPackages.filter(({ conditions }) => conditions.some(({ key }) => key === "always"))];
}

/** Lists each file once, however many links and imports lead to it. */
class Texts {
  /** @type {Item[]} */
  items = [];
  /** @type {Map<string | undefined, number>} by real path */
  #positions = new Map();
  /** @type {Map<LoadedRule | InstructionFile, number[]>} the positions of a file and its imports */
  #bundles = new Map();
  #project;
  #isInFirstRequest;

  /**
   * @param {Project} project
   * @param {(text: Text) => boolean} isInFirstRequest
   */
  constructor(project, isInFirstRequest) {
    this.#project = project;
    this.#isInFirstRequest = isInFirstRequest;
  }

  /** @type {(realPath?: string) => Item | undefined} */
  at(realPath) {
    return this.items[this.#positions.get(realPath) ?? -1];
  }

  /** @type {(file: LoadedRule | InstructionFile) => void} */
  add(file) {
    if (this.#bundles.has(file)) return;
    const facts = { ...("text" in file ? factsOf(file) : this.#governed(file)), editor: file.editor?.name };
    const imports = this.#project.importsOf(file).texts.map(({ path }) => path);
    const kind = "text" in file ? "rule" : "instructions";
    this.#bundles.set(file, [this.#put(textOf(file), kind, this.#deliveryOf(file), { ...facts, imports })]);
  }

  /** They come last, so that a file which is imported too is listed as what it is by itself. */
  addImports() {
    for (const [file, bundle] of this.#bundles) {
      if (file.excluded) continue;
      const facts = "text" in file ? { package: file.packageRoot } : this.#governed(file);
      const { texts } = this.#project.importsOf(file);
      bundle.push(...texts.map((text) => this.#put(text, "import", this.#deliveryOf(file), facts)));
    }
  }

  /** @type {(files: (LoadedRule | InstructionFile)[]) => number[]} */
  broughtBy(files) {
    const positions = new Set(files.flatMap((file) => this.#bundles.get(file) ?? []));
    return [...positions].filter((position) => this.items[position].delivery === "conditional").sort((a, b) => a - b);
  }

  /** @type {(text: Text, kind: Item["kind"], delivery: Delivery, facts: object) => number} */
  #put({ path, realPath, body }, kind, delivery, facts) {
    const position = this.#positions.get(realPath) ?? this.items.length;
    this.#positions.set(realPath, position);
    this.items[position] ??= { kind, path, sent: body, tokens: estimateTokens(body), delivery, ...facts };
    const item = this.items[position];
    if (DELIVERIES.indexOf(delivery) < DELIVERIES.indexOf(item.delivery)) item.delivery = delivery;
    return position;
  }

  /** @type {(file: LoadedRule | InstructionFile) => Delivery} */
  #deliveryOf(file) {
    if (file.excluded) return "excluded";
    if (!("text" in file)) return this.#project.startFolders.includes(file.directory) ? "always" : "conditional";
    if (this.#isInFirstRequest(file.text)) return "always";
    if (file.hooks.length > 0 || file.conditions.some(({ key }) => key !== "named")) return "conditional";
    return file.isOffered ? "offered" : "named";
  }

  /** @type {(file: InstructionFile) => object} */
  #governed({ directory }) {
    return { package: this.#project.startFolders.includes(directory) ? undefined : directory, onlyGlobs: true };
  }
}

/** @type {(rule: LoadedRule) => object} */
function factsOf(rule) {
  const { conditions, hooks, packageRoot, bodyLine } = rule;
  const onlyGlobs = conditions.every((condition) =>
    condition.key === "files" ? condition.contains.length + condition.regexes.length === 0 : condition.key === "always",
  );
  return {
    conditions: conditions.flatMap((condition) => (condition.key === "always" ? [] : describe(condition, rule))),
    globs: globsOf(rule),
    patterns: expandGlobs(globsOf(rule)),
    package: packageRoot,
    hasHooks: hooks.length > 0,
    hasFrontMatter: bodyLine > 2,
    onlyGlobs,
  };
}

/** @type {(rule: LoadedRule) => string[]} */
const globsOf = ({ conditions }) => conditions.find((condition) => condition.key === "files")?.globs ?? [];

/** @type {(file: LoadedRule | InstructionFile) => Text} */
const textOf = (file) => ("text" in file ? file.text : file);

/** @type {<T>(work: (key: string) => T) => {get: (key: string) => T, keys: () => Iterable<string>}} */
function remembered(work) {
  const known = new Map();
  return { get: (key) => known.get(key) ?? known.set(key, work(key)).get(key), keys: () => known.keys() };
}
