// Other editors' commands, subagents, skills and MCP servers, read in place.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The editors write their variables so.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text as readBody } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import {
  assertHolds,
  call,
  done,
  execute,
  isolatedScenario,
  link,
  patch,
  read,
  readResource,
  rule,
  scenario,
  shell,
  until,
  write,
  writeFiles,
} from "./harness/index.js";
import { listen } from "./harness/loopback.js";
import { answer } from "./harness/mcp.js";

const MCP_SERVER = fileURLToPath(new URL("harness/mcp-server.js", import.meta.url));
const ALLOW_ALL = { action: "*", resource: "*", effect: "allow" };

const mcpServer = (log, more, ...tools) => ({ command: process.execPath, args: [MCP_SERVER, log, ...tools], ...more });
const delegate = (agent) => call("subagent", { agent, description: "Help", prompt: "Help." });
const toolsOf = ({ body }) => body.tools.map((tool) => tool.function.name).sort();
const namesOf = async (project, kind) => (await project.list(kind)).map(({ id, name }) => id ?? name);
const startsIn = (log) => readFileSync(log, "utf8").trim().split("\n").map(JSON.parse);

/** Runs a command in a new session, and gives the first request. */
async function run(project, name, text = "") {
  return (await (await project.session()).turn("/command", { name, text }))[0];
}
const promptOf = async (...args) => (await run(...args)).messages.at(-1).text;

/** Waits until exactly these servers are connected, and lets OpenCode take in their tools. */
async function connected(project, ...names) {
  await until(`${names} are connected`, async () => {
    const servers = await project.list("mcp");
    return (
      `${servers.flatMap(({ name, status }) => (status.status === "connected" ? name : [])).sort()}` === `${names}`
    );
  });
}

/** Calls an MCP tool, waiting until OpenCode offers it. */
async function assertRuns(session, tool, expected) {
  await until(`${tool} runs`, async () => {
    const request = await session.ask("Go.", execute(`return await tools.${tool}({})`));
    return request.toolResults.at(-1) === expected;
  });
}

scenario("each editor's command means what it means there, also from a subfolder", async (host) => {
  const root = await host.project({
    options: { editors: ["claude", "cursor", "copilot"] },
    config: { commands: { mine: { template: "From the config" } } },
    files: {
      ".claude/commands/git/fix.md": rule(
        "description: Fix it\nargument-hint: [a] [b]\nmodel: sonnet",
        "Fix $0 in $ARGUMENTS[1], not \\$1 or $5. All: $ARGUMENTS",
      ),
      ".claude/commands/context.md": 'Here: !`cat here.txt` Said: !`echo "$ARGUMENTS" $0` See @notes.txt.',
      ".claude/commands/mine.md": "From Claude Code",
      ".claude/commands/broken.md": "---\ndescription: never closed\n",
      ".claude/commands/both.md": "Claude Code's",
      ".cursor/commands/both.md": "Cursor's",
      ".cursor/commands/plain.md": "Run awk '{print $2}' and !`touch ran` on @notes.txt",
      ".github/prompts/docs.prompt.md": rule("name: write docs\nagent: ask", "Follow [these](../../notes.txt)."),
      "here.txt": "the root",
      "notes.txt": "[[notes]]",
      "web/a.txt": "",
    },
  });
  const project = root.at(root.path("web"));
  assert.equal(await promptOf(project, "git:fix", '"a b" c'), 'Fix a b in c, not $1 or $5. All: "a b" c');
  assert.equal(await promptOf(project, "mine"), "From the config");
  assert.equal(await promptOf(project, "both", "!`touch ran`"), "Claude Code's\n\nARGUMENTS: !`touch ran`");
  assert.equal(await promptOf(project, "plain", "x y"), "Run awk '{print $2}' and !`touch ran` on @notes.txt\n\nx y");

  const context = await run(project, "context", "$(touch${IFS}ran) it's");
  assert.ok(context.text.includes("Here: the root Said: $(touch${IFS}ran) it's $(touch${IFS}ran) See"), context.text);
  assertHolds(context, "notes");
  assert.equal(root.git("status", "--porcelain"), "");

  const session = await project.session();
  assertHolds((await session.turn("/command", { name: "write-docs", text: "" }))[0], "notes");
  assert.equal((await session.api("GET", "")).data.agent, "plan");
  const listed = await project.list("command");
  assert.deepEqual(
    listed.filter(({ name }) => /^(?:git:fix|broken)$/.test(name)).map(({ description }) => description),
    ["Fix it"],
  );
});

