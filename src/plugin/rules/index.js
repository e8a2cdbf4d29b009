// Rules from shared folders, as a source for delivery.
import { commandsNotAllowed } from "./hooks.js";
import { Library } from "./library.js";
import { listRule } from "./listing.js";
import { RuleTracker } from "./tracker.js";

/** @import { RuleDirectory } from "../config/locations.js" */
/** @import { Source } from "../delivery/source.js" */
/** @import { Findings } from "../inspect/definition.js" */
/** @import { Host } from "../support/host.js" */
/** @import { Report } from "../support/problems.js" */

/**
 * @typedef {object} RulesContext
 * @property {Host} host
 * @property {RuleDirectory[]} directories
 * @property {string | null} projectRoot
 * @property {string} base where globs start and commands run: the project root, if there is one
 * @property {boolean} allowsCommands
 * @property {Report} report
 */

/**
 * @param {RulesContext} context
 * @returns {Source}
 */
export function ruleSource(context) {
  const library = new Library(context.directories, context.projectRoot);
  return () => {
    const { catalog, problems } = library.load();
    const loaded = {
      catalog,
      problems: problems.concat(context.allowsCommands ? [] : commandsNotAllowed(catalog.hooked)),
    };
    return (note) => new RuleTracker(context, loaded, note);
  };
}

/**
 * Lists what more folders would add to the server's own.
 * @param {RulesContext} context
 * @param {RuleDirectory[]} more
 * @returns {Findings}
 */
export function listUndelivered({ directories, projectRoot }, more) {
  const { catalog, problems } = new Library([...directories, ...more], projectRoot).load();
  const state = { active: false, reason: "not delivered: its folder is listed only in cli.json" };
  const rules = catalog.rules.filter(({ file }) => more.includes(file.directory));
  return {
    rules: rules.map((rule) => listRule(rule, projectRoot, state)),
    problems: [...problems, ...catalog.problems],
  };
}
