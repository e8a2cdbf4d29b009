// The one reducer. A session's state is the fold of its events, whether they come live or from a replay.
import { findInPrompt, isOnPrompt, isVolatile, whyMatched } from "../rules/conditions.js";
import { Prompt } from "../rules/prompt.js";
import { offerOf } from "./markup.js";

/** @import { Claim, Event, InstructionFile, LoadedRule, Project, Recollection, State, Text } from "../types.js" */

/** @type {Claim[]} from the strongest */
const CLAIMS = ["root", "always", "other", "files"];
const EARLIER = "it applied earlier in this session";

/** @type {Readonly<State>} */
export const INITIAL_STATE = {
  at: "",
  clock: 0,
  latestTouch: -1,
  applied: new Map(),
  met: new Map(),
  packages: new Set(),
  passing: [],
  visited: new Set(),
  searched: new Set(),
  heldBack: new Set(),
  places: new Map(),
  added: new Map(),
  quoted: [],
};

/**
 * Leaves `previous` as it was. The calls of one step give the same state in any order.
 * @type {(previous: State, events: Event[], project: Project) => State}
 */
export function reduce(previous, events, project) {
  /** @type {(value: unknown) => unknown} */
  const copy = (value) => (value instanceof Map ? new Map(value) : value instanceof Set ? new Set(value) : value);
  const state = /** @type {State} */ (
    /** @type {unknown} */ (Object.fromEntries(Object.entries(previous).map(([key, value]) => [key, copy(value)])))
  );
  for (const event of events) {
    if (event.at !== state.at) Object.assign(state, { at: event.at, clock: state.clock + 1 });
    const handle = /** @type {(state: State, event: Event, project: Project) => void} */ (HANDLERS[event.type]);
    handle(state, event, project);
  }
  return state;
}

/** @type {{[Type in Event["type"]]: (state: State, event: Extract<Event, {type: Type}>, project: Project) => void}} */
const HANDLERS = {
  start(state, _, project) {
    for (const rule of project.ruleIndex.steady) evaluate(state, rule, "always", project);
    search(state, project.startFolders, "root", "it governs the working directory", project);
  },

  prompt(state, { text }, project) {
    for (const [rule, met] of state.met) {
      const lasting = [...met].filter(([key]) => !isOnPrompt({ key }));
      if (lasting.length === 0) state.met.delete(rule);
      else if (lasting.length < met.size) state.met.set(rule, new Map(lasting));
    }
    const prompt = new Prompt(text);
    for (const rule of project.ruleIndex.prompted) {
      for (const condition of rule.conditions) {
        const by = findInPrompt(condition, rule, prompt);
        if (by === undefined) continue;
        meet(state, rule, condition.key, by);
        evaluate(state, rule, "other", project);
      }
    }
  },

  touch(state, { path, action, text }, project) {
    const location = project.locate(path);
    state.visited.add(action === "list" ? location.realPath : location.folder);
    if (action !== "list") bring(state, location, project.ruleIndex.match(path, location.realPath, text), project);
  },

  hook(state, { rule: id, phase, tool }, project) {
    const rule = project.ruleIndex.ruleAt(id);
    if (rule?.hooks.length) apply(state, rule, "other", `a ${phase} hook fired on ${tool}`, project);
  },

  hold(state, { path: id, rules }, project) {
    const path = project.pathOf(id);
    const location = project.locate(path);
    const { packages } = project.ruleIndex.match(path, location.realPath, () => "");
    state.heldBack.add(id);
    bring(
      state,
      location,
      { packages, matched: rules.flatMap((rule) => project.ruleIndex.ruleAt(rule) ?? []) },
      project,
    );
  },

  added(state, { copies, at }, project) {
    const wanted = new Set([...state.applied.values()].map(({ text }) => text.realPath));
    /** @type {(path: string) => boolean} */
    const isExcluded = (path) => !project.admits(path, state.visited, wanted.has(path));
    state.added.set(
      at,
      copies.map((copy) => ({ ...copy, isExcluded: isExcluded(copy.path) })),
    );
  },

  quoted(state, { copies }) {
    state.quoted = state.quoted.concat(copies);
  },

  compaction(state) {
    for (const [key, applied] of state.applied) state.applied.set(key, { ...applied, isCarried: true });
  },

  recall(state, { texts, met, packages, passing }, project) {
    const { ruleIndex } = project;
    const outdated = new Set();
    for (const root of packages) state.packages.add(project.pathOf(root));
    for (const [id, condition, file] of met) {
      const rule = ruleIndex.ruleAt(id);
      // Its globs may have been edited since.
      if (rule && file && !ruleIndex.matchPath(project.pathOf(file)).matched.includes(rule)) outdated.add(rule);
      else if (rule) meet(state, rule, condition, file ?? "");
    }
    for (const { kind, path, directory = "", claim = "files" } of texts) {
      state.clock++;
      const rule = ruleIndex.ruleAt(path);
      if (kind === "instructions") {
        const folder = project.pathOf(directory);
        const file = project.instructionsIn(folder).files.find(({ realPath }) => project.idOf(realPath) === path);
        state.searched.add(folder);
        if (file && !file.excluded) apply(state, file, claim, EARLIER, project);
      } else if (rule && kind === "rule" && !outdated.has(rule)) apply(state, rule, claim, EARLIER, project);
      else if (rule?.isOffered) admit(state, offerOf(rule.text), claim, "on demand");
    }
    state.passing = [...new Set([...state.passing, ...passing])];
  },

  request(state, { placed, removed, overBudget, forgotten, passing, at }) {
    for (const key of [...removed, ...placed]) state.places.delete(key);
    for (const key of placed) state.places.set(key, at);
    for (const key of forgotten) state.applied.delete(key);
    for (const key of [...placed, ...overBudget]) {
      const applied = state.applied.get(key);
      if (applied) state.applied.set(key, { ...applied, isOverBudget: !state.places.has(key) });
    }
    state.passing = passing;
  },
};

