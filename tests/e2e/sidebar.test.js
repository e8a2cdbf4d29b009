import assert from "node:assert/strict";
import { join } from "node:path";
import { assertHolds, isolatedScenario, read, rule, Terminal, until, write, writeFiles } from "./harness/index.js";

const home = { ".config/opencode/rules/tone.md": "[[tone]]", "team/review.md": rule("keywords: review", "[[review]]") };
const description = {
  options: { additionalRuleDirectories: [".agents/rules", "~/team"] },
  files: {
    ".opencode/rules/style.md": "[[style]]",
    ".opencode/rules/broken.md": rule("trigger: sometimes", "[[broken]]"),
    ".agents/rules/rust.md": rule("globs: '*.rs'", "[[rust]]"),
    ".agents/rules/typescript.md": rule("globs: '*.ts'", "[[typescript]]"),
    "web/AGENTS.md": "[[web]]",
    "web/app.ts": "",
  },
};

const [ENTER, ESCAPE, PALETTE] = ["\r", "\x1b", "\x10"];
const screenOf = (terminal) => terminal.lines().join("\n");

/** Types the keys, and waits until the whole screen matches, or with `not` until it does not. */
async function press(terminal, keys, pattern, { not = false } = {}) {
  terminal.type(keys);
  await until(`the screen ${not ? "lacks" : "shows"} ${pattern}`, () => pattern.test(screenOf(terminal)) !== not).catch(
    (error) => assert.fail(`${error.message}\n${screenOf(terminal)}`),
  );
}

/** Too narrow for the sidebar. */
async function openNarrow(project, session) {
  const terminal = await Terminal.open(project, session);
  terminal.pty.resize(80, 40);
  await press(terminal, "", /Hello\./);
  return terminal;
}

isolatedScenario("the sidebar lists both sections and follows the session", { files: home }, async (host) => {
  const project = await host.project(description);
  const other = await project.session({ title: "another one" });
  await other.ask("Review.");
  const session = await project.session();
  await session.ask("Hello.");
  const terminal = await Terminal.open(project, session);

  await terminal.shows(/▼ Project 1\/3 active · 3\n● style always\n○ rust \*\.rs\n○ typescript \*\.ts\n/);
  await terminal.shows(
    /▼ Global 1\/2 active · 2\n● tone always\n○ review keywords: review\n▼ Problems 1\n! broken\.md skipped/,
  );

  await session.ask("Look at the app.", read("web/app.ts"));
  await terminal.shows(/▼ Project 2\/3 active · 7\n● style always\n● typescript \*\.ts\n○ rust/);
  await terminal.shows(/▼ Instructions 1 · 2\n● AGENTS\.md web\/\n/);

  terminal.click("typescript");
  await terminal.shows(/typescript\.md\nglobs: \*\.ts\nActive: web\/app\.ts was touched\nTokens: 4\n/);
  terminal.click("Project");
  await terminal.shows(/▶ Project 2\/3 active · 7\n▼ Global/);

  terminal.type("\x18l");
  const listsCurrent = () => terminal.lines().some((line) => line.includes("● test"));
  await until("the sessions are listed", listsCurrent);
  terminal.type("another");
  await until("the list is filtered", () => !listsCurrent());
  terminal.type("\r");
  await terminal.shows(/Project 1\/3 active.*● review/s);
});

isolatedScenario("folders that only cli.json names are listed as not delivered", {}, async (host) => {
  const project = await host.project({
    files: { ".opencode/rules/style.md": "[[style]]", "notes/local.md": "[[local]]" },
  });
  writeFiles(host.home, { "team/far.md": "[[far]]" });
  const options = { additionalRuleDirectories: ["notes", "~/team", ".opencode/rules", 7] };
  writeFiles(host.configDirectory, {
    "cli.json": { plugins: [{ package: project.path(".opencode/toolkit"), options }] },
  });
  const session = await project.session();
  assertHolds(await session.ask("Hello."), "style");
  const terminal = await Terminal.open(project.at(host.home), session);
  await terminal.shows(
    /● style always\n⊘ local not delivered\n▼ Global 0\/1 active\n⊘ far not delivered\n▼ Problems 1\n/,
  );
  assert.equal(terminal.sidebar.match(/Project/g).length, 1);
});

isolatedScenario("500 rules and hostile names stay within bounds", {}, async (host) => {
  const many = Array.from({ length: 500 }, (_, n) => [
    join(".opencode/rules", `r${n}.md`),
    rule(`globs: f${n}`, `rule ${n}`),
  ]);
  const hostile = rule(`name: "\\u001b]0;owned\\u0007${"long".repeat(50)}"`, "text");
  const project = await host.project({ files: { ...Object.fromEntries(many), ".opencode/rules/z.md": hostile } });
  const session = await project.session();
  await session.ask("Go.", write("f499"));
  const terminal = await Terminal.open(project, session);
  await terminal.shows(
    /▼ Project 2\/501 active · 3\n● r499 f499\n● \ufffd\]0;owned\ufffdlong\w*… always\n(?:○.*\n){8}… 491 more\n▼ Global/,
  );
  assert.ok(!terminal.output.includes("\x1b]0;owned"));
  terminal.click("491 more");
  await terminal.shows(/… 481 more/);

  await press(terminal, "/rules", /Rules, instruction files/);
  await press(terminal, ENTER, /Search/);
  await press(terminal, "owned", /r499 f499 +active/, { not: true });
  await press(terminal, ENTER, /z\.md/);
  assert.ok(!terminal.output.includes("\x1b]0;owned"));
});

