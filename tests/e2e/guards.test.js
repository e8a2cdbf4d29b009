// Nothing that the user ruled out is sent or run, and a blocking hook blocks.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Random } from "../support/random.js";
import {
  assertHolds,
  hook,
  link,
  ownRules,
  patch,
  read,
  rule,
  scenario,
  shell,
  until,
  write,
  writeFiles,
} from "./harness/index.js";

const reading = (resource, effect) => ({ action: "read", resource, effect });

scenario("a link or an import is followed only to a file that the agent may read", async (host) => {
  const outside = host.newDirectory();
  writeFiles(outside, { "shared.md": "[[shared]]" });
  const files = {
    ".env": "[[env]]",
    ...Object.fromEntries(["a", "b", "c", "d", "folder/e"].map((name) => [`private/${name}.md`, `[[${name.at(-1)}]]`])),
    "asked/f.md": rule("description: '[[offer]]'\nalwaysApply: false", "text"),
    "p/CLAUDE.md": link("../.env"),
    "q/AGENTS.md": link("../.env"),
    "r/CLAUDE.md": link("../private/a.md"),
    "s/AGENTS.md": link("../private/b.md"),
    "t/CLAUDE.md": "[[importer]] @../private/c.md",
    ".opencode/rules/d.md": link("../../private/d.md"),
    ".opencode/rules/folder": link("../../private/folder"),
    ".opencode/rules/f.md": link("../../asked/f.md"),
    ".opencode/rules/shared.md": link(join(outside, "shared.md")),
    ".opencode/rules/plain.md": "[[plain]]",
    ...Object.fromEntries([..."pqrst"].map((folder) => [`${folder}/x`, ""])),
  };
  const config = { permissions: [reading("private/*", "deny"), reading(".opencode/*", "deny")] };
  const project = await host.project({ files, config });
  const session = await project.session({ permissions: [reading("asked/*", "ask")] });
  const reads = [..."pqrst"].map((folder) => read(`${folder}/x`));
  assertHolds(await session.ask("Go.", reads), "plain", "shared", "importer");
  const { problems } = await project.rpc("inspect", { sessionID: session.id });
  const count = (pattern) => problems.filter(({ message }) => pattern.test(message)).length;
  assert.deepEqual([count(/not Markdown/), count(/^withheld/)], [2, 6]);

  const allowed = await project.session({ permissions: [reading("private/*", "allow")] });
  assertHolds(await allowed.ask("Go.", reads), "plain", "shared", "importer", "offer", ..."abcde");
});

scenario(
  "a blocking hook blocks a huge call, another editor's spelling, and a call that it cannot check",
  async (host) => {
    const blocking = (...lines) => hook("type: PreToolUse", ...lines, "block: true");
    const files = ownRules({
      secret: blocking("tool: write", "match: '(password|token|secret_key)\\s*=\\s*\\w+'"),
      bash: blocking("tool: Bash"),
      v1: blocking("tool: write", `match: '"filePath":"[^"]*secret'`),
      typo: blocking("tool: wirte"),
    });
    const project = await host.project({ files });
    const filler = "some harmless text\n".repeat(160_000);
    const names = ["huge.txt", "ran", "secret.txt", "fine.txt"];
    const steps = [
      write(names[0], `${filler}password = x`),
      shell("touch ran"),
      write(names[2]),
      write(names[3], filler),
    ];
    for (const step of steps) await (await project.session()).ask("Go.", step);
    assert.deepEqual(
      names.filter((name) => existsSync(project.path(name))),
      ["fine.txt"],
    );
    assert.match(
      (await project.rpc("inspect")).problems[0].message,
      /`wirte`, which does not exist; did you mean `write`/,
    );

    const random = new Random(7);
    const noise = random.list(30_000, 30_000, () => random.pick(["a", "c"])).join("");
    project.write(ownRules({ costly: blocking("tool: write", "match: 'a.{1000}b'") }));
    const session = await project.session();
    await session.ask("Go.", write("unchecked.txt", noise));
    assert.equal(existsSync(project.path("unchecked.txt")), false);
    assert.match(JSON.stringify(await session.history()), /could not check it/);
  },
);

