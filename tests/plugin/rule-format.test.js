import assert from "node:assert/strict";
import { test } from "node:test";
import { describe } from "../../src/plugin/rules/conditions.js";
import { parseRule } from "../../src/plugin/rules/format/rule.js";
import { rule } from "../support/files.js";

function meaning(text, fileName = "a.md", inOwnDirectory = false) {
  const parsed = parseRule(text, fileName, inOwnDirectory);
  assert.equal(parsed.body, "body");
  return parsed.conditions.map((condition) => describe(condition, parsed)).join(parsed.needsAll ? " and " : " or ");
}

const NAMED = "when named: @a";
for (const [frontMatter, expected, fileName, inOwnDirectory] of [
  ["", "always"],
  ["description: Text\ntags: [x]\nmode: agent", "always"],
  ["globs:\nkeywords: []\nmodel: null", "always"],

  // Cursor and Continue
  ["globs: *.ts\nalwaysApply: true", "always"],
  ["globs: *.ts\nalwaysApply: false\ndescription: Text", "globs: *.ts"],
  ["description: Text\nglobs: ", "on demand", "a.mdc"],
  ["description: Text\nalwaysApply: false", "on demand"],
  ["description:\nglobs:\nalwaysApply: false", NAMED, "a.mdc"],
  ["description: Text", "always", "a.mdc", true],
  ["description: Text\nalwaysApply: false", "on demand", "a.mdc", true],
  ["description: Text\nkeywords: x", "keywords: x", "a.mdc"],
  ["alwaysApply: true\nglobs: *.ts\nos: linux\nmatch: all", "always and os: linux"],

  // Antigravity and Windsurf
  ["trigger: always_on\nglobs: *.ts", "always"],
  ["trigger: glob\nglob: *.ts", "globs: *.ts"],
  ["trigger: model_decision\nglobs: *.ts", "on demand"],
  ["trigger: manual\nglobs: *.ts\ndescription: Text", NAMED],

  // Claude Code and Cline
  ["paths:\n- a/**\n- 'b/**'", "globs: a/**, b/**"],
  ["paths: []", NAMED],

  // Copilot
  ["applyTo: '**'", "always", "a.instructions.md"],
  ['applyTo: "**/*"', "always", "a.instructions.md"],
  ["applyTo: '**, !*.md'", "globs: **, !*.md", "a.instructions.md"],
  ["applyTo: 'a/*', 'b/*'", "globs: a/*, b/*", "a.instructions.md"],
  ["", "on demand", "a.instructions.md"],

  // Kiro
  ["inclusion: always", "always"],
  ["inclusion: fileMatch\nfileMatchPattern: ['*.c', '*.h']", "globs: *.c, *.h"],
  ["inclusion: auto", "on demand"],
  ["inclusion: manual\nfileMatchPattern: '*.c'", NAMED],

  ["inclusion: conditional\nfileMatchPattern: '*.c'", "globs: *.c"],
  ["inclusion: manual\nkeywords: react, ui", NAMED],

  // Augment
  ['type: "agent_requested"', "on demand"],
  ["type: guide", "always"],

  // Several in one file
  ["trigger: glob\nglobs: a/*\npaths: b/*\napplyTo: c/*\nalwaysApply: false", "globs: a/*, b/*, c/*"],
  ["trigger: always_on\nalwaysApply: false", "always"],
  ["trigger: manual\npaths: a/*", "globs: a/*"],

  // Our own conditions
  ["globs: '*.rs'\nfileContains: f(a, b)", "globs: *.rs with fileContains: f(a, b)"],
  ["fileContains: [x, 'y # z']", "fileContains: x, y # z"],
  ["keywords: a, b c\ncommand: go\nmatch: ALL", "keywords: a, b c and command: /go"],
  ["os: [macOS, linux]\nci: no\nproject: Rust", "os: darwin, linux or ci: false or project: rust"],

  // Not YAML
  ["globs: [abc]*.py,*.[ch]", "globs: [abc]*.py, *.[ch]"],
  ["alwaysApply: false\n标签: x\n$schema: x\n<!-- note -->\nglobs: *.ts", "globs: *.ts"],
  ["alwaysApply: true\nproject: My Shop\nglobs: *.{ts", "always"],
  ["os: linux\nos: darwin\nmatch: all", "os: linux, darwin"],
  ["# globs: *.ts", "always"],
  ["globs: {a,b}/**, *.ts # why", "globs: {a,b}/**, *.ts"],
  ["globs: [*.ts, *.tsx]", "globs: *.ts, *.tsx"],
  ["globs: [\n  'a/*', # why\n  'b/*',\n]", "globs: a/*, b/*"],
  ["globs: [id]/**", "globs: [id]/**"],
  ["globs: a/*,\n  b/*", "globs: a/*, b/*"],
  ["globs: |\n  a/*\n  b/*", "globs: a/*, b/*"],
  ['globs:\n  - "*.{js"\n  - "ts}"', "globs: *.{js,ts}"],
  ["globs:\n\t- a/*\n\n  # why\n  -b/*", "globs: a/*, b/*"],
  ["# why\nGLOBS :*.ts\nAlways-Apply: False", "globs: *.ts"],
  ["description: One: two --- and\nthree, see https://example.com\nglobs: *.ts", "globs: *.ts"],
  ["description: 'Never closed\nglobs: *.ts", "globs: *.ts"],
  ["description: Text\n globs: *.ts", "globs: *.ts"],
  ["description: |\n  ---\n  globs: *.js\nglobs: *.ts", "globs: *.ts"],
]) {
  test(`${JSON.stringify(frontMatter)} in ${inOwnDirectory ? "our own " : ""}${fileName ?? "a.md"} means ${expected}`, () => {
    assert.equal(meaning(rule(frontMatter, "body"), fileName, inOwnDirectory), expected);
  });
}

