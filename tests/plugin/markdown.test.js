import assert from "node:assert/strict";
import { test } from "node:test";
import { editorOf } from "../../src/plugin/rules/editors.js";
import { findImports, novelty, withoutComments } from "../../src/plugin/rules/markdown.js";

const FENCE = "```";

for (const [text, targets, path = "CLAUDE.md"] of [
  ["@a.md and @../b/c, see @~/d.txt.", ["a.md", "../b/c", "~/d.txt"]],
  ["(see @docs/a.md#part), **@b.md**: 见 @c.md。", ["docs/a.md", "b.md", "c.md"]],
  ["@My\\ Notes/a.md @docs\\b.md @c\\_d.md", ["My Notes/a.md", "docs/b.md", "c_d.md"]],
  ["me@example.com, `@a.md`, `` ` @b.md``, `x\n@c.md` @ @@d", []],
  ["a ` alone\n\n@a.md `", ["a.md"]],
  [`${FENCE}\n@a.md\n~~~\n@b.md\n${FENCE}\n@c.md`, ["c.md"]],
  [`\`${FENCE}md\n${FENCE}\n@a.md\n${FENCE}\n\`${FENCE}`, []],
  [`- ${FENCE}\n  @a.md\n  ${FENCE}\n- item\n\n    @b.md`, ["b.md"]],
  ["text\n\n    @a.md\n\ntext\n    @b.md", ["b.md"]],
  ["<!--\n\n@a.md\n-->\ntext <!-- @b.md --> @c.md", ["c.md"]],
  ["@a.md", ["a.md"], ".claude/rules/a.md"],
  ["@a.md @[B](b.md)", ["a.md", "b.md"], "GEMINI.md"],
  ["@a.md", [], "AGENTS.md"],
  ["@a.md", [], ".cursor/rules/a.mdc"],
  ["@a.md #[[file:app/[id]/b.ts]] `#[[file:c]]`", ["app/[id]/b.ts"], ".kiro/steering/a.md"],
  ["@a.md @[B](../b%20c.md) [C](c.md) @[D](https://example.com/d.md)", ["../b c.md"], ".agents/rules/a.md"],
]) {
  test(`${JSON.stringify(text)} in ${path} imports [${targets}]`, () => {
    assert.deepEqual(
      findImports(text, editorOf(path)).map(({ target }) => target),
      targets,
    );
  });
}

test("an import has its line, and only some are plainly paths", () => {
  const text = "<!--\n-->\n@a.md @./b\n\n`x\ny` @scope/package @alice @pkg@1.2.3 @/c";
  assert.deepEqual(
    findImports(text, editorOf("CLAUDE.md")).map(({ line, isPath }) => `${line} ${isPath}`),
    ["3 true", "3 true", "6 false", "6 false", "6 false", "6 true"],
  );
});

test("Kiro may ask for some lines of a file", () => {
  assert.deepEqual(findImports("#[[file:a.ts:3-9]] #[[file:b.ts#L4]]", editorOf(".kiro/steering/a.md")), [
    { target: "a.ts", range: [3, 9], line: 1, isPath: true },
    { target: "b.ts", range: [4, 4], line: 1, isPath: true },
  ]);
});

for (const [text, expected = text] of [
  ["a\n\n<!-- b -->\n\nc", "a\n\nc"],
  [`<!--\n${FENCE}\n\nb -->\nc\n<!-- d --><!-- e --> f`, "c\nf"],
  ["a <!-- b --> c"],
  [`${FENCE}html\n<!-- a -->\n${FENCE}\n\n    <!-- b -->`],
  ["<!-- never closed\ntext"],
]) {
  test(`without comments, ${JSON.stringify(text)} is ${JSON.stringify(expected)}`, () => {
    assert.equal(withoutComments(text), expected);
  });
}

const KNOWN = `# Guide\n\nOne two\nthree.\n\n## Build\nRun it.\n\n${FENCE}\na\n\n# b\n${FENCE}\n`;
for (const [what, text, expected = text] of [
  ["the same text adds nothing", KNOWN, ""],
  ["nor does another title or wrapping", "# Claude\n\nOne two three.", ""],
  ["a text with nothing in common stays whole", "# Guide\n\n\n\nNew.\n"],
  ["new paragraphs keep the headings over them", `${KNOWN}\n### Fast\nNew.`, "# Guide\n\n## Build\n\n### Fast\nNew."],
  ["other headings go", `${KNOWN}\n## Test\n\nNew.`, "# Guide\n\n## Test\n\nNew."],
  ["an underlined heading is one", "Test\n----\nRun it.\n\nNew.", "Test\n----\n\nNew."],
  ["a heading that stands alone is kept", "Run it.\n\n## Never push", "## Never push"],
  ["a code block is kept whole", KNOWN.replace("# b", "# c"), `# Guide\n\n## Build\n\n${FENCE}\na\n\n# c\n${FENCE}`],
  ["a part of a known paragraph is new", "Run it.\n\nOne two", "One two"],
]) {
  test(`novelty: ${what}`, () => assert.equal(novelty(text, KNOWN), expected));
}

test("of a bulleted list only the new items are added, with what leads into them", () => {
  const known = "# Style\n\nNever:\n- use var\n- mutate\n  - arguments\n\n1. lint\n2. test";
  const added = (from, to) => novelty(known.replace(from, to), known);
  assert.equal(added("- use var", "- use var\n- use any"), "# Style\n\nNever:\n\n- use any");
  assert.equal(added("arguments", "globals"), "# Style\n\nNever:\n\n- mutate\n  - globals");
  assert.equal(added("Never", "Always"), "# Style\n\nAlways:\n- use var\n- mutate\n  - arguments");
  assert.equal(added("2. test", "2. build"), "# Style\n\n1. lint\n2. build");
  assert.equal(novelty(known, known), "");
});
