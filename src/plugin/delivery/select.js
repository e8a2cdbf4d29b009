// Decides what one request gets: what applies, may be read, is not there already, and fits.
import { isVolatile, whyMatched } from "../rules/conditions.js";
import { budgetOf, fit, rankOf } from "./budget.js";
import { contentOf, pointerTo, summaryOf, wordingOf } from "./markup.js";
import { isInPlay, reduce } from "./state.js";

/** @import { AddedCopy, Applied, Project, Recorded, Selection, RequestContext, State, Text } from "../types.js" */

const MAX_ROUNDS = 4;

/**
 * Selects until nothing more changes, as when an eviction lets another copy take over. So the next request finds
 * nothing to change either. What is new is placed `at` this position.
 * @type {(state: State, project: Project, context: RequestContext, at: string) => {state: State, selection: Selection, events: Recorded[]}}
 */
export function settle(state, project, context, at) {
  /** @type {Recorded[]} */
  const events = [];
  for (;;) {
    const selection = select(state, project, context);
    const { passing, ...changes } = selection.decision;
    const isNews = Object.values(changes).flat().length > 0 || `${passing}` !== `${state.passing}`;
    if (isNews) {
      events.push({ type: "request", ...selection.decision });
      state = reduce(state, [{ type: "request", ...selection.decision, at }], project);
    }
    if (!isNews || events.length === MAX_ROUNDS) return { state, selection, events };
  }
}

/** @type {(state: State, project: Project, context: RequestContext) => Selection} */
export function select(state, project, context) {
  /** @type {(key: string) => boolean} */
  const isPlaced = (key) => state.places.has(key) && context.shows(state.places.get(key) ?? "");
  const { passing, applied } = withPassing(state, project, context);
  const all = applied
    .filter(({ text }) => text.body || text.kind === "available-rule")
    .sort((a, b) => rankOf(a, state) - rankOf(b, state) || b.latest - a.latest || byReadingOrder(a.text, b.text));
  const withheld = new Set(all.filter(({ text }) => !text.requiredReads.every(context.canRead)));
  const allowed = all.filter((entry) => !withheld.has(entry));
  const { wanted, originals, dropped } = deduplicate(allowed, withheld, state, context, isPlaced);

  const budget = budgetOf(project.options, context.window);
  const summarize = (/** @type {Text[]} */ offers) => summaryOf(offers, project.repositoryRoot, project.idOf);
  const { texts, overBudget, forgotten, used } = fit(wanted, { ...budget, state, isPlaced, summarize });
  const sent = new Map(texts.sort(byReadingOrder).map((text) => [text.key, text]));

  /** @type {Selection["verdicts"]} */
  const verdicts = new Map();
  for (const entry of all) {
    const { text, reason } = entry;
    const original = originals.get(entry) ?? entry;
    const outcome = withheld.has(entry) ? "withheld" : overBudget.has(original) ? "over-budget" : "received";
    if (!forgotten.has(original)) verdicts.set(text.key, { text, reason, outcome });
  }
  const keysOf = (/** @type {Applied[]} */ entries) => entries.map(({ text }) => text.key);
  const decision = {
    placed: [...sent.keys()].filter((key) => !isPlaced(key)),
    removed: [...state.places.keys()].filter((key) => !sent.has(key)),
    overBudget: keysOf([...overBudget].filter(({ text }) => state.applied.get(text.key)?.isOverBudget === false)),
    forgotten: keysOf(all.filter((entry) => forgotten.has(originals.get(entry) ?? entry))),
    passing,
  };
  return { sent, verdicts, dropped, decision, budget: { tokens: budget.tokens, used } };
}

/** @type {(a: Text, b: Text) => number} */
const byReadingOrder = (a, b) => a.order - b.order || (a.key < b.key ? -1 : 1);

/**
 * Adds the rules that apply for now, through the agent, model, tools or branch.
 * @type {(state: State, project: Project, context: RequestContext) => {passing: string[], applied: Applied[]}}
 */
