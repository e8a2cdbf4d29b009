// KeyedMutex the text of a rule file into what it means, and says what is wrong with it.
import { LIST_KEYS, readConditions } from "./dialects.js";
import { EDITORS, editorOf, isNoRule, stemOf } from "./editors.js";
import { nameOf, RuleError, splitBareFields, splitFrontMatter } from "./front-matter.js";
import { readHooks } from "./hook.js";
import { linesOf } from "./markdown.js";
import { closest } from "./spelling.js";
import { asText, textOf, unreadable } from "./values.js";

export { PROJECT_KINDS } from "./dialects.js";

/** @import { Editor } from "./editors.js" */
/** @import { Field } from "./front-matter.js" */

/** @typedef {import("./dialects.js").Condition} Condition */
/** @typedef {import("./hook.js").Hook} Hook */
/** @typedef {{line: number | null, message: string, fix: string, code?: string, subject?: string, replacement?: string}} Diagnostic */
/** @typedef {{isOwn?: boolean, isSupport?: boolean}} Place in one of OpenCode's two folders; beside a `RULE.md` */

/**
 * @typedef {object} Rule
 * @property {string} path
 * @property {string} name
 * @property {string} description
 * @property {string} body
 * @property {number} bodyLine the line of the file at which the body starts
 * @property {string[]} mentions what names it in a prompt, such as `@api`
 * @property {Condition[]} conditions empty if only a hook sends it
 * @property {boolean} needsAll
 * @property {boolean} isOffered whether the model is told that it exists
 * @property {Hook[]} hooks
 * @property {Editor} [editor]
 */

