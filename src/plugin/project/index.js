// One look at a project: its root, its options, and its rule and instruction files as they are now.
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { globMatcher } from "../rules/glob.js";
import { globalDirectory } from "./config.js";
import { expandEntry, findRuleFiles } from "./discovery.js";
import { environmentOf } from "./environment.js";
import { followImports } from "./imports.js";
import { findInstall, isProjectOff } from "./install.js";
import { AGENTS, isForeign, readFolder, whyNotFollowed } from "./instructions.js";
import { ancestors, realPath, within } from "./paths.js";
import { messageOf, problem } from "./problems.js";
import { RuleCache } from "./rule-cache.js";

/** @import { InstructionFile, LoadedRule, Problem, RuleDirectory } from "../types.js" */
/** @import { Launch } from "./install.js" */

/**
 * Where a touched path lies.
 * @typedef {{realPath: string, folder: string, folders: string[], shown: string}} Location
 */

/** @type {(launch: Launch) => Project} */
export const openProject = (launch) => new Project(launch);

export class Project {
  #launch;
  #ruleCache;
  /** @type {Problem[]} */
  #problems;
  /** @type {((relativePath: string) => boolean) | undefined} */
  #excludes;
  /** @type {Map<string, ReturnType<typeof readFolder>>} */
  #folders = new Map();
  /** @type {Map<string, ReturnType<typeof readFolder>>} */
  #bareFolders = new Map();
  /** @type {Map<string, Location>} */
  #locations = new Map();
  /** @type {Map<string, ReturnType<typeof followImports>>} */
  #imports = new Map();

