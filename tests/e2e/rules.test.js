// Discovery, conditions and hooks. delivery.test.js has what happens to a rule once it applies.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  assertHolds,
  call,
  edit,
  execute,
  hook,
  isolatedScenario,
  ownRules,
  patch,
  read,
  rule,
  scenario,
  shell,
  until,
  write,
} from "./harness/index.js";

isolatedScenario(
  "folders load in order, from a subdirectory too, and unlisted ones do not",
  { files: { ".config/opencode/rules/z.md": "[[global]]", "shared/a.mdc": "[[home]]" } },
  async (host) => {
    const project = await host.project({
      options: { additionalRuleDirectories: [" ~/shared ", 7, "missing", ".agents/rules", ".agents/rules"] },
      files: {
        ".opencode/rules/y.md": "[[project]]",
        ".agents/rules/deep/x.md": "[[agents]]",
        ".agents/rules/src.md": rule("globs: src/*.ts", "[[src]]"),
        ".cursor/rules/a.mdc": "[[cursor]]",
        "src/a.ts": "",
      },
    });
    const last = await (await project.at(project.path("src")).session()).ask("Go.", read("a.ts"));
    assert.deepEqual(last.text.match(/(?<=\[\[)\w+(?=\]\])/g), ["global", "project", "home", "agents", "src"]);
    assert.equal(last.count("globs:"), 0);
  },
);

scenario("a new session sees added and edited rules", async (host) => {
  const project = await host.project({ files: { ".opencode/rules/a.md": "[[old]]" } });
  assertHolds(await (await project.session()).ask("Go."), "old");
  project.write({ ".opencode/rules/a.md": "[[new]]", ".opencode/rules/b.md": "[[added]]" });
  assertHolds(await (await project.session()).ask("Go."), "new", "added");
});

scenario("globs count successful file calls, plain shell reads and attachments, and nothing else", async (host) => {
  const names = ["read", "written", "edited", "attached", "failed", "searched", "shell", "prose", "folder"];
  const project = await host.project({
    files: {
      ...ownRules(Object.fromEntries(names.map((name) => [name, `globs: ${name}.txt`]))),
      ...Object.fromEntries(
        ["read", "edited", "attached", "searched", "shell", "folder.txt/a"].map((name) => [`${name}.txt`, "a\n"]),
      ),
    },
  });
  const prompt = { text: "See prose.txt", files: [{ uri: pathToFileURL(project.path("attached.txt")).href }] };
  const requests = await (await project.session()).prompt(
    prompt,
    [read("failed.txt"), call("glob", { pattern: "searched.txt" }), shell("cat shell.txt"), read("folder.txt")],
    [read(project.path("read.txt")), write("written.txt"), edit("edited.txt", "a", "b")],
  );
  assertHolds(requests[0], "attached");
  assertHolds(requests[1], "attached", "shell");
  assertHolds(requests[2], "attached", "shell", "read", "written", "edited");
});

isolatedScenario("a file that `opencode run` attaches counts by its name and text", {}, async (host) => {
  const rules = ownRules({
    name: "globs: '*.ts'",
    text: "fileContains: needle",
    here: "globs: /a.md",
    guess: "globs: /b.ts",
  });
  const project = await host.project({ files: { ...rules, "a.md": "a\n", "b.ts": "other\n", "src/b.ts": "needle\n" } });
  const args = ["run", "--standalone", "--auto", "Go.", "--file", "a.md", "--file", "src/b.ts"];
  const child = spawn(host.binary, args, { cwd: project.directory, env: host.env, stdio: "ignore" });
  assert.deepEqual(await once(child, "exit"), [0, null]);
  const requests = host.provider.requests.filter(({ kind }) => kind === "primary");
  assert.equal(requests.length, 1);
  assertHolds(requests[0], "name", "text", "here");
});

scenario("fileContains needs one and the same file to satisfy the globs", async (host) => {
  const files = {
    ...ownRules({ unsafe: "globs: '*.rs'\nfileContains: unsafe {" }),
    "a.md": "unsafe {\n",
    "a.rs": "safe\n",
  };
  const session = await (await host.project({ files })).session({ model: "gpt-5" });
  assertHolds(
    await session.ask(
      "Go.",
      read("a.md"),
      read("a.rs"),
      patch("*** Add File: b.rs", "+safe", "*** Add File: b.md", "+unsafe {"),
    ),
  );
  assertHolds(await session.ask("Go.", patch("*** Update File: a.rs", "@@", "-safe", "+unsafe {")), "unsafe");
});