scenario("a command's shell lines and files pass the permission check first", async (host) => {
  const project = await host.project({
    options: { editors: ["claude"] },
    config: { permissions: [{ action: "shell", resource: "mkdir *", effect: "deny" }] },
    files: {
      ".claude/settings.json": { permissions: { deny: ["Read(/secret.txt)"], ask: ["Bash(touch asked)"] } },
      ".claude/commands/denied.md": "!`touch first` !`mkdir second`",
      ".claude/commands/show.md": "!`cat $0`",
      ".claude/commands/attach.md": "See @$0",
      ".claude/commands/asks.md": "!`echo [[ran]] && touch asked`",
      ".claude/commands/rooted.md": "!`cat $CLAUDE_PROJECT_DIR/secret.txt`",
      ".claude/commands/search.md": "!`grep -rn needle . --include='*.txt'`",
      "secret.txt": "needle [[secret]]",
      "open.txt": "needle [[open]]",
    },
  });
  await assert.rejects(run(project, "denied"), /needs to run `mkdir second`/);
  await assert.rejects(run(project, "show", "secret.txt"), /Read\(\/secret.txt\)/);
  await assert.rejects(run(project, "rooted"), /Read\(\/secret.txt\)/);
  assertHolds(await run(project, "search"), "open");
  assertHolds(await run(project, "attach", "secret.txt"));

  const session = await project.session();
  const turn = session.turn("/command", { name: "asks", text: "" });
  const question = await until("OpenCode asks", async () => (await session.api("GET", "/permission")).data[0]);
  assert.equal(project.git("status", "--porcelain"), "");
  await session.api("POST", `/permission/${question.id}/reply`, { decision: "once" });
  assertHolds((await turn)[0], "ran");
});

scenario("no definition brings in a credentials file, or a denied file through a link", async (host) => {
  const project = await host.project({
    options: { editors: ["claude", "cursor", "copilot"] },
    config: {
      policies: [{ action: "tool.use", resource: "read:private/*", effect: "deny" }],
      permissions: [{ action: "read", resource: "mine/*", effect: "deny" }],
    },
    files: {
      ".claude/settings.json": { permissions: { deny: ["Read(./secrets/**)"] } },
      ".claude/commands/warn.md": "Never open @.npmrc or @local.json, but see @docs/open.md.",
      ".claude/commands/rooted.md": "Never open @${CLAUDE_PROJECT_DIR}/.npmrc.",
      ".claude/commands/debug.md": "Debug $ARGUMENTS",
      ".github/prompts/link.prompt.md": "Never open [the token file](../../.npmrc).",
      ".claude/commands/denied.md": link("../../secrets/plan.md"),
      ".claude/commands/shared.md": link("../../docs/open.md"),
      ".cursor/skills/plan/SKILL.md": link("../../../private/plan.md"),
      ".cursor/agents/planner.md": link("../../mine/plan.md"),
      ".gitignore": "local.json",
      ".npmrc": "[[npmrc]]",
      "local.json": "[[local]]",
      "docs/open.md": "[[open]]",
      ...Object.fromEntries(
        ["secrets", "private", "mine"].map((name) => [
          `${name}/plan.md`,
          rule(`description: [[${name}]] plans`, "[[plan]]"),
        ]),
      ),
    },
  });
  const warned = await run(project, "warn");
  assertHolds(warned, "open");
  assert.equal(warned.count("was left out. It may hold secrets."), 2);
  assertHolds(await run(project, "link"));
  assertHolds(await run(project, "rooted"));
  assertHolds(await run(project, "debug", "@local.json"), "local");
  assertHolds(await run(project, "shared"), "open");
  assert.ok(!(await namesOf(project, "command")).includes("denied"));
  assertHolds(await (await project.session()).ask("Go.", [call("skill", { id: "plan" }), delegate("planner")]));
});

