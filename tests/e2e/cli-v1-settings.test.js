// The `v1-settings` step of `migrate`, and `doctor`, judged by what real OpenCode does before and after.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isolatedScenario, scenario, subagent, until } from "./harness/index.js";

const migrate = async (project) => JSON.parse((await project.succeed("migrate", "--json")).stdout);

scenario("migrate makes `subagent_depth` count again", async (host) => {
  const agents = { general: { permissions: [{ action: "subagent", resource: "*", effect: "allow" }] } };
  const project = await host.project({ config: { subagent_depth: 2, agents } });
  const sessionsStarted = async () => {
    const before = host.provider.requests.length;
    await (await project.session()).ask("Delegate.", subagent("Delegate again."), subagent("Do it."));
    return new Set(host.provider.requests.slice(before).map(({ sessionID }) => sessionID)).size;
  };
  assert.equal(await sessionsStarted(), 2);
  await migrate(project);
  await host.restart();
  assert.equal(await sessionsStarted(), 3);
});

const SERVER = fileURLToPath(new URL("harness/mcp-server.js", import.meta.url));
const server = (name) => ({
  type: "local",
  command: ["sh", "-c", `touch ${name}.started; exec "$0" "$1"`, process.execPath, SERVER],
});

isolatedScenario(
  "migrate keeps a disabled MCP server from starting, and no other, and doctor confirms it",
  { files: { ".config/opencode/opencode.json": { mcp: { docs: server("docs"), docs_v2: server("docs_v2") } } } },
  async (host) => {
    const config = { mcp: { docs: { enabled: false } } };
    const requestWith = (project, tool) =>
      until(`the model has ${tool}`, async () => {
        const text = JSON.stringify((await (await project.session()).ask("Hello.")).body);
        return text.includes(tool) && text;
      });
    const doctorSays = async (project) => {
      const { findings } = JSON.parse((await project.succeed("doctor", "--json")).stdout);
      return findings.map(({ code }) => code).sort();
    };
    const unmigrated = await host.project({ config });
    await requestWith(unmigrated, "docs.look_up");
    assert.deepEqual(await doctorSays(unmigrated), ["dropped-setting", "mcp-server-runs", "not-migrated"]);

    const project = await host.project({ config });
    await migrate(project);
    assert.deepEqual(JSON.parse(readFileSync(project.path("opencode.json"))).mcp, config.mcp);
    assert.equal((await migrate(project)).changed, false);
    assert.deepEqual(await doctorSays(project), []);
    assert.doesNotMatch(await requestWith(project, "docs_v2.look_up"), /docs\.look_up/);
    const started = ["docs", "docs_v2"].filter((name) => existsSync(project.path(`${name}.started`)));
    assert.deepEqual(started, ["docs_v2"]);
  },
);

scenario("doctor relays the settings and plugins that OpenCode drops, and migrate names the same", async (host) => {
  const model = { release_date: "2025", attachment: true, reasoning: true, temperature: true, experimental: true };
  const config = {
    subagent_depth: 2,
    logLevel: "INFO",
    server: {},
    layout: "auto",
    autoshare: false,
    compaction: { auto: "often", prune: true, tail_turns: 2 },
    experimental: {
      batch_tool: true,
      continue_loop_on_deny: true,
      disable_paste_summary: true,
      openTelemetry: false,
      primary_tools: [],
    },
    mcp: { docs: { enabled: false }, db: { enabled: true } },
    agent: { a: { name: "A", variant: "high" }, b: { model: "mock/m", variant: "high" } },
    mode: { c: { name: "C", variant: "high" } },
    command: { d: { template: "Go.", variant: "high" } },
    provider: {
      own: {
        id: "own",
        whitelist: [],
        blacklist: [],
        models: { "m-1.5": { ...model, status: "beta", interleaved: true } },
      },
    },
  };
  const project = await host.project({
    config,
    files: { ".opencode/plugin/old.js": "export const Old = () => ({});\n" },
  });
  const findings = async () => {
    const report = JSON.parse((await project.succeed("doctor", "--json")).stdout);
    return (code) => report.findings.filter((finding) => finding.code === code);
  };
  const keys = (found) => found.map(({ message }) => message.match(/`(.*?)`/)[1]).sort();

  const before = await findings();
  assert.deepEqual(keys(before("plugin-failed")), [project.path(".opencode/plugin/old.js")]);
  assert.match(before("plugin-failed")[0].message, /not written for V2/);
  const [{ path, line }] = before("malformed-setting");
  assert.match(readFileSync(path, "utf8").split("\n")[line - 1], /"auto": "often"/);
  assert.equal(before("not-migrated").length, 1);

  const { decisions } = (await migrate(project)).steps.find(({ name }) => name === "v1-settings");
  const subjects = (list) => list.map(({ subject }) => subject).sort();
  assert.deepEqual(subjects(decisions), keys(before("dropped-setting")));
  const after = await findings();
  assert.deepEqual(subjects(decisions.filter(({ action }) => action === "keep")), keys(after("dropped-setting")));
  assert.deepEqual(after("not-migrated"), []);
});
