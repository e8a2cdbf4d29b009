// A rule that is about to become always-on may hold a condition that was misspelt or misplaced.
import { closest } from "../../support/spelling.js";
import { FILE_NAMES, LIST_KEYS } from "./condition-fields.js";
import { MODE_NAMES } from "./dialects.js";
import { nameOf } from "./fields.js";
import { asText, unreadable } from "./values.js";

/** @import { Field } from "./fields.js" */

const SPELLINGS = [
  ..."globs paths applyTo fileMatchPattern fileContains alwaysApply trigger inclusion hooks".split(" "),
  ...LIST_KEYS,
];
const FOREIGN_CONDITIONS = ["regex", "files", "filepatterns", "patterns", "include", "appliesto"];

/**
 * @param {Field} field
 * @param {ReadonlySet<string>} knownNames
 * @returns {void}
 */
export function rejectLostCondition(field, knownNames) {
  if (!knownNames.has(field.name) && asText(field)) {
    const meant = field.name.length > 3 && field.name !== "mode" && closest(field.name, SPELLINGS, 1);
    if (meant) throw unreadable(field, `is not a condition; did you mean \`${meant}\`?`, `rename it to \`${meant}\``);
    if (FOREIGN_CONDITIONS.includes(field.name)) {
      throw unreadable(
        field,
        "is not a supported condition",
        "use `globs` or `fileContains`, or add `alwaysApply: true`",
      );
    }
  }
  if (/^[|>"']/.test(field.inline)) return;
  for (const [index, line] of field.rest.entries()) {
    const key = line.match(/^[\s-]*(\w+) *[:=*]/)?.[1];
    if (key && [...FILE_NAMES, ...MODE_NAMES].includes(nameOf(key))) {
      const misplaced = { ...field, key, line: field.line + 1 + index };
      throw unreadable(misplaced, `is part of \`${field.key}\``, `write \`${key}: value\` on its own line, unindented`);
    }
  }
}