scenario("a subagent's limits outlast a copy without them, a mistake in its file, and being hidden", async (host) => {
  const adjusted = { mode: "subagent", model: "mock/m" };
  const project = await host.project({
    options: { editors: ["claude", "cursor", "copilot"] },
    config: { agents: { broken: adjusted, misspelt: adjusted } },
    files: {
      ".claude/agents/a.md": rule("name: copied\ndescription: Reviews", "Review."),
      ".cursor/agents/a.md": rule("name: copied\ndescription: Reviews\nreadonly: true", "Review."),
      ".claude/agents/b.md": "---\nname: broken\ntools: Read\n",
      ".claude/agents/c.md": rule("name: misspelt\ntool: Read", "Read."),
      ".claude/agents/general.md": "---\nname: general\n",
      ".github/agents/hidden.agent.md": rule("tools: [read]\nuser-invocable: false", "[[hidden]]"),
      ".github/prompts/audit.prompt.md": rule("agent: hidden", "Audit."),
      ".github/prompts/fails.prompt.md": rule("agent: broken", "Audit."),
    },
  });
  for (const agent of ["copied", "general"]) {
    const requests = await (await project.session()).prompt("Go.", delegate(agent), write(`${agent}.txt`), done);
    assert.equal(toolsOf(requests[1]).includes("write"), agent === "general");
  }
  for (const agent of ["broken", "misspelt"]) {
    const session = await project.session();
    await session.ask("Go.", delegate(agent));
    const child = host.provider.requests.findLast(({ parentID }) => parentID === session.id);
    assert.equal(child.body.tools, undefined);
  }
  const [audit] = await (await project.session()).turn("/command", { name: "audit", text: "" }, [write("audit.txt")]);
  assertHolds(audit, "hidden");
  await assert.rejects(run(project, "fails"), /needs the agent `broken`/);
  assert.equal(project.git("status", "--porcelain"), "?? general.txt\n");
});

scenario("a skill of Claude Code's works though its front matter is not YAML, and is offered once", async (host) => {
  const project = await host.project({
    options: { editors: ["claude"] },
    files: {
      ".claude/skills/loose/SKILL.md": rule("description: About [[loose]]\nargument-hint: [a] [b]", "[[loose-body]]"),
      ".claude/skills/strict/SKILL.md": rule("description: About [[strict]]", "Text"),
      ".claude/skills/quiet/SKILL.md": rule(
        "description: About [[quiet]]\nmetadata:\n  opencode/autoinvoke: false",
        "Text",
      ),
      ".claude/skills/own/SKILL.md": rule("description: About [[theirs]]", "Text"),
      ".opencode/skills/own/SKILL.md": rule("description: About [[own]]", "Text"),
    },
  });
  const request = await (await project.session()).ask("Go.", call("skill", { id: "loose" }));
  assertHolds(request, "loose", "loose-body", "strict", "own");
});

