import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  assertAppendOnly,
  assertHolds,
  done,
  edit,
  link,
  patch,
  read,
  rule,
  scenario,
  shell,
  subagent,
  write,
  writeFiles,
} from "./harness/index.js";

const AUTH = "packages/backend/routes/auth.ts";
const MAIN = "packages/backend/main.ts";
const monorepo = {
  "AGENTS.md": "[[A]]\n",
  "packages/backend/AGENTS.md": "[[B]]\n",
  "packages/backend/routes/AGENTS.md": "[[C]]\n",
  "packages/mobile/AGENTS.md": "[[M]]\n",
  [AUTH]: "old\n",
  [MAIN]: "old\n",
};
const TOUCHES = {
  read: [read(AUTH)],
  written: [write(AUTH)],
  edited: [edit(AUTH, "old", "new")],
  patched: [patch(`*** Update File: ${AUTH}`, "@@", "-old", "+new"), { model: "gpt-5" }],
};

const open = (host, { files, ...rest } = {}) => host.project({ ...rest, files: { ...monorepo, ...files } });
const start = async (host, description) => (await open(host, description)).session();

for (const [autoDiscovery, first, later] of [
  [{}, ["A", "B", "C"], ["A", "B", "C"]],
  [{ strategy: "exact" }, ["A", "C"], ["A", "B", "C"]],
  [{ enabled: false }, ["A"], ["A"]],
]) {
  scenario(`with ${JSON.stringify(autoDiscovery)} the model has ${first.join(", ")}`, async (host, t) => {
    const project = await open(host, { options: { autoDiscovery } });
    for (const [action, [step, settings]] of Object.entries(TOUCHES)) {
      await t.test(`when the file is ${action}`, async () => {
        project.write({ [AUTH]: "old\n" });
        const requests = await (await project.session(settings)).prompt("Go.", step, read(MAIN));
        assertHolds(requests[0], "A");
        assertHolds(requests[1], ...first);
        assertHolds(requests[2], ...later);
        assertAppendOnly(requests);
      });
    }
  });
}

scenario("each file is there once, whoever loads it first, and in parallel", async (host) => {
  const project = await open(host);
  for (const steps of [[read(AUTH), write(AUTH)], [write(AUTH), read(AUTH)], [[read(AUTH), write(MAIN)]]]) {
    const requests = await (await project.session()).prompt("Go.", ...steps);
    for (const request of requests.slice(1)) assertHolds(request, "A", "B", "C");
    assertAppendOnly(requests);
  }
});

scenario("our message goes from the outside in, and says what each file governs", async (host) => {
  const project = await open(host, { files: { "packages/CLAUDE.md": "[[P]]" } });
  const { text } = (
    await (await project.session()).ask("Go.", write("packages/backend/routes/new/deep/a.ts"))
  ).messages.at(-1);
  assert.match(text, /the nearest wins/);
  assert.deepEqual(
    [...text.matchAll(/directory="([^"]+)".*\n\[\[(\w+)/g)].map(([, directory, name]) => [directory, name]),
    [
      [project.path("packages"), "P"],
      [project.path("packages/backend"), "B"],
      [project.path("packages/backend/routes"), "C"],
    ],
  );
});

scenario("each file is there once when OpenCode starts in a subdirectory", async (host) => {
  const project = await open(host);
  const session = await project.at(project.path("packages/backend")).session();
  assertHolds(await session.ask("Go.", write("routes/auth.ts"), read("routes/auth.ts")), "A", "B", "C");
  assertHolds(await session.ask("Go.", write("../mobile/a.ts"), read("../mobile/a.ts")), "A", "B", "C", "M");
});

