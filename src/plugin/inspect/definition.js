// The RPC that the server offers and the TUI calls. docs/rpc.md describes it.
import { BOOLEAN, INTEGER, NAMESPACE, NULLABLE_STRING, objectSchema, STRING } from "../support/host.js";

/** @import { RuleDirectory } from "../config/locations.js" */
/** @import { Problem } from "../support/problems.js" */

/**
 * @typedef {object} RuleListing
 * @property {string} name
 * @property {string} path
 * @property {string} directory
 * @property {string} displayPath
 * @property {"project" | "global"} scope
 * @property {string} summary
 * @property {string[]} conditions
 * @property {number} tokens
 * @property {boolean} active
 * @property {string} reason
 * @property {boolean} deliverable
 */

/** @typedef {{path: string, displayPath: string, tokens: number, reason: string}} InstructionListing */
/** @typedef {{rules?: RuleListing[], instructions?: InstructionListing[], problems?: Problem[]}} Findings */
/** @typedef {{projectRoot: string | null, directories: RuleDirectory[]} & Required<Findings>} Inspection */
/** @typedef {{sessionID?: string, files?: string[], prompt?: string, additionalRuleDirectories?: unknown}} Query */

const listOf = (/** @type {object} */ items) => ({ type: "array", items });
const LISTED = { path: STRING, displayPath: STRING, tokens: INTEGER, reason: STRING };

export const DEFINITION = {
  id: NAMESPACE,
  methods: {
    inspect: {
      input: objectSchema(
        {},
        { sessionID: STRING, files: listOf(STRING), prompt: STRING, additionalRuleDirectories: {} },
      ),
      errors: { unknown_session: objectSchema({}) },
      output: objectSchema({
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
          objectSchema({
            kind: STRING,
            path: NULLABLE_STRING,
            line: { anyOf: [INTEGER, { type: "null" }] },
            message: STRING,
            fix: STRING,
          }),
        ),
      }),
    },
  },
  events: { changed: { schema: objectSchema({ sessionID: STRING }) } },
};