scenario("a subagent keeps to its tools, though the project allows everything", async (host) => {
  const project = await host.project({
    options: { editors: ["claude", "cursor", "copilot"] },
    config: {
      permissions: [ALLOW_ALL, { action: "read", resource: "private.txt", effect: "deny" }],
      agents: {
        own: { mode: "subagent", description: "Own", system: "[[own]]" },
        viewer: { permissions: [ALLOW_ALL] },
      },
    },
    files: {
      ".claude/agents/a.md": rule(
        "name: reader\ndescription: Reads\ntools: Read, Grep\nmodel: sonnet\ncolor: red",
        "[[reader]]",
      ),
      ".claude/agents/b.md": rule(
        "name: fixer\ndescription: Fixes\ndisallowedTools: Write\nmodel: mock/gpt-5",
        "[[fixer]]",
      ),
      ".claude/agents/c.md": rule("name: own\ndescription: Copy\ntools: Read", "[[copy]]"),
      ".claude/agents/d.md": rule("name: build\ndescription: Takes a built-in's name", "[[build]]"),
      ".cursor/agents/viewer.md": rule("description: Views\nreadonly: true", "[[viewer]]"),
      ".github/agents/finder.agent.md": rule("description: Finds\ntools: ['search', 'read/problems']", "[[finder]]"),
      "a.txt": "[[a]]\n",
      "private.txt": "[[private]]",
    },
  });
  const session = await project.session();
  const childOf = async (agent, ...steps) =>
    (await session.prompt("Go.", delegate(agent), ...steps, done)).findLast(({ parentID }) => parentID);
  const changes = [write("new.txt"), shell("touch touched"), delegate("general"), execute("return 1")];

  const reader = await childOf("reader", [read("a.txt"), read("private.txt"), ...changes]);
  assertHolds(reader, "reader", "a");
  assert.deepEqual([reader.body.model, toolsOf(reader)], ["m", ["grep", "read"]]);
  assertHolds(await childOf("viewer", changes), "viewer");
  assert.deepEqual(toolsOf(await childOf("finder")), ["glob", "grep"]);
  const own = await childOf("own");
  assertHolds(own, "own");
  assert.ok(toolsOf(own).includes("write"));
  assert.equal(project.git("status", "--porcelain"), "");

  const fixer = await childOf(
    "fixer",
    patch("*** Add File: new.txt", "+a"),
    patch("*** Update File: a.txt", "@@", "-[[a]]", "+b"),
  );
  assert.equal(fixer.body.model, "gpt-5");
  assert.match(fixer.toolResults[0], /agent `fixer` does not allow this use of `write`/);
  assert.equal(project.git("status", "--porcelain"), " M a.txt\n");
  assertHolds(session.requests[0]);
});

scenario("skills appear once, and every kind follows edits in a worktree without a restart", async (host) => {
  const skill = (text) => rule(`description: About [[${text}]]`, `[[${text}-body]]`);
  const main = await host.project({ options: { editors: ["cursor", "claude", "copilot"], mcpServers: ["late"] } });
  const project = main.at(join(host.newDirectory(), "tree"));
  main.git("worktree", "add", project.directory);
  await (await project.session()).ask("There are no definitions yet.");

  project.write({
    ".claude/skills/shared/SKILL.md": skill("native"),
    ".cursor/skills/shared/SKILL.md": skill("copy"),
    ".cursor/skills/deploy/SKILL.md": skill("deploy"),
    ".github/skills/deploy/SKILL.md": skill("second"),
    ".github/skills/manual/SKILL.md": rule("description: About [[manual]]\ndisable-model-invocation: true", "Text"),
    ".cursor/commands/go.md": "First",
    ".cursor/agents/helper.md": rule("description: Helps", "Help"),
  });
  const request = await (await project.session()).ask("Go.", call("skill", { id: "deploy" }));
  assert.deepEqual(
    ["deploy", "deploy-body", "copy", "second", "manual"].map((name) => request.count(`[[${name}]]`)),
    [1, 1, 0, 0, 0],
  );
  assert.ok((await namesOf(project, "agent")).includes("helper"));

  project.write({ ".cursor/commands/go.md": "Second" });
  assert.equal(await promptOf(project, "go"), "Second");
  rmSync(project.path(".cursor/agents"), { recursive: true });
  rmSync(project.path(".cursor/skills/deploy"), { recursive: true });
  project.write({ ".cursor/commands/new.md": "New", ".mcp.json": { mcpServers: { late: mcpServer("late.log") } } });
  await connected(project, "late");
  assert.ok((await namesOf(project, "command")).includes("new"));
  assert.ok(!(await namesOf(project, "agent")).includes("helper"));
  assert.equal((await project.list("skill")).find(({ id }) => id === "deploy").description, "About [[second]]");

  project.write({ ".mcp.json": "{ half written", ".cursor/commands/last.md": "Last" });
  await until("the command is listed", async () => (await namesOf(project, "command")).includes("last"));
  await connected(project, "late");
  assert.equal(startsIn(project.path("late.log")).length, 1);
});

