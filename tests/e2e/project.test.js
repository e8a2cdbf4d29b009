// Whichever copy OpenCode loads, a session gets its own project's root, options and files.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  assertHolds,
  hook,
  isolatedScenario,
  link,
  ownRules,
  read,
  rule,
  scenario,
  write,
  writeFiles,
} from "./harness/index.js";

const withRules = (...additionalRuleDirectories) => ({ additionalRuleDirectories });
const EVERYWHERE = { permissions: [{ action: "*", resource: "*", effect: "allow" }] };

async function installGlobally(host, options) {
  await (await host.project({ install: false })).succeed("install", "--global");
  writeFiles(host.configDirectory, { "opencode.json": { plugins: [{ package: "./toolkit", options }] } });
}

scenario("a worktree inside the checkout is its own root, with its own options and hooks", async (host) => {
  const files = {
    ...ownRules({ src: "globs: src/**", main: hook("type: PreToolUse", "tool: write", "match: x.ts", "block: true") }),
    "AGENTS.md": "[[agents]]",
    "team/a.md": "[[team]]",
    "src/a.ts": "",
  };
  const project = await host.project({ files, options: withRules("team") });
  project.git("worktree", "add", ".worktrees/topic");
  const topic = project.at(project.path(".worktrees/topic"));
  topic.git("rm", ".opencode/rules/main.md");
  topic.write({ "other/a.md": "[[other]]" });
  topic.configure(withRules("other"));
  assertHolds(await (await topic.session()).ask("Go.", write("src/x.ts")), "agents", "other", "src");
  assert.equal((await topic.rpc("inspect")).projectRoot, topic.directory);
  assert.equal((await topic.toolkit("doctor")).status, 0);

  const steps = [write(".worktrees/topic/a.ts"), read(".worktrees/topic/src/a.ts")];
  assertHolds(await (await project.session()).ask("Go.", ...steps), "agents", "team");
});

scenario("a worktree with no install is still its own root, with the options that it inherits", async (host) => {
  const project = await host.project({ files: { "team/a.md": rule("globs: src/**", "[[old]]") }, install: false });
  project.git("worktree", "add", ".worktrees/topic");
  project.configure(withRules("team"));
  await project.succeed("install");
  project.write({ "team/a.md": "[[new]]" });
  assertHolds(
    await (await project.at(project.path(".worktrees/topic")).session()).ask("Go.", write("src/a.ts")),
    "old",
  );
});

isolatedScenario(
  "under a global install, a project has the person's rules and the team's",
  { files: { "mine/a.md": "[[mine]]" }, env: { TEAM: "team" } },
  async (host) => {
    await installGlobally(host, { ...withRules("~/mine"), autoDiscovery: { patterns: "NOTES.md", strategy: "exact" } });
    const files = { "team/a.md": "[[team]]", "a/NOTES.md": "[[notes]]", "a/CLAUDE.md": "[[claude]]" };
    const project = await host.project({ files });
    project.write({
      "opencode.json": `\ufeff{ // "plugins": []
        "plugin": [["./.opencode/toolkit", { "excludeRules": "team" }]],
        "plugins": [{ "package": "./.opencode/toolkit/", /* the last wins */
          "options": { "additionalRuleDirectories": ["{env:TEAM}",], "autoDiscovery": { "strategy": "up" } } }],
      }`,
    });
    assertHolds(await (await project.session()).ask("Go.", write("a/b/c.ts")), "mine", "team", "notes");
    assertHolds(
      await (await (await host.project({ files, install: false })).session()).ask("Go.", write("a/b/c")),
      "mine",
    );

    project.write({ "opencode.json": `{ 'plugins': ["./.opencode/toolkit"] }` });
    const [{ path, message }] = (await project.rpc("inspect")).problems;
    assert.equal(path, project.path("opencode.json"));
    assert.match(message, /cannot read the options/);
  },
);

for (const variable of ["OPENCODE_DISABLE_PROJECT_CONFIG", "OPENCODE_CONFIG_PROJECT_DISABLE"]) {
  const setup = { files: { ".config/opencode/rules/a.md": "[[mine]]" }, env: { [variable]: "1" } };
  isolatedScenario(`with ${variable} a global copy uses nothing of the project's`, setup, async (host) => {
    await installGlobally(host, { ...withRules(".cursor/rules"), allowRuleCommands: true });
    const files = {
      ...ownRules({ own: "", hook: hook("type: PreToolUse", "run: touch ran") }),
      ...{ ".cursor/rules/a.md": "[[cursor]]", "CLAUDE.md": "[[claude]]", "a/AGENTS.md": "[[nested]]", "a/b": "" },
    };
    const project = await host.project({ files, options: withRules(join(host.home, "extra")) });
    writeFiles(host.home, { "extra/a.md": "[[extra]]" });
    assertHolds(await (await project.session()).ask("Go.", write("a/c"), read("a/b")), "mine");
    assert.equal(existsSync(project.path("ran")), false);
  });
}

scenario("a session in a submodule gets the superproject's instruction files", async (host) => {
  const library = await host.project({ files: { "AGENTS.md": "[[library]]" }, install: false });
  const files = { "AGENTS.md": "[[super]]", "vendor/CLAUDE.md": "[[vendor]]", ...ownRules({ v: "globs: vendor/**" }) };
  const project = await host.project({ files });
  project.git("-c", "protocol.file.allow=always", "submodule", "add", library.directory, "vendor/library");
  const requests = await (await project.at(project.path("vendor/library")).session()).prompt("Go.", write("a.ts"));
  assertHolds(requests[0], "super", "vendor", "library");
  assertHolds(requests[1], "super", "vendor", "library", "v");
});

scenario(
  "only a rule from outside the project matches a file outside it, and a link has both its paths",
  async (host) => {
    const outside = host.newDirectory();
    writeFiles(outside, {
      "rules/any.md": rule("globs: '**/*.py'", "[[any]]"),
      "rules/anchored.md": rule(`globs: ${outside.split("/")[1]}/**`, "[[anchored]]"),
      "a.py": "",
    });
    const files = {
      ...ownRules({ own: "globs: '**/*.py'", src: "globs: src/**", alias: "globs: alias/**" }),
      "src/a.ts": "",
      alias: link("src"),
    };
    const project = await host.project({ files, options: withRules(join(outside, "rules")) });
    const requests = await (await project.session(EVERYWHERE)).prompt(
      "Go.",
      read(join(outside, "a.py")),
      read("alias/a.ts"),
    );
    assertHolds(requests[1], "any");
    assertHolds(requests[2], "any", "src", "alias");
  },
);