  /**
   * @param {Launch} launch
   * @param {RuleCache} [library] what an earlier look has read
   * @param {string[]} [more] rule folders to list beside those of the options
   */
  constructor(launch, library = new RuleCache(), more = []) {
    const { directory, worktree, root, options, problems } = findInstall(launch);
    this.#launch = launch;
    this.#ruleCache = library;
    this.#problems = problems;
    this.directory = directory;
    this.root = root;
    this.options = options;
    /** Where globs start and commands run. */
    this.base = root ?? directory;
    /** Where the search for instruction files ends. */
    this.repositoryRoot = within(this.base, worktree) === undefined ? worktree : this.base;
    this.environment = environmentOf(this.base);
    this.patterns = options.autoDiscovery.enabled && !isProjectOff() ? options.autoDiscovery.patterns : [];
    this.startFolders = this.#foldersDownTo(directory);
    this.systemFolders = this.startFolders.filter((folder) => within(worktree, folder) !== undefined);
    this.#excludes = this.#readExclusions();

    /** @type {RuleDirectory[]} */
    this.directories = [
      { path: join(globalDirectory(), "rules"), source: "global" },
      ...(root && !isProjectOff() ? this.#listed([".opencode/rules"], "project") : []),
      ...this.#listed(options.additionalRuleDirectories, "option"),
      ...this.#listed(more, "cli"),
    ];
    const found = findRuleFiles(this.directories, root, this.isExcluded);
    const loaded = library.load(found.files, this);
    this.ruleIndex = loaded.ruleIndex;
    this.#problems.push(...found.problems, ...loaded.problems);
  }

  /**
   * Looks afresh, and reads only the files that have changed.
   * @type {() => Project}
   */
  reload() {
    return new Project(this.#launch, this.#ruleCache);
  }

  /** @type {(entries: string[]) => Project} */
  withFolders(entries) {
    return new Project(this.#launch, new RuleCache(), entries);
  }

  /**
   * A path's name in the ledger, which is the same in every worktree.
   * @type {(path: string) => string}
   */
  idOf = (path) => (within(this.repositoryRoot, path) ?? path) || ".";

  /** @type {(id: string) => string} */
  pathOf = (id) => resolve(this.repositoryRoot, id);

  /** @type {(...paths: string[]) => boolean} whether `excludeRules` names any of a file's paths */
  isExcluded = (...paths) =>
    this.#excludes !== undefined &&
    paths.some((path) => {
      const relative = within(this.base, path);
      return relative && this.#excludes?.(relative);
    });

  /** @type {(path: string) => Location} */
  locate(path) {
    const known = this.#locations.get(path);
    if (known) return known;
    const real = realPath(path);
    const folder = real === path ? dirname(path) : realPath(dirname(path));
    const folders = this.foldersFor(folder);
    const shown = this.idOf(within(this.repositoryRoot, path) === undefined ? real : path);
    const location = { realPath: real, folder, folders, shown };
    this.#locations.set(path, location);
    return location;
  }

  /** @type {(folder: string) => string[]} those whose instruction files a touch in it brings, from the outermost in */
  foldersFor(folder) {
    return this.#foldersDownTo(folder).slice(this.options.autoDiscovery.strategy === "up" ? 0 : -1);
  }

  /** @type {(folder: string) => ReturnType<typeof readFolder>} */
  instructionsIn(folder) {
    const known = this.#folders.get(folder) ?? this.#bareFolders.get(folder) ?? readFolder(this, folder);
    (known.files.length > 0 ? this.#folders : this.#bareFolders).set(folder, known);
    return known;
  }

  /**
   * After this, a file that the agent has just written is found. What has been read stays as it was.
   * @type {() => void}
   */
  forgetAbsences() {
    this.#bareFolders.clear();
    this.#locations.clear();
  }

  /**
   * `.claude/CLAUDE.md` belongs to the folder above, and not to `.claude` as well.
   * @type {(folders: string[]) => InstructionFile[]}
   */
  instructionsOf(folders) {
    const files = folders.flatMap((folder) => this.instructionsIn(folder).files);
    return files.filter((file) => files.find(({ key }) => key === file.key) === file);
  }

  /** @type {(file: LoadedRule | InstructionFile) => ReturnType<typeof followImports>} */
  importsOf(file) {
    const { key } = "text" in file ? file.text : file;
    const known = this.#imports.get(key) ?? followImports(this, file);
    this.#imports.set(key, known);
    return known;
  }

  /**
   * Whether the options let an AGENTS.md that OpenCode has added stay in requests. It gives a link's target.
   * @type {(path: string, visited: ReadonlySet<string>, applies: boolean) => boolean}
   */
  admits(path, visited, applies) {
    if (!this.patterns.includes(AGENTS) || this.isExcluded(path) || whyNotFollowed(this, path)) return false;
    if (applies) return true;
    const isReached = this.options.autoDiscovery.strategy === "up" || visited.has(dirname(path));
    return isReached && (basename(path) === AGENTS || isForeign(this, path));
  }

  /**
   * Those of the options, of all rules, and of the instruction files in `folders`.
   * @type {(folders?: Iterable<string>) => Problem[]}
   */
  problems(folders = this.startFolders) {
    const searched = [...folders].map((folder) => this.instructionsIn(folder));
    const files = [...this.ruleIndex.importing, ...searched.flatMap(({ files }) => files)];
    const fix = "if you trust the rule, run `opencode-toolkit update --allow-rule-commands`";
    const commands = (this.options.allowRuleCommands ? [] : this.ruleIndex.hooked).flatMap(({ path, hooks }) =>
      hooks
        .filter(({ run }) => run)
        .map(({ line }) => problem("rule", "a hook's command is not run: `allowRuleCommands` is off", fix, path, line)),
    );
    return [
      ...this.#problems,
      ...this.ruleIndex.problems,
      ...commands,
      ...searched.flatMap(({ problems }) => problems),
      ...files.flatMap((file) => (file.excluded ? [] : this.importsOf(file).problems)),
    ].sort((a, b) => (a.path ?? "").localeCompare(b.path ?? ""));
  }

  /** @type {(folder: string) => string[]} */
  #foldersDownTo(folder) {
    return ancestors(folder)
      .filter((ancestor) => within(this.repositoryRoot, ancestor) !== undefined)
      .reverse();
  }

  /** @type {(entries: string[], source: RuleDirectory["source"]) => RuleDirectory[]} */
  #listed(entries, source) {
    return entries.flatMap((entry) => {
      try {
        const isRelative = !isAbsolute(entry) && !/^~(?:[/\\]|$)/.test(entry);
        if (isRelative && isProjectOff()) return [];
        if (isRelative && !this.root) throw new Error("there is no project root");
        return expandEntry(this.base, entry).map((path) => ({ path, source }));
      } catch (error) {
        const fix = this.root ? "correct or narrow the pattern" : "use an absolute path";
        this.#problems.push(problem("option", `skipped \`${entry}\`: ${messageOf(error)}`, fix));
        return [];
      }
    });
  }

  /**
   * One malformed glob leaves the others in force.
   * @type {() => ((relativePath: string) => boolean) | undefined}
   */
  #readExclusions() {
    /** @type {(globs: string[]) => ((relativePath: string) => boolean)[]} */
    const compile = (globs) => {
      try {
        return globs.length > 0 ? [globMatcher(globs)] : [];
      } catch (error) {
        if (globs.length > 1) return globs.flatMap((glob) => (glob[0] === "!" ? [] : compile([glob])));
        const message = `ignored \`${globs[0]}\` in \`excludeRules\`: it ${messageOf(error)}`;
        this.#problems.push(problem("option", message, "correct or simplify the pattern"));
        return [];
      }
    };
    const matchers = compile(this.options.excludeRules);
    return matchers.length > 0 ? (path) => matchers.some((matches) => matches(path)) : undefined;
  }
}
