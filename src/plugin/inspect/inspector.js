// Reports what the model has been given, or would be.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseOptions, resolveRuleDirectories } from "../config/options.js";
import { NO_MESSAGE } from "../delivery/ledger.js";
import { touchesOfAttachment } from "../delivery/touches.js";
import { describeProblem } from "../support/problems.js";

/** @import { RuleDirectory } from "../config/locations.js" */
/** @import { Session } from "../delivery/session.js" */
/** @import { Sessions } from "../delivery/sessions.js" */
/** @import { Problem } from "../support/problems.js" */
/** @import { Findings, Inspection, Query } from "./definition.js" */

/**
 * @typedef {object} Subject
 * @property {Sessions} sessions
 * @property {string} directory where OpenCode runs
 * @property {string | null} projectRoot
 * @property {RuleDirectory[]} directories
 * @property {(more: RuleDirectory[]) => Findings} listUndelivered
 * @property {() => Problem[]} problems
 */

/**
 * @param {Subject} subject
 * @param {Query} query
 * @returns {Promise<Inspection | undefined>} undefined for a session that is not of this directory
 */
export async function inspect(subject, query) {
  const session = query.sessionID ? await subject.sessions.peek(query.sessionID) : await imagine(subject, query);
  if (!session) return undefined;
  const more = cliDirectories(query.additionalRuleDirectories, subject.projectRoot);
  const findings = [{ problems: [...subject.problems(), ...more.problems] }, ...session.inspect()];
  if (more.directories.length > 0) findings.push(subject.listUndelivered(more.directories));
  const problems = findings.flatMap(({ problems = [] }) => problems);
  return {
    projectRoot: subject.projectRoot,
    directories: [...subject.directories, ...more.directories],
    rules: findings.flatMap(({ rules = [] }) => rules),
    instructions: findings.flatMap(({ instructions = [] }) => instructions),
    problems: [...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()],
  };
}

/**
 * @param {Subject} subject
 * @param {Query} query
 * @returns {Promise<Session>}
 */
async function imagine({ sessions, directory }, { prompt = "", files = [] }) {
  const session = sessions.blank();
  session.prompt(
    prompt,
    files.flatMap((file) => touchesOfAttachment(pathToFileURL(resolve(directory, file)).href)),
    NO_MESSAGE,
  );
  await session.request({ tools: [] }, NO_MESSAGE);
  return session;
}

/**
 * @param {unknown} additionalRuleDirectories
 * @param {string | null} projectRoot
 * @returns {{directories: RuleDirectory[], problems: Problem[]}}
 */
function cliDirectories(additionalRuleDirectories, projectRoot) {
  const parsed = parseOptions({ additionalRuleDirectories });
  const { directories, problems } = resolveRuleDirectories(parsed.options.additionalRuleDirectories, projectRoot);
  return {
    directories: directories.map((path) => ({ path, source: "cli" })),
    problems: [...parsed.problems, ...problems],
  };
}