scenario("policies and `external_directory` hold for links, imports and attachments too", async (host) => {
  const outside = host.newDirectory();
  writeFiles(outside, { "shared.md": "[[shared]]" });
  const files = {
    ...Object.fromEntries(
      ["private/a", "private/b", "private/c", "open"].map((name) => [`${name}.md`, `[[${name.replace("/", "-")}]]`]),
    ),
    "CLAUDE.md": "Follow @private/a.md and @open.md",
    ".opencode/rules/b.md": link("../../private/b.md"),
    ".opencode/rules/shared.md": link(join(outside, "shared.md")),
  };
  const config = {
    policies: [{ action: "tool.use", resource: "read:private/*", effect: "deny" }],
    permissions: [{ action: "external_directory", resource: "*", effect: "deny" }],
  };
  const project = await host.project({ files, config });
  const attached = [{ uri: pathToFileURL(project.path("private/c.md")).href }];
  assertHolds(await (await project.session()).ask({ text: "Go.", files: attached }), "open");
});

scenario("an import that git ignores or that holds credentials is withheld and reported", async (host) => {
  const names = ["config/master.key", ".npmrc", "local.json", "notes.local.md", "team.json"];
  const project = await host.project({
    files: {
      ...Object.fromEntries(names.map((name) => [name, `[[${name.replace(/\W/g, "")}]]`])),
      ".gitignore": "*.key\nlocal.json\nteam.json\n*.local.md",
      "CLAUDE.md": `Never open ${names.map((name) => `@${name}`).join(" or ")}`,
    },
  });
  project.git("add", "--force", "team.json");
  assertHolds(await (await project.session()).ask("Go."), "noteslocalmd", "teamjson");
  const { problems } = await project.rpc("inspect");
  assert.deepEqual(
    problems.map(({ message }) => message.match(/^`(.*)` is not imported/)[1]),
    names.slice(0, 3),
  );
});

scenario("a blocking hook sees a command's second line, the end of a path, and a patch", async (host) => {
  const files = ownRules({
    touch: hook("type: PreToolUse", "tool: shell", "match: '\\btouch\\b'", "block: true"),
    lock: hook("type: PreToolUse", "tool: write", "match: '\\.lock$'", "block: true"),
  });
  const project = await host.project({ files });
  await (await project.session()).ask("Go.", [shell("echo\ntouch ran"), write("a.lock"), write("a.txt")]);
  const patches = ["b.lock", "b.txt"].map((name) => patch(`*** Add File: ${name}`, "+text"));
  await (await project.session({ model: "gpt-5" })).ask("Go.", patches);
  assert.deepEqual(
    ["ran", "a.lock", "a.txt", "b.lock", "b.txt"].filter((name) => existsSync(project.path(name))),
    ["a.txt", "b.txt"],
  );
});

scenario("when a call is blocked, only the blocking hook's command runs", async (host) => {
  const files = ownRules({
    other: hook("type: PreToolUse", "tool: write", "run: touch other"),
    guard: hook("type: PreToolUse", "tool: write", "block: true", "run: touch guard"),
  });
  const project = await host.project({ files, options: { allowRuleCommands: true } });
  await (await project.session()).ask("Go.", write("a.txt"));
  assert.deepEqual(
    ["other", "guard", "a.txt"].filter((name) => existsSync(project.path(name))),
    ["guard"],
  );
});

scenario("`tools` matches neither a tool that is denied, nor another server's", async (host) => {
  const command = [process.execPath, new URL("harness/mcp-server.js", import.meta.url).pathname];
  const project = await host.project({
    config: { mcp: { servers: { docs_v2: { type: "local", command } } } },
    files: ownRules({
      docs: "tools: mcp_docs",
      v2: "tools: mcp_docs_v2",
      status: "tools: toolkit_project_status",
      shell: "tools: shell",
    }),
  });
  const session = await project.session();
  await until("its tool is offered", async () => (await session.ask("Go.")).count("look_up") > 0);
  assertHolds(session.requests.at(-1), "v2", "status", "shell");
  const permissions = ["docs_v2_*", "toolkit_*", "shell"].map((action) => ({ action, resource: "*", effect: "deny" }));
  assertHolds(await (await project.session({ permissions })).ask("Go."));
});