for (const [how, step] of [
  ["OpenCode", read(AUTH)],
  ["we", write(AUTH)],
]) {
  scenario(`what ${how} loaded is there once after a resume and after compactions`, async (host) => {
    const session = await start(host, { config: { compaction: { keep: { tokens: 1 } } } });
    await session.ask("First.");
    await session.ask("Go.", step);
    await session.compact();
    const quoting = await session.prompt("Go on.", read(AUTH), write(AUTH));
    assert.equal(/^<conversation-checkpoint>.*\[\[C\]\]/s.test(quoting[0].messages[1].text), how === "OpenCode");
    await host.restart();
    const resumed = await session.ask("Filler.");
    assertAppendOnly([...quoting, resumed]);
    await session.compact();
    await host.restart();
    const dropped = await session.prompt("Go on.", read(AUTH));
    for (const request of [...quoting, resumed, ...dropped]) assertHolds(request, "A", "B", "C");
  });
}

scenario("a CLAUDE.md that repeats its AGENTS.md adds nothing, and one that differs is sent", async (host) => {
  const files = {
    "CLAUDE.md": "@AGENTS.md\r\n",
    "packages/backend/CLAUDE.md": link("AGENTS.md"),
    "packages/backend/routes/CLAUDE.md": "\ufeff[[C]]\r\n",
    "packages/CLAUDE.md": "[[P]]",
  };
  const project = await open(host, { files });
  for (const step of [read(AUTH), write(AUTH)]) {
    const request = await (await project.session()).ask("Go.", step);
    assertHolds(request, "A", "B", "C", "P");
    assert.equal(request.count("@AGENTS.md"), 0);
  }
});

scenario(
  "an AGENTS.md that links to its CLAUDE.md is there once, and that file's imports are followed",
  async (host) => {
    const files = {
      ...{ "AGENTS.md": link("CLAUDE.md"), "CLAUDE.md": "[[root]] @notes.md", "notes.md": "[[notes]]" },
      ...{ "web/AGENTS.md": link("CLAUDE.md"), "web/CLAUDE.md": "[[web]]", "web/a.ts": "" },
    };
    const project = await host.project({ files });
    for (const step of [read("web/a.ts"), write("web/a.ts")]) {
      const request = await (await project.session()).ask("Go.", step);
      assertHolds(request, "root", "notes", "web");
      assert.equal(request.count("this directory too"), 0);
    }
  },
);

scenario("a linked file still governs the link's directory after a compaction and a restart", async (host) => {
  const files = { "docs/shared.md": "[[S]]", "tools/AGENTS.md": link("../docs/shared.md") };
  const project = await open(host, { files, config: { compaction: { keep: { tokens: 1 } } } });
  const session = await project.session();
  await session.ask("Go.", write("tools/a.ts"));
  await session.ask("Filler.");
  await session.compact();
  await host.restart();
  const request = await session.ask("Go on.");
  assertHolds(request, "A", "S");
  assert.equal(request.count(`directory="${project.path("tools")}"`), 1);
});

scenario("patterns decide the names, for OpenCode's additions too", async (host) => {
  const options = { autoDiscovery: { patterns: ["NOTES.md"] } };
  const session = await start(host, { options, files: { "packages/NOTES.md": "[[N]]" } });
  assertHolds(await session.ask("Go.", read(AUTH)), "A", "N");
});

scenario("every file of a patch counts, both ends of a move included", async (host) => {
  const project = await open(host, { files: { "tools/AGENTS.md": "[[T]]" } });
  const step = patch(
    "*** Add File: tools/a.ts",
    "+a",
    `*** Update File: ${MAIN}`,
    "*** Move to: packages/mobile/main.ts",
    "@@",
    "-old",
    "+new",
  );
  assertHolds(await (await project.session({ model: "gpt-5" })).ask("Go.", step), "A", "B", "M", "T");
});

scenario("an attachment counts as read, and a subagent gets its own copies", async (host) => {
  const project = await open(host);
  const prompt = { text: "Go.", files: [{ uri: pathToFileURL(project.path(MAIN)).href }] };
  const requests = await (await project.session()).prompt(prompt, subagent("Help."), write(AUTH), done);
  assertHolds(requests[0], "A", "B");
  assertHolds(
    requests.findLast(({ parentID }) => parentID),
    "A",
    "B",
    "C",
  );
  assertHolds(requests.at(-1), "A", "B");
});