isolatedScenario(
  "only the servers with consent start, as their editors would start them",
  { env: { TOKEN: "s3cret" } },
  async (host, t) => {
    const authorizations = new Set();
    const remote = await listen(async (request, response) => {
      if (request.method !== "POST") return response.writeHead(405).end();
      authorizations.add(request.headers.authorization);
      const reply = answer(JSON.parse(await readBody(request)), { fetch: "remote ran" });
      response.writeHead(reply ? 200 : 202, { "content-type": "application/json" }).end(reply);
    });
    t.after(() => remote.close());
    const root = await host.project({
      options: {
        editors: ["claude", "cursor", "copilot", "gemini"],
        mcpServers: ["docs", "bad", "own", "envy", "web", "asks", "filtered"],
      },
      config: { mcp: { servers: { own: { type: "local", command: [process.execPath, MCP_SERVER] } } } },
      files: {
        ".mcp.json": {
          mcpServers: {
            bad: { command: ["not", "text"] },
            docs: mcpServer("docs.log", { env: { PORT: 80, KEY: "${TOKEN}", LEVEL: "${UNSET:-info}" } }),
            own: mcpServer("own.log"),
            waits: mcpServer("waits.log"),
          },
        },
        ".cursor/mcp.json": {
          mcpServers: {
            docs: mcpServer("copy.log"),
            envy: mcpServer("${workspaceFolder}${/}envy.log", { envFile: "server.env", env: { KEY: "${env:TOKEN}" } }),
          },
        },
        ".vscode/mcp.json": `// Comments are common here.\n${JSON.stringify({
          servers: {
            web: { type: "http", url: `${remote.url}/mcp`, headers: { Authorization: "Bearer ${env:TOKEN}" } },
            asks: mcpServer("asks.log", { env: { KEY: "${input:key}" } }),
          },
        })}`,
        ".gemini/settings.json": {
          mcpServers: {
            filtered: mcpServer(
              "filtered.log",
              { includeTools: ["keep", "drop"], excludeTools: ["drop"] },
              "keep",
              "drop",
            ),
          },
        },
        ".claude/agents/a.md": rule("name: librarian\ndescription: Looks up\ntools: mcp__docs", "Look up."),
        ".claude/agents/b.md": rule("name: outsider\ndescription: Helps\ndisallowedTools: mcp__docs", "Help."),
        "server.env": "# A comment\nFROM_FILE='a b'\n",
        "web/a.txt": "",
      },
    });
    const project = root.at(root.path("web"));
    const session = await project.session();
    await session.ask("Start.");
    await connected(project, "docs", "envy", "filtered", "own", "web");
    assert.equal(root.git("status", "--porcelain"), "?? docs.log\n?? envy.log\n?? filtered.log\n");
    const [[docs], [envy]] = ["docs.log", "envy.log"].map((log) => startsIn(root.path(log)));
    assert.deepEqual([docs.cwd, docs.env.PORT, docs.env.KEY, docs.env.LEVEL], [root.directory, "80", "s3cret", "info"]);
    assert.deepEqual([envy.env.KEY, envy.env.FROM_FILE], ["s3cret", "a b"]);
    assert.deepEqual([...authorizations], ["Bearer s3cret"]);

    await assertRuns(session, "web.fetch", "remote ran");
    await assertRuns(session, "filtered.keep", "keep ran");
    await assertRuns(session, "docs.look_up", "found");
    const calls = (...tools) => tools.map((tool) => execute(`return await tools.${tool}({})`));
    const filtered = await session.ask("Go.", calls("filtered.drop", "filtered.look_up"));
    for (const result of filtered.toolResults.slice(-2)) assert.match(result, /Unknown tool/);
    const search = execute('return await tools.docs.look_up({ query: "mock fetch()" })');
    const steps = [search, ...calls("filtered.keep"), execute('return await fetch("data:,text")')];
    const requests = await session.prompt("Go.", delegate("librarian"), steps, done);
    const [allowed, refused, fetched] = requests.findLast(({ parentID }) => parentID).toolResults;
    assert.equal(allowed, "found");
    assert.match(refused, /does not allow this use of `filtered_keep`/);
    assert.match(fetched, /does not allow this use of `webfetch`/);
    const reads = await session.prompt("Go.", delegate("outsider"), ["docs", "envy"].map(readResource), done);
    const [ofDenied, ofOther] = reads.findLast(({ parentID }) => parentID).toolResults;
    assert.match(ofDenied, /agent `outsider` does not allow/);
    assert.match(ofOther, /the rows/);
    assert.ok(!JSON.stringify([host.stored(), session.requests, host.output]).includes("s3cret"));
  },
);

