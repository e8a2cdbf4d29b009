// A config that still names our npm package makes OpenCode fetch the launcher and load it as a plugin.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, before } from "node:test";
import { packTarballs } from "../support/tarballs.js";
import { assertHolds, isolatedScenario, Terminal, writeFiles } from "./harness/index.js";
import { listen } from "./harness/loopback.js";

const NAME = "opencode-toolkit";

const directory = mkdtempSync(join(tmpdir(), "toolkit-tarballs-"));
let packages;
before(() => {
  packages = packTarballs(directory);
});
after(() => rmSync(directory, { recursive: true }));

/** Gives the host a registry that has our packages, and returns a check that the launcher was fetched from it. */
async function publish(host) {
  const fetched = [];
  const registry = await listen((request, response) => {
    for (const { path, manifest } of Object.values(packages)) {
      const { name, version } = manifest;
      const tarball = `/${name}/-/${basename(path)}`;
      if (request.url === tarball) {
        fetched.push(name);
        return response.end(readFileSync(path));
      }
      if (request.url === `/${name}`) {
        const versions = { [version]: { ...manifest, dist: { tarball: registry.url + tarball } } };
        response.setHeader("content-type", "application/json");
        return response.end(JSON.stringify({ name, "dist-tags": { latest: version }, versions }));
      }
    }
    response.writeHead(404).end("{}");
  });
  host.env.NPM_CONFIG_REGISTRY = registry.url;
  host.cleanUps.push(registry.close);
  return () => assert.ok(fetched.includes(NAME), "OpenCode did not fetch the launcher");
}

async function pluginStates(project) {
  const { data } = await project.host.api("GET", "/plugin", undefined, project.directory);
  return data.filter(({ source }) => source.type !== "builtin").map(({ id, state }) => `${id} ${state.status}`);
}

isolatedScenario("an npm entry that loads first leaves the local copy and its options in charge", {}, async (host) => {
  const assertFetched = await publish(host);
  const project = await host.project({ files: { "team/style.md": "[[style]]" } });
  project.configure({ additionalRuleDirectories: ["team"] }, { plugin: [[NAME, { additionalRuleDirectories: [] }]] });
  writeFiles(host.configDirectory, { "cli.json": { plugins: [NAME] } });
  const session = await project.session();
  const request = await session.ask("Go.");
  assertFetched();
  assertHolds(request, "style");
  assert.equal(request.count("tools.toolkit.project_status("), 1);
  assert.deepEqual((await pluginStates(project)).sort(), [`${NAME} active`, `${NAME}-launcher active`]);

  const terminal = await Terminal.open(project, session);
  await terminal.shows(/● style/);
  assert.doesNotMatch(terminal.output, /Plugin failed/);
});

isolatedScenario("an npm entry alone changes neither a request nor the project", {}, async (host) => {
  const assertFetched = await publish(host);
  const sent = async (plugins) => {
    const files = { ".opencode/rules/style.md": "[[style]]", "opencode.json": { plugins } };
    const project = await host.project({ files, install: false });
    const session = await project.session();
    const { body } = await session.ask("Go.");
    assert.equal(project.git("status", "--porcelain", "--ignored"), "");
    return JSON.stringify(body).replaceAll(project.directory, "PROJECT").replaceAll(session.id, "SESSION");
  };
  assert.equal(await sent([`${NAME}@latest`]), await sent([]));
  assertFetched();
});
