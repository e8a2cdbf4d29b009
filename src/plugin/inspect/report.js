// Reports what a session has been given, or what an imagined one would be.
import { basename, dirname, join, resolve } from "node:path";
import { estimateTokens } from "../delivery/markup.js";
import { select } from "../delivery/select.js";
import { INITIAL_STATE, isInPlay, reduce } from "../delivery/state.js";
import { asEvent } from "../opencode/history.js";
import { touchOfFile } from "../opencode/touches.js";
import { AGENTS } from "../project/instructions.js";
import { realPath, within } from "../project/paths.js";
import { describeProblem, problem } from "../project/problems.js";
import { describe, isVolatile, whyNotMatched } from "../rules/conditions.js";

/** @import { EventPayload, LoadedRule, Problem, Project, Selection, RequestContext, State } from "../types.js" */
/** @import { Report, InstructionListing, Query, RuleListing } from "./definition.js" */
/** @typedef {{project: Project, state: State, context: RequestContext, selection: Selection}} View */

/** @type {WeakMap<LoadedRule, {listing: RuleListing, isIdle: boolean}>} making these is most of the work */
const listings = new WeakMap();

const EXCLUDED = "excluded by `excludeRules`";
const OUTCOMES = {
  withheld: "withheld: the agent may not read it",
  "over-budget": "over the budget: offered to the model, which may read it",
};

/**
 * A new session that has read `files`.
 * @type {(project: Project, query: Query) => State}
 */
export function imaginedState(project, { prompt = "", files = [] }) {
  /** @type {EventPayload[]} */
  const events = [
    { type: "prompt", text: prompt },
    ...files.map((file) => asEvent(touchOfFile(resolve(project.directory, file)))),
  ];
  return reduce(
    INITIAL_STATE,
    [{ type: "start", at: "" }, ...events.map((event) => ({ ...event, at: "prompt" }))],
    project,
  );
}

/**
 * What the next request would have, where there is no request to go by.
 * @type {(project: Project, state: State, known?: Partial<RequestContext>) => View}
 */
export function viewOf(project, state, known) {
  const supplied = project.systemFolders.map((folder) => ({ path: realPath(join(folder, AGENTS)), body: "" }));
  const context = { models: [], tools: [], canRead: () => true, supplied, shows: () => true, ...known };
  return { project, state, context, selection: select(state, project, context) };
}

/**
 * Needs no OpenCode, and so knows no permissions.
 * @type {(project: Project, query: Query, known?: Partial<RequestContext>) => Report}
 */
export function imagine(project, query, known) {
  const view = viewOf(project, imaginedState(project, query), known);
  return report(view, project.problems(view.state.searched));
}

/** @type {(view: View, problems: Problem[]) => Report} */
export function report(view, problems) {
  const { project, selection } = view;
  return {
    projectRoot: project.root,
    directories: project.directories,
    rules: project.ruleIndex.rules.map((rule) => listingOf(rule, view)),
    instructions: listInstructions(view),
    problems: [...new Map([...problems, ...problemsOf(view)].map((found) => [describeProblem(found), found])).values()],
    budget: selection.budget,
  };
}

/**
 * Adds what the folders of `cli.json` hold.
 * @type {(report: Report, wider: Project) => Report}
 */
export function withUndelivered(report, wider) {
  const verdict = { active: false, reason: "not delivered: its folder is listed only in cli.json" };
  const rules = wider.ruleIndex.rules.filter(({ directory }) => directory.source === "cli");
  const known = new Set(report.problems.map(describeProblem));
  return {
    ...report,
    directories: wider.directories,
    rules: [...report.rules, ...rules.map((rule) => listRule(rule, wider.root, verdict))],
    problems: [...report.problems, ...wider.problems().filter((found) => !known.has(describeProblem(found)))],
  };
}

/** @type {(rule: LoadedRule, view: View) => {active: boolean, reason: string, overBudget?: boolean}} */
function verdictOn(rule, { project, state, context, selection }) {
  const { outcome, reason = "" } = selection.verdicts.get(rule.text.key) ?? {};
  if (outcome === "received") return { active: true, reason };
  if (outcome) return { active: false, reason: OUTCOMES[outcome], overBudget: outcome === "over-budget" };
  if (rule.excluded) return { active: false, reason: EXCLUDED };
  if (!isInPlay(state, rule)) return { active: false, reason: "no file in its package has been touched" };
  if (rule.isOffered) return { active: false, reason: "offered to the model, which may read it" };
  const facts = { environment: project.environment, met: state.met.get(rule), context };
  return { active: false, reason: whyNotMatched(rule, facts) };
}