scenario("a shell listing and failed calls load nothing, and a listing only what OpenCode adds", async (host) => {
  const project = await open(host, { files: { "packages/backend/CLAUDE.md": "[[ours]]" } });
  const session = await project.session();
  assertHolds(await session.ask("Go.", [shell(`ls ${AUTH}`), edit(AUTH, "absent", "new")]), "A");
  assertHolds(await session.ask("Go.", [read("packages/backend"), read("packages/mobile/")]), "A", "B", "M");
  await host.restart();
  assertHolds(await session.ask("Go.", write(MAIN)), "A", "B", "M", "ours");
  assertAppendOnly(session.requests);
});

scenario("an AGENTS.md that OpenCode added has its current text at the next prompt, also in a quote", async (host) => {
  const project = await open(host, { config: { compaction: { keep: { tokens: 1 } } } });
  const session = await project.session();
  await session.ask("First.");
  assertHolds(await session.ask("Go.", read(AUTH), read("packages/mobile")), "A", "B", "C", "M");
  project.write({ "packages/backend/AGENTS.md": "[[edited]]" });
  rmSync(project.path("packages/mobile/AGENTS.md"));
  assertHolds(await session.ask("Go on."), "A", "edited", "C");

  const quoting = await project.session();
  await quoting.ask("First.");
  await quoting.ask("Go.", read(AUTH));
  await quoting.compact();
  project.write({ "packages/backend/AGENTS.md": "[[again]]" });
  rmSync(project.path("packages/backend/routes/AGENTS.md"));
  assertHolds(await quoting.ask("Go on."), "A", "again");
});

scenario("an AGENTS.md in UTF-16 arrives whole after a read and after a write", async (host) => {
  const files = {
    "packages/mobile/AGENTS.md": Buffer.from("\ufeff[[M]] é\r\n", "utf16le"),
    "packages/mobile/a.ts": "",
  };
  const project = await open(host, { files });
  for (const touch of [read, write]) {
    const request = await (await project.session()).ask("Go.", touch("packages/mobile/a.ts"));
    assert.deepEqual([request.count("[[M]] é"), request.count("\0")], [1, 0]);
  }
});

scenario("a parallel write and read leave one copy after a compaction", async (host) => {
  const session = await start(host);
  await session.ask("First.");
  await session.ask("Go.", [write(MAIN), read(AUTH)]);
  await session.compact();
  assertHolds(await session.ask("Go on.", write(MAIN), read(AUTH)), "A", "B", "C");
});

scenario("a file that is linked into two folders is sent once, and said to govern both", async (host) => {
  const files = { "shared.md": "[[S]]", "a/CLAUDE.md": link("../shared.md"), "b/CLAUDE.md": link("../shared.md") };
  const project = await open(host, { files });
  const requests = await (await project.session()).prompt("Go.", write("a/x"), write("b/x"));
  assertHolds(requests[2], "A", "S");
  assertAppendOnly(requests);
  for (const name of ["a", "b"]) assert.equal(requests[2].count(`directory="${project.path(name)}"`), 1);
});

scenario("after a move to a worktree, each file is there under the new path alone", async (host) => {
  const project = await open(host, { files: { ".opencode/rules/ts.md": rule("globs: packages/**", "[[ts]]") } });
  const worktree = join(host.newDirectory(), "topic");
  project.git("worktree", "add", worktree);
  project.at(worktree).write({ "packages/backend/AGENTS.md": "[[B2]]" });
  const session = await project.session();
  await session.ask("Go.", read(MAIN), write("packages/mobile/a.ts"));
  await session.move(worktree);
  const requests = await session.prompt("Go on.", read(MAIN), write("packages/mobile/a.ts"));
  for (const request of requests) {
    // OpenCode itself repeats the root's file when it tells of the move.
    assertHolds(request, "A", "A", "B2", "M", "ts");
    assert.equal(request.count(project.path("packages")), 0);
  }
  assertAppendOnly(requests);
});