function withPassing(state, project, context) {
  const applied = [...state.applied.values()];
  const passing = [];
  for (const rule of project.ruleIndex.volatile) {
    if (state.applied.has(rule.text.key) || !isInPlay(state, rule)) continue;
    // Once it has matched, a later prompt without its keyword does not take it away.
    const restIsMet = !rule.needsAll || state.passing.includes(rule.id);
    const facts = { environment: project.environment, met: state.met.get(rule), context };
    const reason =
      whyMatched(rule, restIsMet ? rule.conditions.filter(isVolatile) : rule.conditions, facts) ??
      (context.isPast && state.passing.includes(rule.id) && "it applied to the latest request");
    if (!reason) continue;
    passing.push(rule.id);
    for (const text of [rule.text, ...project.importsOf(rule).texts]) {
      applied.push({ text, reason, claim: "always", since: 0, latest: 0, isCarried: false, isOverBudget: false });
    }
  }
  return { passing, applied };
}

/**
 * Of the copies of one file or one text, the request keeps the one that it has had longest. An instruction file
 * that governs another directory as well leaves a pointer there.
 * @param {Applied[]} entries in the order of claim
 * @param {Set<Applied>} withheld
 * @param {State} state
 * @param {RequestContext} context
 * @param {(key: string) => boolean} isPlaced
 * @returns {{wanted: Applied[], originals: Map<Applied, Applied>, dropped: Set<AddedCopy>}}
 */
function deduplicate(entries, withheld, state, context, isPlaced) {
  /** @type {Map<string, {path?: string, entry?: Applied, directories: Set<string>}>} by path, and by content */
  const holders = new Map();
  /** @type {(names: (string | undefined)[], path?: string, entry?: Applied) => boolean} whether it is the first */
  const hold = (names, path, entry) => {
    const known = names.map((name) => holders.get(name ?? "")).find(Boolean);
    const directory = entry ? entry.text.directory : path?.replace(/[/\\][^/\\]*$/, "");
    const holder = known ?? { path, entry, directories: new Set([directory ?? ""]) };
    for (const name of names) if (name && !holders.has(name)) holders.set(name, holder);
    return !known;
  };
  /** @type {(text: Text) => string[]} */
  const namesOf = (text) => [
    wordingOf(text).content,
    ...(text.kind === "available-rule" ? [] : text.importedBy ? [text.realPath] : [text.realPath, text.path]),
  ];
  const holdEach = (/** @type {Applied[]} */ some) =>
    some.forEach((entry) => void hold(namesOf(entry.text), entry.text.path, entry));

  for (const { path, body } of context.supplied) hold([path, body], path);
  holdEach(entries.filter(({ text }) => holders.has(text.realPath)));
  holdEach(entries.filter(({ text }) => isPlaced(text.key)));
  for (const { path, body } of state.quoted) hold([path, body], path);
  const forbidden = new Set([...withheld].map(({ text }) => text.realPath));
  for (const { text } of entries) forbidden.delete(text.realPath);
  const dropped = new Set(
    [...state.added]
      .flatMap(([position, copies]) => (context.shows(position) ? copies : []))
      .filter(
        ({ path, body, isExcluded }) => isExcluded || forbidden.has(path) || !hold([path, contentOf(body)], path),
      ),
  );
  holdEach(entries);

  /** @type {Set<Applied>} an original takes the rank of the strongest of its copies */
  const wanted = new Set();
  const originals = new Map();
  for (const entry of entries) {
    const { text, claim } = entry;
    const holder = holders.get(wordingOf(text).content);
    if (holder?.entry) {
      wanted.add(holder.entry);
      originals.set(entry, holder.entry);
    }
    if (!holder?.path || text.kind !== "instructions" || holder.directories.has(text.directory ?? "")) continue;
    holder.directories.add(text.directory ?? "");
    if (claim !== "root") wanted.add({ ...entry, text: pointerTo(text, holder.path) });
  }
  return { wanted: [...wanted], originals, dropped };
}