/**
 * Gives the same object while the verdict stays the same. Most rules are idle, and so need no new verdict.
 * @type {(rule: LoadedRule, view: View) => RuleListing}
 */
function listingOf(rule, view) {
  const { state, selection, project } = view;
  const known = listings.get(rule);
  const isIdle = !selection.verdicts.has(rule.text.key) && !state.met.has(rule) && !rule.packageRoot;
  if (isIdle && known?.isIdle) return known.listing;
  const verdict = verdictOn(rule, view);
  const listing = known?.listing.reason === verdict.reason ? known.listing : listRule(rule, project.root, verdict);
  listings.set(rule, { listing, isIdle: isIdle && !rule.conditions.some(isVolatile) });
  return listing;
}

/** @type {(rule: LoadedRule, root: string | null, verdict: ReturnType<typeof verdictOn>) => RuleListing} */
function listRule(rule, root, { active, reason, overBudget = false }) {
  const { name, path, displayPath, directory, excluded } = rule;
  const conditions = rule.conditions.map((condition) => describe(condition, rule));
  const hooks = rule.hooks.map(
    ({ type, tool, match, block }) => `hook: ${type} ${tool}${match && ` matching ${match}`}${block ? ", blocks" : ""}`,
  );
  const owner = root && rule.packageRoot && `in ${within(root, rule.packageRoot)}`;
  const joined = conditions.map((text) => text.replace(/^globs: /, "")).join(rule.needsAll ? " and " : " or ");
  const summary = [joined, hooks.length > 0 && "hook"].filter(Boolean).join(" or ");
  return {
    name,
    path,
    directory: directory.path === path ? dirname(path) : directory.path,
    displayPath,
    scope: root && within(root, path) ? "project" : "global",
    summary: owner ? `${summary} ${owner}` : summary,
    conditions: [...conditions, ...(rule.needsAll ? ["match: all"] : []), ...hooks, ...(owner ? [owner] : [])],
    tokens: estimateTokens(rule.body),
    active,
    reason,
    deliverable: directory.source !== "cli",
    excluded,
    overBudget,
  };
}

/**
 * Instruction files and imported files. The model has each but those that are `excluded` or `overBudget`.
 * @type {(view: View) => InstructionListing[]}
 */
function listInstructions({ project, state, selection }) {
  const applying = [...selection.verdicts.values()].filter(
    ({ text, outcome }) => (text.kind === "instructions" || text.importedBy) && outcome !== "withheld",
  );
  const excluded = project.options.excludeRules.length > 0 ? project.instructionsOf([...state.searched]) : [];
  const listed = [
    ...applying.map(({ text, reason, outcome }) => ({
      text,
      reason,
      excluded: false,
      overBudget: outcome !== "received",
    })),
    ...excluded.flatMap((text) => (text.excluded ? { text, reason: EXCLUDED, excluded: true, overBudget: false } : [])),
  ].sort((a, b) => a.text.order - b.text.order);
  const seen = new Set();
  return listed
    .filter(({ text }) => seen.size < seen.add(text.realPath).size)
    .map(({ text: { path, body, importedBy }, reason, ...flags }) => ({
      path,
      displayPath: project.idOf(path),
      tokens: estimateTokens(body),
      reason: flags.overBudget ? OUTCOMES["over-budget"] : importedBy ? `${basename(importedBy)} imports it` : reason,
      ...flags,
    }));
}

/** @type {(view: View) => Problem[]} */
function problemsOf({ project, selection: { verdicts, budget } }) {
  const texts = (/** @type {string} */ wanted) =>
    [...verdicts.values()].flatMap(({ text, outcome }) => (outcome === wanted ? text : []));
  const withheld = texts("withheld").map(({ kind, path }) => {
    const message = "withheld: the agent's `read` permission does not allow the file behind this link or import";
    return problem(kind === "instructions" ? kind : "rule", message, "allow it, or remove the link or import", path);
  });
  const left = texts("over-budget");
  if (left.length === 0) return withheld;
  const largest = [...left, ...texts("received")]
    .map(({ path, body }) => ({ path, tokens: estimateTokens(body) }))
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, 3)
    .map(({ path, tokens }) => `${project.idOf(path)} (${tokens})`);
  const count = left.length === 1 ? "1 file does not fit" : `${left.length} files do not fit`;
  const message = `${count} the budget of ${budget.tokens} tokens; the largest that apply are ${largest.join(", ")}`;
  return [...withheld, problem("budget", message, "shorten them or give them conditions, or raise `maxRuleTokens`")];
}