scenario("nothing comes from outside the project, node_modules or .git, and bad files are reported", async (host) => {
  const outside = host.newDirectory();
  writeFiles(outside, { "AGENTS.md": "[[outside]]", "a.ts": "" });
  const project = await open(host, {
    files: {
      "leak/AGENTS.md": link(`${outside}/AGENTS.md`),
      "leak/a.ts": "",
      linked: link(outside),
      "node_modules/x/AGENTS.md": "[[dependency]]",
      "huge/AGENTS.md": `[[huge]]${" ".repeat(256 * 1024)}`,
      "huge/a.ts": "",
      "odd/CLAUDE.md/a": "",
    },
  });
  project.write({ ".git/x/AGENTS.md": "[[git]]" });
  const session = await project.session({ permissions: [{ action: "*", resource: "*", effect: "allow" }] });
  const reads = ["leak/a.ts", "linked/a.ts", `${outside}/a.ts`].map(read);
  const writes = ["node_modules/x/a.js", ".git/x/a", "odd/a.ts", "huge/a.ts"].map((path) => write(path));
  const request = await session.ask("Go.", reads, writes);
  assert.equal(request.toolResults.filter((result) => result.includes("error")).length, 0);
  assertHolds(request, "A");
  const { problems } = await project.rpc("inspect", { sessionID: session.id });
  assert.deepEqual(
    problems.map(({ path }) => path).sort(),
    ["huge/AGENTS.md", "leak/AGENTS.md", "odd/CLAUDE.md"].map((name) => project.path(name)),
  );
  project.write({ "huge/AGENTS.md": "small" });
  assert.equal((await project.rpc("inspect", { sessionID: session.id })).problems.length, 2);
});

scenario("what OpenCode itself loads from node_modules is left alone", async (host) => {
  const files = {
    "node_modules/x/AGENTS.md": "[[theirs]]",
    "node_modules/x/CLAUDE.md": "[[ours]]",
    "node_modules/x/a.js": "",
  };
  assertHolds(await (await start(host, { files })).ask("Go.", read("node_modules/x/a.js")), "A", "theirs");
});

const beforeWrite = {
  options: { rulesBeforeWrite: true },
  files: {
    ".opencode/rules/ts.md": rule("globs: '*.ts'", "[[ts]]"),
    ".opencode/rules/css.md": rule("globs: '*.css'\nagent: build\nmatch: all", "[[css]]"),
  },
};

scenario("rulesBeforeWrite holds parallel writes back once, and lets the repeat through", async (host) => {
  const project = await open(host, beforeWrite);
  const paths = ["packages/backend/a.ts", "packages/backend/b.ts", "a.css", "free.txt"];
  const writes = paths.map((path) => write(path));
  const written = () => paths.filter((path) => existsSync(project.path(path)));
  let afterFirst;
  const repeat = () => {
    afterFirst = written();
    return writes;
  };
  const requests = await (await project.session()).prompt("Go.", writes, repeat);
  assert.deepEqual([afterFirst, written()], [["free.txt"], paths]);
  assert.equal(requests[1].count("repeat the call"), 3);
  for (const request of requests.slice(1)) assertHolds(request, "A", "B", "ts", "css");
  assertAppendOnly(requests);
});

scenario("rulesBeforeWrite holds an edit and a patch, and nothing that the model has seen", async (host) => {
  const project = await open(host, beforeWrite);
  for (const [step, settings] of [TOUCHES.edited, TOUCHES.patched]) {
    project.write({ [AUTH]: "old\n" });
    const { toolResults } = await (await project.session(settings)).ask("Go.", step, step);
    assert.deepEqual(
      toolResults.map((result) => [/repeat the call/.test(result), /error/.test(result)]),
      [
        [true, true],
        [false, false],
      ],
    );
  }
  const request = await (await project.session()).ask("Go.", read(AUTH), write(AUTH));
  assert.equal(request.count("repeat the call"), 0);
});