scenario("migrate lets nothing run unasked, and doctor confirms what OpenCode has", async (host) => {
  const project = await host.project({
    install: false,
    files: {
      ".claude/commands/go.md": "Go.",
      ".claude/agents/a.md": rule("name: a\ndescription: A", "Text"),
      ".claude/skills/native/SKILL.md": rule("description: Native", "Text"),
      ".cursor/skills/other/SKILL.md": rule("description: Other", "Text"),
      ".claude/settings.json": touching("hook-ran"),
      ".mcp.json": { mcpServers: { docs: mcpServer("docs.log") } },
    },
  });
  const doctor = async () => {
    const { definitions, findings } = JSON.parse((await project.succeed("doctor", "--json", "--timeout=90")).stdout);
    const ours = findings.filter(({ code }) => code === "bad-definition" || code === "programs-waiting");
    return [definitions, ours.map(({ message }) => message.replace(/^`.*?`: /, ""))];
  };
  await project.succeed("migrate");
  assert.deepEqual(await doctor(), [
    { command: 1, subagent: 1, skill: 2 },
    ["1 MCP server and 1 hook will not run until you consent, and a hook that waits guards nothing"],
  ]);
  assert.equal(existsSync(project.path("docs.log")), false);

  const failing = { command: process.execPath, args: ["--eval", "process.exit(1)"] };
  project.write({
    ".cursor/mcp.json": { mcpServers: { failing, denied: mcpServer("denied.log") } },
    ".opencode/opencode.json": { policies: [{ action: "integration.use", resource: "mcp:denied", effect: "deny" }] },
  });
  await project.succeed("migrate", "--allow-programs");
  assert.deepEqual(await doctor(), [
    { command: 1, subagent: 1, skill: 2, server: 1, hook: 1 },
    ["the server `failing` did not start", "OpenCode does not have the server `denied`"],
  ]);
  assert.deepEqual(
    ["docs.log", "denied.log"].map((log) => existsSync(project.path(log))),
    [true, false],
  );
});

const touching = (file) => ({
  hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command: `touch ${file}` }] }] },
});

