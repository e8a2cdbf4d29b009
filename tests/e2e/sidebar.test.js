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

isolatedScenario("the sidebar lists both sections and follows the session", { files: home }, async (host) => {
  const project = await host.project(description);
  const other = await project.session({ title: "another one" });
  await other.ask("Review.");
  const session = await project.session();
  await session.ask("Hello.");
  const terminal = await Terminal.open(project, session);

  await terminal.shows(/▼ Project 1\/3 active\n● style always\n○ rust \*\.rs\n○ typescript \*\.ts\n/);
  await terminal.shows(
    /▼ Global 1\/2 active\n● tone always\n○ review keywords: review\n▼ Problems 1\n! broken\.md skipped/,
  );

  await session.ask("Look at the app.", read("web/app.ts"));
  await terminal.shows(/▼ Project 2\/3 active\n● style always\n● typescript \*\.ts\n○ rust/);
  await terminal.shows(/▼ Instructions 1\n● AGENTS\.md web\/\n/);

  terminal.click("typescript");
  await terminal.shows(/typescript\.md\nglobs: \*\.ts\nActive: web\/app\.ts was touched\n/);
  terminal.click("Project");
  await terminal.shows(/▶ Project 2\/3 active\n▼ Global/);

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
    /▼ Project 2\/501 active\n● r499 f499\n● \ufffd\]0;owned\ufffdlong\w*… always\n(?:○.*\n){8}… 491 more\n▼ Global/,
  );
  assert.ok(!terminal.output.includes("\x1b]0;owned"));
  terminal.click("491 more");
  await terminal.shows(/… 481 more/);
});

isolatedScenario("the sidebar says when there are no rules, and when the server has no plugin", {}, async (host) => {
  const project = await host.project();
  writeFiles(host.configDirectory, { "cli.json": { plugins: [project.path(".opencode/toolkit")] } });
  const bare = await host.project({ install: false });
  for (const [place, expected] of [
    [project, /Rules\nNo rules\./],
    [bare, /Rules\nCannot reach the plugin\n/],
  ]) {
    const session = await place.session();
    await session.ask("Hello.");
    await (await Terminal.open(place, session)).shows(expected);
  }
});
