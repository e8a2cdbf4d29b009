import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { done, execute, isolatedScenario, scenario, subagent } from "./harness/index.js";

const options = { memory: { enabled: true, project: true } };
const remember = (session, scope, value = "kept") => session.tool("memory_write", { key: "k", value, scope });
const recall = async (session, scope) => (await session.tool("memory_get", { key: "k", scope })).value;

scenario("the tools are absent by default", async (host) => {
  const session = await (await host.project()).session();
  assert.ok((await remember(session)).error);
  assert.equal(session.requests[0].count("memory_"), 0);
});

scenario("write, get, list and delete", async (host) => {
  const session = await (await host.project({ options: { memory: { enabled: true } } })).session();
  const value = 'two\nlines, "quotes", \0 and 😀';
  const written = await remember(session, undefined, value);
  assert.deepEqual(await session.tool("memory_get", { key: "k" }), { found: true, value, ...written });
  assert.deepEqual(await session.tool("memory_list"), { entries: [written], next: null });
  assert.deepEqual(await session.tool("memory_delete", { key: "k" }), { deleted: true });
  assert.deepEqual(await session.tool("memory_get", { key: "k" }), { found: false, key: "k", value: null });
  assert.match((await remember(session, "project")).error, /`memory\.project`/);
});

scenario("parallel writes lose nothing, and list pages through them", async (host) => {
  const session = await (await host.project({ options })).session();
  const code = `
    await Promise.all(Array.from({ length: 250 }, (_, n) => tools.toolkit.memory_write({ key: "k" + n, value: "v" })));
    const sizes = [];
    let page = await tools.toolkit.memory_list({});
    for (; page.next; page = await tools.toolkit.memory_list({ cursor: page.next })) sizes.push(page.entries.length);
    return [...sizes, page.entries.length];`;
  assert.deepEqual(JSON.parse((await session.ask("Go.", execute(code))).toolResults[0]), [100, 100, 50]);
});

scenario("session memory is hidden from other sessions, forks and subagents", async (host) => {
  const project = await host.project({ options });
  const session = await project.session();
  await remember(session);
  assert.equal(await recall(await project.session()), null);
  assert.equal(await recall(await session.fork()), null);
  const get = execute('return await tools.toolkit.memory_get({ key: "k" })');
  const requests = await session.prompt("Delegate.", subagent("Look."), get, done);
  assert.equal(JSON.parse(requests.findLast(({ parentID }) => parentID).toolResults[0]).found, false);
  assert.equal(await recall(session), "kept");
});

scenario("project memory is shared with a worktree and a subdirectory, and not with a clone", async (host) => {
  const project = await host.project({ options, files: { "src/a.txt": "" } });
  const [worktree, clone] = [host.newDirectory(), host.newDirectory()];
  project.git("worktree", "add", worktree);
  project.git("clone", ".", clone);
  await remember(await project.session(), "project");
  assert.equal(await recall(await project.at(worktree).session(), "project"), "kept");
  assert.equal(await recall(await project.at(project.path("src")).session(), "project"), "kept");
  assert.equal(await recall(await project.at(clone).session(), "project"), null);
});

for (const git of ["init", false]) {
  scenario(`projects ${git ? "without a commit" : "outside a repository"} share nothing`, async (host) => {
    const [one, other] = [await host.project({ options, git }), await host.project({ options, git })];
    await remember(await one.session(), "project");
    assert.equal(await recall(await other.session(), "project"), null);
    assert.equal(await recall(await one.session(), "project"), "kept");
  });
}

isolatedScenario("memory survives a restart, the first commit and a new remote", {}, async (host) => {
  const project = await host.project({ options, git: "init" });
  const session = await project.session();
  await remember(session, "session", "mine");
  await remember(session, "project", "ours");
  project.commit();
  project.git("remote", "add", "origin", "https://example.com/repository.git");
  await host.restart();
  assert.equal(await recall(session), "mine");
  assert.equal(await recall(await project.session(), "project"), "ours");
});

scenario("an entry expires", async (host) => {
  const session = await (await host.project({ options: { memory: { enabled: true, ttlDays: 1 / 86_400 } } })).session();
  const { writtenAt, expiresAt } = await remember(session);
  assert.equal(Date.parse(expiresAt) - Date.parse(writtenAt), 1000);
  await sleep(1001);
  assert.equal(await recall(session), null);
  assert.deepEqual((await session.tool("memory_list")).entries, []);
});

scenario("a value is in no request of a new session until it is asked for", async (host) => {
  const project = await host.project({ options });
  await remember(await project.session(), "project", "secret-value");
  const session = await project.session();
  assert.equal((await session.tool("memory_list", { scope: "project" })).entries.length, 1);
  await recall(session, "project");
  const mentions = session.requests.map(({ body }) => JSON.stringify(body).includes("secret-value"));
  assert.deepEqual(mentions, [false, false, false, true]);
  assert.equal(project.git("status", "--porcelain", "--ignored"), "");
});
