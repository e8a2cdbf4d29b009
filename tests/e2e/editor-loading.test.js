// What the `editors` option brings reaches the model as each editor would send it.
import assert from "node:assert/strict";
import { assertHolds, isolatedScenario, read, rule, scenario, write, writeFiles } from "./harness/index.js";

scenario("a file that its editor would not send stays out, and an override is marked", async (host) => {
  const files = {
    ".cursor/rules/README.md": "[[readme]]",
    ".cursor/rules/bare.mdc": "[[bare]]",
    ".aiassistant/rules/manual.md": rule("apply: manually", "[[manual]]"),
    ".github/instructions/api.instructions.md": rule("applyTo: api/**", "[[api]]"),
    ".claude/settings.json": { claudeMdExcludes: ["**/src/CLAUDE.md"] },
    ".claude/AGENTS.md": "[[claude]]",
    "CLAUDE.md": "@AGENTS.md",
    "AGENTS.md": "[[agents]] @notes.md",
    "notes.md": "[[notes]]",
    ".goosehints": "[[goose]]",
    "src/CLAUDE.md": "[[excluded]]",
    "src/AGENTS.md": "[[src]]",
    "src/AGENTS.override.md": "[[override]]",
    "src/api/a.ts": "",
  };
  const editors = ["cursor", "jetbrains", "copilot", "claude", "goose", "codex"];
  const project = await host.project({ files, options: { editors } });
  const session = await project.session();
  const [first, second] = await session.prompt("Go.", read("src/api/a.ts"));
  const always = ["claude", "agents", "notes", "goose"];
  assertHolds(first, ...always);
  assertHolds(second, ...always, "api", "src", "override");
  assert.ok(second.text.indexOf("[[src]]") < second.text.indexOf("[[override]]"));
  assert.equal(second.count(`overrides="${project.path("src/AGENTS.md")}"`), 1);
  assert.equal(second.count("follow it instead of that one"), 1);
  assertHolds(await session.ask("Use @bare."), ...always, "api", "src", "override", "bare");
});

scenario("an override that drops a line is sent whole, and one that only adds is not", async (host) => {
  const files = {
    "AGENTS.md": "- [[kept]]\n- [[dropped]]",
    "AGENTS.override.md": "- [[kept]]",
    "src/AGENTS.md": "- [[shared]]",
    "src/AGENTS.override.md": "- [[shared]]\n- [[added]]",
  };
  const project = await host.project({ files, options: { editors: ["codex"] } });
  const request = await (await project.session()).ask("Go.", write("src/a.ts"));
  assert.match(request.text, /overrides="[^"]*" path="[^"]*">\n- \[\[kept]]\n</);
  assert.deepEqual([request.count("[[shared]]"), request.count("[[added]]")], [1, 1]);
});

scenario("a rule that two packages share is sent once, and said to govern both", async (host) => {
  const shared = rule("alwaysApply: true", "In this package, [[shared]].");
  const files = { "web/.cursor/rules/a.mdc": shared, "api/.cursor/rules/a.mdc": shared };
  const project = await host.project({ files, options: { editors: ["cursor"] } });
  const request = await (await project.session()).ask("Go.", write("web/a.ts"), write("api/a.ts"));
  assertHolds(request, "shared");
  assert.match(
    request.text,
    /directory="[^"]*api" [^>]*>\n.*in web\/.cursor\/rules\/a.mdc, and applies to this directory/,
  );
});

const personal = {
  ".claude/CLAUDE.md": "<!-- [[comment]] -->\n[[own]] @~/notes/style.md",
  ".claude/rules/ts.md": rule("paths: '*.ts'", "[[ts]]"),
  "notes/style.md": "[[style]]",
};

isolatedScenario("only the global entry brings a person's own rules", { files: personal }, async (host) => {
  const project = await host.project({ files: { "a.ts": "" }, options: { editors: ["claude"] } });
  const ask = async () => (await project.session()).ask("Go.", read("a.ts"));
  assertHolds(await ask());
  await project.succeed("install", "--global");
  const plugins = [{ package: "./toolkit", options: { editors: ["claude"] } }];
  writeFiles(host.configDirectory, { "opencode.json": { plugins } });
  host.env.OPENCODE_DISABLE_PROJECT_CONFIG = "1";
  await host.restart();
  assertHolds(await ask(), "own", "style", "ts");
  host.env.OPENCODE_DISABLE_CLAUDE_CODE = "1";
  await host.restart();
  assertHolds(await ask());
});
