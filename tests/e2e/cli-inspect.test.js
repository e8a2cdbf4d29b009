// `doctor`, which asks real OpenCode, and `rules`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { isolatedScenario, scenario, until } from "./harness/index.js";

const RULES = {
  ".opencode/rules/style.md": "Be brief.",
  ".opencode/rules/types.md": "---\nglobs: '*.ts'\n---\nUse types.",
  ".opencode/rules/testing.md": "---\nkeywords: [test]\n---\nTest first.",
  "src/AGENTS.md": "Mind the sources.",
  "src/app.ts": "",
};
const BROKEN_RULE = { ".opencode/rules/broken.md": "---\nos: amiga\n---\nNever sent." };

async function report(project, ...args) {
  const { status, stdout } = await project.toolkit(...args, "--json");
  const result = JSON.parse(stdout);
  const hasFailed = result.error !== null || (result.findings ?? []).some(({ severity }) => severity === "error");
  assert.equal(status, hasFailed ? 1 : 0, stdout);
  return { status, ...result };
}

const codes = ({ findings }) => findings.map(({ code }) => code);
const errors = ({ findings }) => codes({ findings: findings.filter(({ severity }) => severity === "error") });

/** The processes that were started with this host's HOME and still run. */
function processesOf(host) {
  const lines = execFileSync("ps", ["axeww", "-o", "command="], { maxBuffer: 2 ** 26 })
    .toString()
    .split("\n");
  return lines.filter((line) => line.includes(`HOME=${host.home}`));
}

scenario("doctor finds a sound project active, changes nothing and leaves nothing running", async (host) => {
  const project = await host.project({ files: RULES });
  const { stdout } = await project.succeed("doctor");
  assert.match(stdout, /OpenCode 2\.\d+\.\d+ at .*\n *Plugin active, with 3 rules\n *Found no problems\n$/);
  assert.equal(project.git("status", "--porcelain", "--ignored"), "");
  assert.deepEqual(host.provider.requests, []);
  await until("OpenCode has ended", () => processesOf(host).length === 0);
});

scenario("doctor shows the plugin's own reports", async (host) => {
  const result = await report(await host.project({ files: BROKEN_RULE, options: { memmory: {} } }), "doctor");
  assert.deepEqual([result.status, result.active, codes(result)], [1, true, ["bad-option", "bad-rule"]]);
  assert.match(result.findings[0].message, /did you mean .memory/i);
  assert.equal(result.findings[1].line, 2);
});

for (const [code, config] of [
  ["disabled", { plugins: ["./.opencode/toolkit", "-opencode-toolkit"] }],
  ["fatal-entry", { plugins: ["./.opencode/toolkit", "-"] }],
  ["skipped-entry", { plugins: [["./.opencode/toolkit", {}]] }],
  ["invalid-syntax", `{ 'plugins': ["./.opencode/toolkit"] }`],
]) {
  scenario(`doctor and OpenCode agree that the plugin does not load: ${code}`, async (host) => {
    const project = await host.project();
    project.write({ "opencode.json": config });
    const result = await report(project, "doctor");
    assert.deepEqual([result.status, result.active, errors(result).slice(-2)], [1, false, [code, "plugin-inactive"]]);
  });
}

// npm resolves such a name from where OpenCode starts, so it happens to work in the root.
scenario("doctor and OpenCode agree that a path without ./ does not load in a subdirectory", async (host) => {
  const project = await host.project({ files: RULES });
  project.write({ "opencode.json": { plugins: [".opencode/toolkit"] } });
  const result = await report(project, "doctor", "-C", "src");
  assert.deepEqual(errors(result).slice(-2), ["misspelled-path", "plugin-inactive"]);
});

isolatedScenario("doctor checks the global install apart from any project", {}, async (host) => {
  const project = await host.project({ files: BROKEN_RULE });
  await project.succeed("install", "--global");
  const global = await report(project, "doctor", "--global");
  assert.deepEqual([global.status, global.active, global.findings], [0, true, []]);
  const local = await report(project, "doctor");
  assert.deepEqual([local.runs.package, codes(local)], [global.runs.package, ["bad-rule"]]);
});

scenario("doctor finds a worktree within the checkout sound, and says whose copy runs", async (host) => {
  const project = await host.project({ files: RULES });
  project.git("worktree", "add", ".worktrees/topic");
  const result = await report(project.at(project.path(".worktrees/topic")), "doctor");
  assert.deepEqual([result.status, result.active, result.findings], [0, true, []]);
  assert.equal(result.runs.package, project.path(".opencode/toolkit"));
});

isolatedScenario(
  "rules lists every rule, then the problems",
  { files: { ".config/opencode/rules/mine.md": "Mine." } },
  async (host) => {
    const project = await host.project({ files: { ...RULES, ...BROKEN_RULE, "extra/side.md": "Side." } });
    const entry = { package: project.path(".opencode/toolkit"), options: { additionalRuleDirectories: ["extra"] } };
    project.at(host.configDirectory).write({ "cli.json": { plugins: [entry] } });
    const { stdout } = await project.succeed("rules");
    assert.match(stdout, /^mine +global +\d+ +~\/\.config\/opencode\/rules\/mine\.md +always$/m);
    assert.match(stdout, /^types +project +\d+ +\.opencode\/rules\/types\.md +.*\*\.ts/m);
    assert.match(stdout, /^side .*not delivered/m);
    assert.match(stdout, /^5 rules, about \d+ tokens\nerror: .*broken\.md:2/m);
  },
);

scenario("rules shows what a file and a prompt bring in, with no model and no hook", async (host) => {
  const hook = "---\nhooks:\n  - type: PostToolUse\n    tool: '*'\n    match: '.'\n    run: touch ran\n---\nHooked.";
  const project = await host.project({
    files: { ...RULES, ".opencode/rules/hook.md": hook },
    options: { allowRuleCommands: true },
  });
  const active = ({ rules }) => rules.filter((rule) => rule.active).map(({ name }) => name);

  const forFile = await report(project.at(project.path("src")), "rules", "--file", "main.ts");
  assert.deepEqual([active(forFile), forFile.problems], [["style", "types"], []]);
  assert.match(forFile.rules.find(({ name }) => name === "types").reason, /src\/main\.ts/);
  assert.deepEqual(
    forFile.instructions.map(({ path }) => path),
    [project.path("src/AGENTS.md")],
  );
  assert.deepEqual(active(await report(project, "rules", "--prompt", "Fix the tests")), ["style", "testing"]);
  assert.deepEqual([host.provider.requests, project.git("status", "--porcelain")], [[], ""]);
});

scenario("rules says when the plugin is missing", async (host) => {
  const { status, error } = await report(await host.project({ install: false }), "rules");
  assert.deepEqual([status, error.code], [1, "plugin-inactive"]);
});

scenario("an OpenCode that a plugin holds up is ended at the time limit, server and all", async (host) => {
  const stuck = `import { writeFileSync } from "node:fs";
    export default { id: "stuck", setup: () => new Promise(() => writeFileSync("started", "")) };`;
  const project = await host.project({ files: { "stuck/index.js": stuck, "opencode.json": { plugins: ["./stuck"] } } });
  const running = report(project, "doctor", "--timeout", "15");
  await until("the plugin has started", () => existsSync(project.path("started")));
  assert.notDeepEqual(processesOf(host), []);
  assert.deepEqual(codes(await running), ["opencode-timeout"]);
  await until("OpenCode has ended", () => processesOf(host).length === 0);
});
