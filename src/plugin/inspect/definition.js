// The RPC that the server offers and the TUI calls. docs/rpc.md describes it.
import { BOOLEAN, INTEGER, NAMESPACE, NULLABLE_STRING, objectSchema, STRING } from "../opencode/host.js";

/** @import { Problem, RuleDirectory } from "../types.js" */

/**
 * @typedef {object} InstructionListing
 * @property {string} path
 * @property {string} displayPath
 * @property {number} tokens
 * @property {string} reason
 * @property {boolean} excluded
 * @property {boolean} overBudget
 */

/**
 * @typedef {InstructionListing & {name: string, directory: string, scope: "project" | "global", summary: string,
 *   conditions: string[], active: boolean, deliverable: boolean}} RuleListing
 */

/**
 * @typedef {object} Inspection
 * @property {string | null} projectRoot
 * @property {RuleDirectory[]} directories
 * @property {RuleListing[]} rules
 * @property {InstructionListing[]} instructions
 * @property {Problem[]} problems
 * @property {{tokens: number, used: number}} budget
 * @property {string} revision
 * @property {boolean} [unchanged] since the revision that the caller has, so the lists are empty
 */

/**
 * @typedef {{sessionID?: string, files?: string[], prompt?: string, additionalRuleDirectories?: unknown,
 *   since?: string}} Query
 */

const listOf = (/** @type {object} */ items) => ({ type: "array", items });
const LISTED = {
  path: STRING,
  displayPath: STRING,
  tokens: INTEGER,
  reason: STRING,
  excluded: BOOLEAN,
  overBudget: BOOLEAN,
};

export const DEFINITION = {
  id: NAMESPACE,
  methods: {
    inspect: {
      input: objectSchema(
        {},
        { sessionID: STRING, files: listOf(STRING), prompt: STRING, additionalRuleDirectories: {}, since: STRING },
      ),
      errors: { unknown_session: objectSchema({}) },
      output: objectSchema(
        {
          projectRoot: NULLABLE_STRING,
          directories: listOf(objectSchema({ path: STRING, source: STRING })),
          rules: listOf(
            objectSchema({
              ...LISTED,
              name: STRING,
              directory: STRING,
              scope: STRING,
              summary: STRING,
              conditions: listOf(STRING),
              active: BOOLEAN,
              deliverable: BOOLEAN,
            }),
          ),
          instructions: listOf(objectSchema(LISTED)),
          problems: listOf(
            objectSchema(
              {
                kind: STRING,
                path: NULLABLE_STRING,
                line: { anyOf: [INTEGER, { type: "null" }] },
                message: STRING,
                fix: STRING,
              },
              { missing: STRING },
            ),
          ),
          budget: objectSchema({ tokens: INTEGER, used: INTEGER }),
          revision: STRING,
        },
        { unchanged: BOOLEAN },
      ),
    },
  },
  events: { changed: { schema: objectSchema({ sessionID: STRING }) } },
};
