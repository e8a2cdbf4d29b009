import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { scenario } from "./harness/index.js";

const status = async (project) => (await project.session()).tool("project_status");

scenario("reports the branch and the changes, and changes nothing", async (host) => {
  const project = await host.project({ files: { "kept.txt": "a\nb\n", "gone.txt": "a\n" } });
  project.write({ "kept.txt": "a\nc\nd\n", "new.txt": "a\n" });
  rmSync(project.path("gone.txt"));
  project.git("add", "new.txt");
  const repository = () =>
    [["status", "--porcelain", "--ignored"], ["diff"], ["ls-files", "--stage"], ["show-ref"]].map((args) =>
      project.git(...args),
    );
  const before = repository();

  const { project: identity, ...rest } = await status(project);

  assert.deepEqual(rest, {
    vcs: "git",
    branch: "main",
    files: [
      { path: "gone.txt", status: "deleted", additions: 0, deletions: 1 },
      { path: "kept.txt", status: "modified", additions: 2, deletions: 1 },
      { path: "new.txt", status: "added", additions: 1, deletions: 0 },
    ],
    totals: { files: 3, additions: 3, deletions: 2 },
    truncated: false,
  });
  assert.match(identity.id, /\w+/);
  assert.deepEqual([identity.directory, identity.canonical], [project.directory, project.directory]);
  assert.deepEqual(repository(), before);
});

scenario("cuts the list at 200 files and says so", async (host) => {
  const project = await host.project();
  project.write(Object.fromEntries(Array.from({ length: 205 }, (_, n) => [`${n}.txt`, "a\n"])));
  project.git("add", "--all");
  const { files, totals, truncated } = await status(project);
  assert.deepEqual([files.length, totals.files, truncated], [200, 205, true]);
});

scenario("works outside a repository", async (host) => {
  const { vcs, branch, files } = await status(await host.project({ git: false }));
  assert.deepEqual({ vcs, branch, files }, { vcs: null, branch: null, files: [] });
});

scenario("works on a detached HEAD", async (host) => {
  const project = await host.project();
  assert.equal((await status(project)).branch, "main");
  project.git("checkout", "--detach");
  const { vcs, branch } = await status(project);
  assert.deepEqual({ vcs, branch }, { vcs: "git", branch: null });
});

scenario("works before the first commit", async (host) => {
  const { vcs, branch, files } = await status(await host.project({ git: "init" }));
  assert.deepEqual({ vcs, branch }, { vcs: "git", branch: "main" });
  assert.ok(files.some(({ path, status }) => path === "opencode.json" && status === "added"));
});
