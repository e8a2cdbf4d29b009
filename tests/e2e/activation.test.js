import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { isolatedScenario, scenario, until } from "./harness/index.js";

const CATALOGUE_ENTRY = "tools.toolkit.project_status(";

async function assertActive(project) {
  const session = await project.session();
  assert.equal((await session.tool("project_status")).project.directory, project.directory);
  assert.equal(session.requests[0].count(CATALOGUE_ENTRY), 1);
  assert.deepEqual(project.host.registryRequests, []);
}

for (const config of ["opencode.json", ".opencode/opencode.jsonc"]) {
  scenario(`an install into ${config} is active, with no request to npm`, async (host) => {
    await assertActive(await host.project({ files: { [config]: "{ /* mine */ }" } }));
  });
}

scenario("a migrated npm entry is active, with no request to npm", async (host) => {
  const files = { "opencode.json": { plugin: [["opencode-toolkit@latest", {}]] } };
  const project = await host.project({ files, install: false });
  await project.succeed("update");
  await assertActive(project);
});

scenario("an install still works after the project is moved", async (host) => {
  const project = await host.project();
  renameSync(project.directory, `${project.directory} moved`);
  await assertActive(project.at(`${project.directory} moved`));
});

isolatedScenario("the tool is gone after uninstall", {}, async (host) => {
  const project = await host.project();
  await assertActive(project);
  await project.succeed("uninstall");
  await host.restart();
  const session = await project.session();
  assert.ok((await session.tool("project_status")).error);
  assert.equal(session.requests[0].count(CATALOGUE_ENTRY), 0);
});

isolatedScenario("the registry stand-in does see the request for an npm entry", {}, async (host) => {
  const project = await host.project({ files: { "opencode.json": { plugins: ["opencode-toolkit"] } }, install: false });
  project.rpc("inspect").catch(() => {});
  await until("npm is asked", () => host.registryRequests.some((url) => url.includes("opencode-toolkit")));
});