for (const text of [
  "\n\n---\nglobs: *.ts\n---\n\nbody\n\n",
  "--- \nglobs: *.ts\n---\t\nbody",
  "  ---\n  globs: *.ts\n  ---\nbody",
  "---\nglobs: *.ts\n...\nbody",
  "```instructions\n---\nglobs: *.ts\n---\nbody\n```\n",
  "---\n\ndescription: Text\n\n## globs: *.ts\n\nbody",
  "description: Text\nglobs:\n  - *.ts\n---\nbody",
  "---\nauthor: x\n---\n---\npaths: *.ts\n---\nbody",
  "---\nglobs: *.ts\n---\n\n---\ndescription: Old\nglobs: *.js\n---\nbody",
]) {
  test(`the front matter of ${JSON.stringify(text)} is found and removed`, () =>
    assert.equal(meaning(text), "globs: *.ts"));
}

test("a comment or a title above the front matter is kept as text", () => {
  const { body, conditions } = parseRule("<!-- generated -->\n# Title\n\n---\nglobs: *.ts\n---\nbody", "a.md", false);
  assert.deepEqual([body, conditions[0].globs], ["<!-- generated -->\n# Title\nbody", ["*.ts"]]);
});

for (const text of [
  "---\nProse between rules.\n---\nmore",
  "---\nNote: never closed",
  "---\n# Title\n## Part\n---\nmore",
  "---\nProse.\nDescription: more prose\n---\nmore",
  "# Title\n---\nNote: text\n---\nmore",
  "a\n---\nglobs: x\n---",
]) {
  test(`${JSON.stringify(text)} is all text`, () => assert.equal(parseRule(text, "a.md", false).body, text));
}

const hook = (lines) => `hooks:\n  - type: PreToolUse\n    ${lines}`;
for (const [frontMatter, line, message] of [
  ["alwaysApply: maybe", 2, "`alwaysApply` is neither true nor false"],
  ["name: x\ntrigger: often", 3, '`trigger` cannot be "often"'],
  ["inclusion: fileMatch", 2, "`inclusion` calls for globs, and there are none"],
  ["match: both", 2, '`match` cannot be "both"'],
  ["os: plan9", 2, '`os` cannot be "plan9"'],
  ["globs: ['a'", 2, "`globs` has an unclosed `[`"],
  ["globs: '*.ts", 2, "`globs` has a quote that is not closed at the end of its value"],
  ["globs: *.{ts", 2, "`globs` has an unclosed `{`"],
  ["globs:\n  include: a", 2, "`globs` holds keys where values should be"],
  ["globs = *.ts", 2, "cannot read `globs`"],
  ["description: Text\nglobs *.ts", 3, "`globs` is part of `description`"],
  ["metadata:\n  paths: a/*", 3, "`paths` is part of `metadata`"],
  ["gobs: *.ts", 2, "`gobs` is not a condition; did you mean `globs`?"],
  ["keyword: x", 2, "`keyword` is not a condition; did you mean `keywords`?"],
  ["regex: ^import", 2, "`regex` is not a supported condition"],
  ["fileContains: #include", 2, "`fileContains` is empty"],
  ["globs: a{1..600}\npaths: b{1..600}", 3, "`paths` expands to more than 1000 patterns"],
  [`hooks:${"\n- type: PreToolUse".repeat(51)}`, 2, "`hooks` has more than 50 hooks"],
  ["globs: a\n".repeat(4000), 1, "the front matter is not closed within 32 KiB"],
  ["hooks:\n  - tool: read", 3, "a hook has no `type`"],
  [hook("macth: x"), 4, "`macth` is not a key of a hook; did you mean `match`?"],
  [hook("match: (a)\\1"), 4, "`match` cannot be used: backreferences are not supported"],
]) {
  test(`${JSON.stringify(frontMatter.slice(0, 60))} is refused`, () => {
    assert.throws(() => parseRule(rule(frontMatter, "body"), "a.md", false), { line, message });
  });
}

test("front matter that is never closed is refused", () => {
  assert.throws(() => parseRule("\n---\nglobs: *.ts\nbody", "a.md", false), { line: 2, message: /not closed/ });
});

test("hooks are read in block and flow style, and are not a condition", () => {
  const block = `${hook('tool: shell\n    match: "rm\\s"\n    block: true\n    run: |\n      a\n      - b')}\n  - { type: posttooluse, block: true }`;
  const { hooks, conditions } = parseRule(rule(`description: Text\n${block}`, "body"), "a.mdc", false);
  assert.deepEqual(conditions, []);
  assert.deepEqual(
    hooks.map(({ matches: _, ...rest }) => rest),
    [
      { line: 4, type: "PreToolUse", tool: "shell", match: "rm\\s", block: true, run: "a\n- b" },
      { line: 11, type: "PostToolUse", tool: "*", match: "", block: false, run: "" },
    ],
  );
});