scenario("prompt and environment conditions", async (host) => {
  const rules = ownRules({
    keyword: "keywords: test",
    command: "command: /ship",
    node: "project: node",
    python: "project: python",
    here: `os: ${process.platform}`,
    elsewhere: "os: win32",
    local: "ci: false",
    ci: "ci: true",
    named: "alwaysApply: false",
    both: "keywords: [deploy]\nglobs: package.json\nmatch: all",
  });
  const session = await (await host.project({ files: { ...rules, "package.json": {} } })).session();
  const steady = ["node", "here", "local"];
  assertHolds(await session.ask("Deploy the latest, no /ship."), ...steady);
  assertHolds(await session.ask("/ship after Testing", read("package.json")), ...steady, "keyword", "command");
  assertHolds(await session.ask("Deploy as in @named."), ...steady, "keyword", "command", "named", "both");
});

scenario("model, agent, tools and branch apply only while they hold", async (host) => {
  const files = ownRules({
    model: "model: mock/gpt-5",
    agent: "agent: plan",
    patch: "tools: patch",
    status: "tools: toolkit_project_status",
    branch: "branch: feature/*",
  });
  const project = await host.project({ files });
  const session = await project.session();
  assertHolds(await session.ask("Go."), "status");
  await session.api("POST", "/model", { model: { providerID: "mock", id: "gpt-5" } });
  assertHolds(await session.ask("Go.", shell("git checkout -b feature/a")), "status", "model", "patch", "branch");
  project.git("checkout", "main");
  await session.api("POST", "/model", { model: { providerID: "mock", id: "m" } });
  await session.api("POST", "/agent", { agent: "plan" });
  assertHolds(await session.ask("Go."), "status", "agent");
});

scenario("mcp_NAME stands for a whole MCP server, in conditions and hooks", async (host) => {
  const command = [process.execPath, new URL("harness/mcp-server.js", import.meta.url).pathname];
  const project = await host.project({
    config: { mcp: { servers: { "my-docs": { type: "local", command } } } },
    files: ownRules({
      docs: "tools: mcp_my-docs",
      other: "tools: mcp_other",
      fired: hook("type: PostToolUse", "tool: mcp_my-docs"),
    }),
  });
  const servers = async () => (await host.api("GET", "/mcp", undefined, project.directory)).data;
  await until("the server connects", async () => (await servers())[0]?.status.status === "connected");
  const session = await project.session();
  await until("its tool is offered", async () => (await session.ask("Go.")).count("look_up") > 0);
  assertHolds(session.requests.at(-1), "docs");
  assertHolds(await session.ask("Go.", execute('return await tools["my-docs"].look_up({})')), "docs", "fired");
});

scenario("an on-demand rule is one line until it is named", async (host) => {
  const project = await host.project({
    options: { additionalRuleDirectories: ".cursor/rules" },
    files: { ".cursor/rules/release.mdc": rule("description: How: to release", "[[release]]") },
  });
  const session = await project.session();
  const first = await session.ask("Go.");
  assertHolds(first);
  assert.equal(first.count(`name="release" path="${project.path(".cursor/rules/release.mdc")}">How: to release<`), 1);
  assertHolds(await session.ask("Use @release"), "release");
});

scenario("a package's folder applies once a file in the package is touched", async (host) => {
  const folder = "packages/web/.cursor/rules";
  const project = await host.project({
    options: { additionalRuleDirectories: [folder] },
    files: {
      [`${folder}/always.md`]: "[[always]]",
      [`${folder}/near.md`]: rule("globs: src/*.ts", "[[near]]"),
      [`${folder}/far.md`]: rule("globs: packages/web/lib/**", "[[far]]"),
    },
  });
  const session = await project.session();
  assertHolds(await session.ask("Go.", write("src/a.ts"), write("packages/website/a.ts")));
  assertHolds(await session.ask("Go.", write("packages/web/a.ts")), "always");
  assertHolds(
    await session.ask("Go.", write("packages/web/src/a.ts"), write("packages/web/lib/a.ts")),
    "always",
    "near",
    "far",
  );
});

scenario("hooks deliver with the next request, whatever the rule's conditions", async (host) => {
  const files = ownRules({
    before: `os: win32\n${hook("type: PreToolUse", "tool: bash", "match: 'echo\\s+one'")}`,
    after: hook("type: PostToolUse", "tool: '*'", "match: a\\.txt"),
  });
  const requests = await (await (await host.project({ files })).session()).prompt(
    "Go.",
    read("a.txt"),
    shell("echo  one"),
    write("a.txt"),
  );
  assertHolds(requests[1]);
  assertHolds(requests[2], "before");
  assertHolds(requests[3], "before", "after");
});