// Of these, none says when a rule applies. Augment's `type` may, but is too common a word to be a sign of it.
const LABELS = ["name", "description", "match", "type"];
const EDITORS_KEYS = EDITORS.flatMap(({ keys }) => keys).filter((key) => !LABELS.includes(key));
const TRIGGERS = [...new Set([...EDITORS_KEYS, "fileContains", "hooks", ...LIST_KEYS])];
const KEYS = [...TRIGGERS, ...LABELS].filter((key) => key !== "type");
const KNOWN = new Set(KEYS.map(nameOf));
const EDITORS_NAMES = new Set([...EDITORS_KEYS, "fileContains"].map(nameOf));
const NEVER_PROSE = /^(?:globs?|applyto|alwaysapply|filematchpattern|filecontains)$/;
// As front matter comes out when it is copied from a rendered page.
const RUN_TOGETHER = /^(?:## )?(?:description|globs|trigger):.* (?:globs|alwaysApply|applyTo):/;
const FOREIGN_CONDITIONS = ["files", "filepatterns", "patterns", "include", "appliesto"];
const NOT_MISSPELT = ["mode", "type"];

/**
 * Never throws. A file with nothing to send or do gives neither a rule nor a diagnostic.
 * @type {(text: string, path: string, place?: Place) => {rule?: Rule, diagnostics: Diagnostic[]}}
 */
export function parseRule(text, path, place = {}) {
  /** @type {Diagnostic[]} */
  const diagnostics = [];
  try {
    const rule = readRule(text, path, place, diagnostics);
    return rule.body || rule.hooks.length > 0 ? { rule, diagnostics } : { diagnostics: [] };
  } catch (error) {
    const { line, fix, details } =
      error instanceof RuleError ? error : { line: null, fix: "simplify its front matter" };
    return {
      diagnostics: [
        { line, message: `skipped: ${/** @type {Error} */ (error).message}`, fix, code: "file-skipped", ...details },
      ],
    };
  }
}

/** @type {(text: string, path: string, place: Place, diagnostics: Diagnostic[]) => Rule} */
function readRule(text, path, { isOwn = false, isSupport = false }, diagnostics) {
  const editor = isOwn ? undefined : editorOf(path);
  const { blocks, body, bodyLine } = split(text, diagnostics);
  const clues = {
    path,
    isOwn,
    isNoRule: isSupport || (!!editor?.notRules && isNoRule(path)),
    hasDescription: false,
    hasHooks: false,
  };

  // A later block counts only if those above it say nothing about when the rule applies.
  /** @type {Field[]} */
  let fields = [];
  let description, hooks, when, isSilent;
  do {
    fields = fields.concat(blocks.shift() ?? []);
    if (editor?.ignoredKeys) fields = fields.filter(({ name }) => !editor.ignoredKeys?.includes(name));
    description = textOf(fields, "description");
    hooks = readHooks(fields);
    clues.hasDescription = description !== "";
    clues.hasHooks = hooks.length > 0;
    when = readConditions(fields, clues);
    isSilent = when.conditions.length + hooks.length === 0;
  } while (isSilent && blocks.length > 0);

  for (const field of fields) {
    if (isSilent) rejectLostCondition(field);
    const meant = misspeltKey(field);
    if (!meant) continue;
    const message = `\`${field.key}\` is ignored; did you mean \`${meant}\`?`;
    diagnostics.push({
      line: field.line,
      message,
      fix: `rename it to \`${meant}\``,
      code: "misspelt-key",
      subject: field.key,
      replacement: meant,
    });
  }
  if (body.includes("${input:")) diagnostics.push(...unfilledInputs(body, bodyLine));

  const { conditions, needsAll, isOffered } = when;
  if (isSilent) conditions.push({ key: "always" });
  const stem = stemOf(path);
  const name = textOf(fields, "name") || stem;
  const mentions = mentionsOf(name === stem ? [name] : [name, stem], editor, fields);
  return { path, name, description, body, bodyLine, mentions, conditions, needsAll, isOffered, hooks, editor };
}

/** @type {(text: string, diagnostics: Diagnostic[]) => ReturnType<typeof splitFrontMatter>} */
function split(text, diagnostics) {
  const fenced = splitFrontMatter(text, KNOWN);
  if (fenced.blocks.length > 0) return fenced;
  if (RUN_TOGETHER.test(text)) {
    throw new RuleError(1, "its front matter has run into one line", "give each key a line, between two `---` lines");
  }
  const bare = splitBareFields(text, KNOWN);
  if (!bare.blocks[0].some(isPlainlyATrigger)) return fenced;
  const message = "its first lines are read as front matter, though no `---` lines surround them";
  diagnostics.push({ line: bare.blocks[0][0].line, message, fix: "add a `---` line above and below them" });
  return bare;
}

/**
 * Prose too may start with "Project: Shop" or "paths: keep them short".
 * @type {(field: Field) => boolean}
 */
function isPlainlyATrigger({ key, name, inline }) {
  if (NEVER_PROSE.test(name) || key === "keywords") return true;
  return TRIGGERS.includes(key) && !/\w +\w/.test(inline);
}

/** @type {(field: Field) => string | undefined} */
function misspeltKey(field) {
  const { name } = field;
  if (KNOWN.has(name) || name.length <= 3 || NOT_MISSPELT.includes(name)) return undefined;
  const meant = closest(name, KEYS, 1);
  return meant && asText(field) ? meant : undefined;
}

/**
 * A rule that is about to become always-on may hold a condition that was misspelt or misplaced.
 * @type {(field: Field) => void}
 */
function rejectLostCondition(field) {
  const meant = misspeltKey(field);
  if (meant && TRIGGERS.includes(meant)) {
    const error = unreadable(field, `is not a condition; did you mean \`${meant}\`?`, `rename it to \`${meant}\``);
    throw Object.assign(error, { details: { subject: field.key, replacement: meant } });
  }
  if (FOREIGN_CONDITIONS.includes(field.name) && asText(field)) {
    const fix = "use `globs` or `fileContains`, or add `alwaysApply: true`";
    throw unreadable(field, "is not a supported condition", fix);
  }
  if (/^[|>"']/.test(field.inline)) return;
  for (const [index, line] of field.rest.entries()) {
    const key = line.match(/^[\s-]*(\w+) *[:=*]/)?.[1];
    if (key && EDITORS_NAMES.has(nameOf(key))) {
      const misplaced = { ...field, key, line: field.line + 1 + index };
      throw unreadable(misplaced, `is part of \`${field.key}\``, `write \`${key}: value\` on its own line, unindented`);
    }
  }
}

/**
 * VS Code asks for these when it runs a prompt file. In a code block, one is an example.
 * @type {(body: string, bodyLine: number) => Diagnostic[]}
 */
function unfilledInputs(body, bodyLine) {
  for (const [index, { text, isCode }] of linesOf(body).entries()) {
    const input = !isCode && text.match(/\$\{input:[^}]{0,100}\}/)?.[0];
    if (input) return [{ line: bodyLine + index, message: `nothing fills in \`${input}\``, fix: "write the value" }];
  }
  return [];
}

const WITH_SIGIL = EDITORS.filter(({ sigil }) => sigil).map((editor) => ({ editor, names: editor.keys.map(nameOf) }));

/**
 * An editor's own sigil works for the rules in its folders, and for those with its keys.
 * @type {(labels: string[], editor: Editor | undefined, fields: Field[]) => string[]}
 */
function mentionsOf(labels, editor, fields) {
  const mentions = labels.map((label) => `@${label}`);
  for (const other of WITH_SIGIL) {
    const isTheirs = other.editor === editor || fields.some(({ name }) => other.names.includes(name));
    if (isTheirs) mentions.push(...labels.map((label) => other.editor.sigil + label));
  }
  return mentions;
}