/**
 * What a `recall` event needs to restore this state once a compaction has taken its history.
 * @type {(state: State, project: Project) => Recollection}
 */
export function recollect({ applied, met, packages, passing }, project) {
  const texts = [...applied.values()]
    .filter(({ claim, text }) => (claim === "other" || claim === "files") && !text.importedBy)
    .sort((a, b) => a.latest - b.latest)
    .map(({ claim, text: { kind, path, directory } }) => ({
      kind,
      path: project.idOf(path),
      claim,
      ...(directory && { directory: project.idOf(directory) }),
    }));
  return {
    texts,
    met: [...met].flatMap(([{ id }, conditions]) =>
      [...conditions].map(
        ([key, { by }]) => /** @type {[string, string]} */ (key === "files" ? [id, key, by] : [id, key]),
      ),
    ),
    packages: [...packages].map(project.idOf),
    passing,
  };
}

/** @type {(state: State, rule: LoadedRule) => boolean} */
export const isInPlay = ({ packages }, { packageRoot }) => !packageRoot || packages.has(packageRoot);

/** @type {(state: State, location: ReturnType<Project["locate"]>, match: ReturnType<Project["ruleIndex"]["match"]>, project: Project) => void} */
function bring(state, { folders, realPath, shown }, { packages, matched }, project) {
  state.latestTouch = state.clock;
  for (const root of packages) state.packages.add(root);
  for (const rule of matched) meet(state, rule, "files", shown);
  for (const rule of [...matched, ...packages.flatMap((root) => project.ruleIndex.steadyIn(root))]) {
    evaluate(state, rule, "files", project);
  }
  search(state, folders, "files", `${shown} was touched`, project, realPath);
}

/**
 * The first to meet a condition stays. Among parallel calls, that is the first in alphabetical order.
 * @type {(state: State, rule: LoadedRule, key: string, by: string) => void}
 */
function meet({ met, clock }, rule, key, by) {
  const known = met.get(rule)?.get(key);
  if (!known || (known.clock === clock && by < known.by)) met.set(rule, new Map(met.get(rule)).set(key, { by, clock }));
}

/**
 * Applies a rule for good if its conditions hold. Volatile ones are left to each request.
 * @type {(state: State, rule: LoadedRule, claim: Claim, project: Project) => void}
 */
function evaluate(state, rule, claim, project) {
  if (!isInPlay(state, rule)) return;
  const conditions = rule.needsAll ? rule.conditions : rule.conditions.filter((condition) => !isVolatile(condition));
  const reason = whyMatched(rule, conditions, { environment: project.environment, met: state.met.get(rule) });
  if (reason) apply(state, rule, claim, reason, project);
  else if (rule.isOffered && rule.body) admit(state, offerOf(rule.text), claim, "on demand");
}

/**
 * Whoever reads or writes an instruction file has its text already, so `except` is left out.
 * @type {(state: State, folders: string[], claim: Claim, reason: string, project: Project, except?: string) => void}
 */
function search(state, folders, claim, reason, project, except) {
  for (const folder of folders) state.searched.add(folder);
  for (const file of project.instructionsOf(folders)) {
    if (!file.excluded && file.realPath !== except) apply(state, file, claim, reason, project);
  }
}

/** @type {(state: State, file: LoadedRule | InstructionFile, claim: Claim, reason: string, project: Project) => void} */
function apply(state, file, claim, reason, project) {
  admit(state, "text" in file ? file.text : file, claim, reason);
  for (const text of project.importsOf(file).texts) admit(state, text, claim, reason);
}

/** @type {(state: State, text: Text, claim: Claim, reason: string) => void} */
function admit({ applied, clock }, text, claim, reason) {
  const known = applied.get(text.key) ?? { text, claim, reason, since: clock };
  applied.set(text.key, {
    text: known.text,
    claim: CLAIMS.indexOf(claim) < CLAIMS.indexOf(known.claim) ? claim : known.claim,
    reason: known.since === clock && reason < known.reason ? reason : known.reason,
    since: known.since,
    latest: clock,
    isCarried: false,
    isOverBudget: false,
  });
}