scenario("a blocking hook stops the call, and its reason is the rule's delivery", async (host) => {
  const project = await host.project({
    files: ownRules({ guard: hook("type: PreToolUse", "tool: write", "match: \\.env", "block: true") }),
  });
  const session = await project.session();
  const last = await session.ask("Go.", write(".env"), write("a.txt"));
  assert.deepEqual([existsSync(project.path(".env")), existsSync(project.path("a.txt"))], [false, true]);
  assert.match(last.toolResults[0], /\[\[guard\]\]/);
  assertHolds(last, "guard");
  assertHolds(await (await session.fork()).ask("Go on."), "guard");
  await session.ask("Go on.");
  await session.compact();
  assertHolds(await session.ask("Go on."), "guard");
});

scenario("a reason that Code Mode swallows still reaches the model", async (host) => {
  const files = ownRules({ guard: hook("type: PreToolUse", "tool: toolkit_project_status", "block: true") });
  const code = "try { await tools.toolkit.project_status({}) } catch { return 'swallowed' }";
  const last = await (await (await host.project({ files })).session()).ask("Go.", execute(code));
  assert.deepEqual(last.toolResults, ["swallowed"]);
  assertHolds(last, "guard");
});

for (const allowRuleCommands of [false, true]) {
  scenario(`a hook's command with allowRuleCommands: ${allowRuleCommands}`, async (host) => {
    const files = {
      ...ownRules({ log: hook("type: PostToolUse", "tool: write", "run: cat > ran.json") }),
      "src/a": "",
    };
    const project = await host.project({ files, options: { allowRuleCommands } });
    const step = write("$(touch pasted)", "`touch pasted`");
    assertHolds(await (await project.at(project.path("src")).session()).ask("Go.", step), "log");
    assert.equal(existsSync(project.path("ran.json")), allowRuleCommands);
    assert.equal(existsSync(project.path("pasted")), false);
    if (allowRuleCommands) assert.deepEqual(JSON.parse(readFileSync(project.path("ran.json"))), step);
    assert.equal((await project.rpc("inspect")).problems.length, allowRuleCommands ? 0 : 1);
  });
}

scenario("bad and hostile rules are reported, and neither fail nor hang a conversation", async (host) => {
  const project = await host.project({
    files: {
      ...ownRules({
        good: "",
        trigger: "trigger: sometimes",
        syntax: hook("type: PreToolUse", "match: '('"),
        braces: `globs: ${"{a,b}".repeat(40)}`,
        stars: `globs: ${"*a".repeat(40)}b`,
        regex: hook("type: PreToolUse", "match: '(a+)+b.*.*.*.*c'", "block: true"),
      }),
      ".opencode/rules/huge.md": `[[huge]]${" ".repeat(256 * 1024)}`,
    },
  });
  assertHolds(await (await project.session()).ask("Go.", write("a".repeat(200), "a".repeat(50_000))), "good");
  const { problems } = await project.rpc("inspect");
  assert.deepEqual(
    problems.map(({ path, line }) => [path.split("/").at(-1), line]),
    [
      ["braces.md", 2],
      ["huge.md", null],
      ["syntax.md", 4],
      ["trigger.md", 2],
    ],
  );
});

isolatedScenario("OPENCODE_RULES_DEBUG logs to a file", { env: { OPENCODE_RULES_DEBUG: "1" } }, async (host) => {
  const files = ownRules({ hit: "keywords: go", miss: "globs: '*.rs'" });
  const project = await host.project({ files, options: { additionalRuleDirectories: [""] } });
  await (await project.session()).ask("Go.");
  const path = join(host.home, ".local/share/opencode/log/toolkit-rules.log");
  const log = await until("the log is written", () => existsSync(path) && readFileSync(path, "utf8"));
  assert.match(log, /scanned .*\/\.opencode\/rules\n/);
  assert.match(log, /problem ignored option `additionalRuleDirectories\[0\]`/);
  assert.match(log, / active .*hit\.md: the prompt has the keyword go\n/);
  assert.match(log, /inactive .*miss\.md: not met: globs: \*\.rs\n/);
  assert.doesNotMatch(host.output, /hit\.md/);
});