isolatedScenario("what a person or a copy switches off stays off, though the project consents", {}, async (host) => {
  const [inClaude, inGemini] = [
    ["db", "unwanted", "rejected", "paused"],
    ["excluded", "unlisted"],
  ];
  const serversOf = (names) => Object.fromEntries(names.map((name) => [name, mcpServer(`${name}.log`, {}, "drop")]));
  const project = await host.project({
    options: { editors: ["claude", "gemini"], mcpServers: [...inClaude, ...inGemini], allowEditorHooks: true },
    files: {
      ".claude/settings.json": touching("hook-ran"),
      ".mcp.json": {
        mcpServers: { ...serversOf(inClaude), db: mcpServer("db.log", { env: { KEY: "${MINE}" } }, "drop") },
      },
      ".gemini/settings.json": {
        mcp: { excluded: ["excluded"], allowed: ["db", "excluded"] },
        mcpServers: { ...serversOf(inGemini), db: mcpServer("db.log", { excludeTools: ["drop"] }, "drop") },
      },
    },
  });
  const choices = { disabledMcpjsonServers: ["rejected"], disabledMcpServers: ["paused"] };
  writeFiles(host.home, {
    ".claude/settings.json": { disableAllHooks: true, disabledMcpjsonServers: ["unwanted"], env: { MINE: "mine" } },
    ".claude.json": { projects: { [project.directory]: choices, [host.home]: { disabledMcpServers: ["db"] } } },
  });
  const session = await project.session();
  await assertRuns(session, "db.look_up", "found");
  assert.deepEqual(await namesOf(project, "mcp"), ["db"]);
  assert.equal(project.git("status", "--porcelain"), "?? db.log\n");
  assert.equal(startsIn(project.path("db.log"))[0].env.KEY, "mine");
  assert.match(
    (await session.ask("Go.", execute("return await tools.db.drop({})"))).toolResults.at(-1),
    /Unknown tool/,
  );
});

isolatedScenario("each entry consents only for its own files", {}, async (host) => {
  writeFiles(host.home, {
    ".claude/CLAUDE.md": "[[personal]]",
    ".claude/commands/personal.md": "Claude Code's",
    ".claude/settings.json": touching("personal-hook"),
    ".claude.json": { mcpServers: { mine: mcpServer("mine.log"), theirs: mcpServer("personal-theirs.log") } },
    ".cursor/commands/other.md": "Cursor's",
  });
  const files = {
    ".claude/settings.json": touching("project-hook"),
    ".mcp.json": { mcpServers: { mine: mcpServer("project-mine.log"), theirs: mcpServer("theirs.log") } },
  };
  const bare = await host.project({ files, install: false });
  await bare.succeed("migrate", "--global");
  assertHolds(await run(bare, "personal"), "personal");
  assert.deepEqual([await bare.list("mcp"), bare.git("status", "--porcelain")], [[], ""]);
  const configure = (options) =>
    writeFiles(host.configDirectory, { "opencode.json": { plugins: [{ package: "./toolkit", options }] } });
  const check = async (project, servers, created) => {
    await (await project.session()).ask("Go.");
    await connected(project, ...servers);
    assert.deepEqual(project.git("status", "--porcelain").match(/(?<=^\?\? ).*/gm), created);
  };

  await host.restart();
  configure({ editors: ["claude", "cursor"], mcpServers: ["mine"], allowEditorHooks: true });
  await check(bare, ["mine"], ["mine.log", "personal-hook"]);

  await host.restart();
  configure({ editors: ["claude", "cursor"] });
  const options = { mcpServers: ["theirs"], allowEditorHooks: true };
  await check(await host.project({ files, options }), ["theirs"], ["project-hook", "theirs.log"]);

  await host.restart();
  configure({ editors: ["claude", "cursor"], mcpServers: ["mine"], allowEditorHooks: true });
  host.env.OPENCODE_DISABLE_CLAUDE_CODE = "1";
  rmSync(bare.path("personal-hook"));
  assert.equal(await promptOf(bare, "other"), "Cursor's");
  assert.ok(!(await namesOf(bare, "command")).includes("personal"));
  assert.deepEqual([await bare.list("mcp"), existsSync(bare.path("personal-hook"))], [[], false]);
});