isolatedScenario("the sidebar says when there are no rules, and when the server has no plugin", {}, async (host) => {
  const project = await host.project();
  writeFiles(host.configDirectory, { "cli.json": { plugins: [project.path(".opencode/toolkit")] } });
  const bare = await host.project({ install: false });
  for (const [place, expected] of [
    [project, /Rules 0 of 92k tokens\nNo rules\./],
    [bare, /Rules\nCannot reach the plugin\n/],
  ]) {
    const session = await place.session();
    await session.ask("Hello.");
    await (await Terminal.open(place, session)).shows(expected);
  }
});

isolatedScenario("/rules and the palette list everything by keyboard, in a narrow terminal", {}, async (host) => {
  const project = await host.project({
    options: { additionalRuleDirectories: [".agents/rules", "~/team"] },
    files: { ...description.files, ".agents/rules/style.md": rule("keywords: css", "[[other-style]]") },
  });
  const session = await project.session();
  await session.ask("Hello.", read("web/app.ts"));
  const terminal = await openNarrow(project, session);

  await press(terminal, "/rules", /Rules, instruction files/);
  await press(terminal, ENTER, /Rules \d+ of 92k tokens.*Project 2\/4 active · 7.*Instructions 1 · 2.*Problems 1/s);
  assert.match(
    screenOf(terminal),
    /style \.opencode\/ always +active · 3\n.*style \.agents\/ keywords: css +inactive · 4/s,
  );
  assert.doesNotMatch(screenOf(terminal), /▼ Project/);

  await press(terminal, "rust", /typescript/, { not: true });
  await press(terminal, ENTER, /rules\/rust\.md.*globs: \*\.rs.*Inactive: not met: globs: \*\.rs.*Tokens: 2/s);
  await press(terminal, ESCAPE, /typescript \*\.ts +active/);
  await press(terminal, "broken", /typescript/, { not: true });
  await press(terminal, ENTER, /broken\.md:2.*cannot be "sometimes".*Fix: use one of/s);
  await press(terminal, ENTER, /Search/);
  await press(terminal, ESCAPE, /Search/, { not: true });

  await press(terminal, PALETTE, /Commands/);
  await press(terminal, "rules", /Rules, instruction files/);
  await press(terminal, ENTER, /Project 2\/4 active/);
  assert.equal(session.requests.length, 2);

  await press(terminal, ESCAPE, /Search/, { not: true });
  await press(terminal, "\x18n", /Hello\./, { not: true });
  await press(terminal, "/rules", /Rules, instruction files/);
  await press(terminal, ENTER, /Project 1\/4 active/);
});

isolatedScenario("a new problem and a rule that does not fit each raise one toast", {}, async (host) => {
  const project = await host.project({
    options: { maxRuleTokens: 1000 },
    files: { ".opencode/rules/huge.md": rule("globs: '*.ts'", "word ".repeat(2000)) },
  });
  const session = await project.session();
  await session.ask("Hello.");
  const terminal = await openNarrow(project, session);

  project.write({ ".opencode/rules/broken.md": rule("trigger: sometimes", "text") });
  await session.ask("Again.");
  await press(terminal, "", /See \/rules.*broken\.md: skipped/s);
  await press(terminal, "", /See \/rules/, { not: true });

  await session.ask("Write.", write("a.ts"));
  await press(terminal, "", /huge does not fit the budget/);
  assert.doesNotMatch(screenOf(terminal), /more\)/);
  await press(terminal, "", /See \/rules/, { not: true });

  // A toast that came again would name one of the others first, or count them.
  project.write({ ".opencode/rules/late.md": rule("os: plan9", "text") });
  await session.ask("Write.", write("b.ts"));
  await press(terminal, "", /See \/rules/);
  assert.match(screenOf(terminal), /late\.md: skipped/);
  assert.doesNotMatch(screenOf(terminal), /more\)/);
});

isolatedScenario("the sidebar shows what is excluded and what is over the budget", {}, async (host) => {
  const project = await host.project({
    options: { maxRuleTokens: 1000, excludeRules: [".opencode/rules/old.md", "web/AGENTS.md"] },
    files: {
      ".opencode/rules/huge.md": "word ".repeat(2000),
      ".opencode/rules/old.md": "[[old]]",
      ".opencode/rules/style.md": "[[style]]",
      "web/AGENTS.md": "[[web]]",
    },
  });
  const session = await project.session();
  assertHolds(await session.ask("Hello.", write("web/a.ts")), "style");
  const terminal = await Terminal.open(project, session);
  await terminal.shows(
    /Rules \d+ of 1k tokens\n▼ Project 1\/3 active · 3\n● style always\n◐ huge over budget\n⊘ old excluded\n/,
  );
  await terminal.shows(/▼ Instructions 0\/1\n⊘ AGENTS\.md web\/ excluded\n▼ Problems 1\n! budget/);
});
