import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join, relative } from "node:path";
import { test } from "node:test";
import { findProjectRoot } from "../../src/plugin/config/locations.js";
import { Library } from "../../src/plugin/rules/library.js";
import { listRule } from "../../src/plugin/rules/listing.js";
import { link, rule, writeFiles } from "../support/files.js";
import { scratch } from "./scratch.js";

const open = (root, ...names) =>
  new Library(
    names.map((name) => ({ path: join(root, name), source: "option" })),
    root,
  );

function load(root, ...names) {
  const { catalog, problems } = open(root, ...names).load();
  return {
    rules: catalog.rules.map(({ file }) => [relative(root, file.path), file.displayPath]),
    problems: [...problems, ...catalog.problems].map(
      ({ path, message }) => `${relative(root, path)}: ${message.replaceAll(root, "")}`,
    ),
  };
}

test("a scan is recursive and sorted, takes Markdown, and skips dot entries and empty files", (t) => {
  const root = scratch(t, {
    "r/b.MDC": "b",
    "r/a/z.md": "z",
    "r/c.txt": "c",
    "r/.d.md": "d",
    "r/.e/e.md": "e",
    "r/empty.md": "\n",
  });
  assert.deepEqual(load(root, "r", "missing"), {
    rules: [
      ["r/a/z.md", "a/z.md"],
      ["r/b.MDC", "b.MDC"],
    ],
    problems: [],
  });
});

test("a file reached twice loads once, by its first path, and loops end", (t) => {
  const root = scratch(t, {
    "r/n/a.md": "a",
    "r/n/up": link(".."),
    "r/same.md": link("n/a.md"),
    "r/b.md": "b",
    alias: link("r"),
  });
  assert.deepEqual(load(root, "alias/n", "r", "r", "r/n"), {
    rules: [
      ["alias/n/a.md", "a.md"],
      ["alias/n/up/b.md", "up/b.md"],
    ],
    problems: [],
  });
});

test("what cannot be a rule is reported, and the rest load", (t) => {
  const root = scratch(t, {
    secret: "secret",
    "r/binary.md": "a\0b",
    "r/dangling.md": link("nothing.md"),
    "r/fits.md": "a".repeat(256 * 1024),
    "r/huge.md": "a".repeat(256 * 1024 + 1),
    "r/leak.md": link("../secret"),
  });
  execFileSync("mkfifo", [join(root, "r/pipe.md")]);
  const { rules, problems } = load(root, "secret", "r");
  assert.deepEqual(rules, [["r/fits.md", "fits.md"]]);
  assert.deepEqual(
    problems.map((problem) => problem.replace(/(E[A-Z]+):.*/, "$1")),
    [
      "secret: skipped: ENOTDIR",
      "r/dangling.md: skipped: ENOENT",
      "r/leak.md: skipped: it does not lead to a Markdown file",
      "r/pipe.md: skipped: it does not lead to a Markdown file",
      "r/binary.md: skipped: it is not text",
      "r/huge.md: skipped: it is larger than 256 KiB",
    ],
  );
});

test("a folder that passes 20,000 rules is skipped whole", (t) => {
  const root = scratch(t, {
    "huge/a/a.md": "a",
    ...Object.fromEntries(Array.from({ length: 20_000 }, (_, n) => [`huge/n${n}.md`, ""])),
  });
  assert.deepEqual(load(root, "huge", "huge/a"), {
    rules: [["huge/a/a.md", "a.md"]],
    problems: ["huge: skipped: it would make more than 20000 rules"],
  });
});

test("a BOM, other line ends and UTF-16 read the same as a clean file", (t) => {
  const text = rule("globs: é/*", "one\ntwo");
  const utf16 = () => Buffer.from(`\ufeff${text}`, "utf16le");
  const forms = [
    text,
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
    text.replaceAll("\n", "\r"),
    utf16(),
    utf16().swap16(),
  ];
  const { catalog } = open(scratch(t, Object.fromEntries(forms.map((form, n) => [`r/${n}.md`, form]))), "r").load();
  assert.deepEqual(
    catalog.rules.map(({ body, conditions }) => [body, conditions[0].globs]),
    Array(5).fill(["one\ntwo", ["é/*"]]),
  );
});

test("sessions share a catalog until a file changes", (t) => {
  const root = scratch(t, { "r/a.md": "one" });
  const library = open(root, "r");
  assert.equal(library.load().catalog, library.load().catalog);
  writeFiles(root, { "r/a.md": "two" });
  assert.equal(library.load().catalog.rules[0].body, "two");
});

test("scope is decided at a path separator, and is global with no root", (t) => {
  const base = scratch(t, { "repo/r/a.md": "a", "repo-two/r/b.md": "b" });
  const { rules } = open(base, "repo/r", "repo-two/r").load().catalog;
  const scopes = (root) => rules.map((found) => listRule(found, root, {}).scope);
  assert.deepEqual(scopes(join(base, "repo")), ["project", "global"]);
  assert.deepEqual(scopes(null), ["global", "global"]);
});

test("the project root holds the running package, or else is OpenCode's project", (t) => {
  const base = scratch(t, {
    "app/.opencode": link("../dotfiles"),
    "dotfiles/toolkit/index.js": "",
    "app/src/.opencode/toolkit/index.js": "",
  });
  const location = { directory: join(base, "app/src"), project: { directory: base } };
  assert.equal(findProjectRoot(location, join(base, "dotfiles/toolkit/")), join(base, "app"));
  assert.equal(findProjectRoot(location, join(base, "global/toolkit/")), base);
  assert.equal(findProjectRoot({ ...location, project: { directory: "/" } }, join(base, "global/toolkit/")), null);
});
