// Sessions that a released plugin began go on with this one. With RECORD_FIXTURES=1, what it stored is also
// saved for tests/plugin/released.test.js.
import { spawnSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { FILES, RELEASES } from "../support/released.js";
import { assertAppendOnly, assertHolds, isolatedScenario, read, shell, write } from "./harness/index.js";

const ALL = ["always", "model", "ts", "deploy", "fired", "web", "linked", "package"];

for (const release of RELEASES) {
  isolatedScenario(`sessions stored by ${release} have each rule once`, {}, (host, t) => resume(release, host, t));
}

async function resume(release, host, t) {
  const archive = spawnSync("git", ["archive", `${release}:src/plugin`], { maxBuffer: 2 ** 26 });
  if (archive.status !== 0) return t.skip(`NOT RUN: this checkout lacks the commit ${release}`);
  const options = { additionalRuleDirectories: "web/.cursor/rules" };
  const project = await host.project({ files: FILES, options, config: { compaction: { keep: { tokens: 1 } } } });
  const [installed, aside] = [project.path(".opencode/toolkit"), project.path("aside")];
  renameSync(installed, aside);
  mkdirSync(installed);
  spawnSync("tar", ["-x"], { cwd: installed, input: archive.stdout });

  const sessions = {};
  for (const name of ["stored", "quoted", "compacted"]) {
    const session = await project.session();
    sessions[name] = session;
    await session.ask("First.");
    await session.ask("Undone, @undone.");
    await session.revert("Undone, @undone.", { commits: true });
    await session.ask("Filler.");
    assertHolds(await session.ask("Deploy.", [write("web/a.ts"), write("lib/a.rs"), shell("true")]), ...ALL);
    if (name === "compacted") await session.ask("Filler.");
    if (name !== "stored") await session.compact();
  }
  if (process.env.RECORD_FIXTURES) await record(host, project, sessions);

  await host.restart();
  rmSync(installed, { recursive: true });
  renameSync(aside, installed);
  for (const session of Object.values(sessions)) {
    const requests = await session.prompt("Go on.", read("web/a.ts"));
    for (const request of requests) assertHolds(request, ...ALL);
    assertAppendOnly(requests);
    await session.compact();
    assertHolds(await session.ask("Ship."), ...ALL, "both");
  }
}

async function record(host, project, sessions) {
  for (const [name, session] of Object.entries(sessions)) {
    const ledger = host.stored().find(({ key }) => key === `delivery/${session.id}`).value;
    const text = JSON.stringify({ history: await session.history(), ledger }, null, 1);
    const fixture = new URL(`../plugin/fixtures/format-${ledger.format}-${name}.json`, import.meta.url);
    writeFileSync(fixture, `${text.replaceAll(project.directory, "/PROJECT")}\n`);
  }
}
