import assert from "node:assert/strict";
import { test } from "node:test";
import { rowsOf } from "../../src/plugin/sidebar/rows.js";

const lines = (feed, ...toggled) =>
  rowsOf(feed, new Set(toggled)).map(({ parts }) => parts.map(([text]) => text).join(""));
const ready = (found) => ({ state: "ready", inspection: { rules: [], instructions: [], problems: [], ...found } });
const rule = (name, summary) => ({
  name,
  summary,
  path: "/r.md",
  scope: "project",
  conditions: [],
  active: false,
  deliverable: true,
});

test("loading, error and empty states", () => {
  assert.deepEqual(lines({ state: "loading" }), ["Rules", "Loading…"]);
  assert.deepEqual(lines({ state: "error", message: "no\nway" }), ["Rules", "Cannot reach the plugin", "no way"]);
  assert.deepEqual(lines(ready()), ["Rules", "No rules. Add one to .opencode/rules"]);
});

test("a row is cut to 36 columns, with a wide character as two", () => {
  const rules = [rule("n".repeat(99), "s".repeat(99)), rule("测".repeat(99), "always")];
  assert.deepEqual(lines(ready({ rules })).slice(2, 4), [
    `○ ${"n".repeat(18)}… ${"s".repeat(13)}…`,
    `○ ${"测".repeat(13)}… always`,
  ]);
});

test("no field carries a control character to the terminal", () => {
  const bad = "\x1b[2J\x9b\u202e\r";
  const feed = ready({
    rules: [{ ...rule(bad, bad), path: bad, conditions: [bad], reason: bad }],
    instructions: [{ path: bad, displayPath: `${bad}/${bad}`, reason: bad }],
    problems: [{ kind: "rule", path: bad, line: 1, message: bad, fix: bad }],
  });
  const opened = lines(feed, bad, `file ${bad}`, `${bad} ${bad}`);
  assert.equal(opened.length, lines(feed).length + 8);
  assert.doesNotMatch(opened.join(""), /[\p{Cc}\u202e]/u);
});
