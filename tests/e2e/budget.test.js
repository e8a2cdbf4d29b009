// The plugin is never why a session stops.
import assert from "node:assert/strict";
import { assertAppendOnly, assertHolds, markersOf, read, rule, scenario, write } from "./harness/index.js";

const textOf = (name, bytes) => `[[${name}]]\n${`Mind the conventions of ${name}.\n`.repeat(bytes)}`.slice(0, bytes);
const numbered = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)).flat());
const packages = (count, bytes) =>
  numbered(count, (n) => [
    [`p${n}/AGENTS.md`, textOf(`p${n}`, bytes)],
    [`p${n}/a.ts`, "a\n"],
  ]);
const ourTokens = ({ messages }) =>
  messages.reduce((sum, { text }) => sum + (text.includes("<toolkit-") ? Buffer.byteLength(text) / 4 : 0), 0);
const offersOf = ({ text }) => text.match(/<toolkit-available-rule .*/g) ?? [];

scenario("30 packages of 5.8 KB, one read in each turn, work on a small model", async (host) => {
  const session = await (await host.project({ files: packages(30, 5800) })).session({ model: "small" });
  for (let n = 0; n < 30; n++) {
    const last = await session.ask(`Turn ${n}.`, read(`p${n}/a.ts`));
    assert.deepEqual([last.kind, last.count(`[[p${n}]]`)], ["primary", 1], `turn ${n}`);
  }
  const compactions = session.requests.filter(({ kind }) => kind === "compaction").length;
  assert.ok(compactions > 0 && compactions < 20, `${compactions} compactions`);
  for (const request of session.requests) assert.ok(ourTokens(request) <= 8000 && request.tokens <= 32_000);
});

scenario("twenty always-on rules of 9 KB work on a small model, and the rest are offered", async (host) => {
  const rules = numbered(20, (n) => [[`.opencode/rules/r${10 + n}.md`, textOf(`r${10 + n}`, 9000 + (n === 7) * 500)]]);
  const project = await host.project({ files: rules });
  const session = await project.session({ model: "small" });
  for (const prompt of ["One.", "Two.", "Three."]) await session.ask(prompt, write("a.txt"));
  assert.equal(session.requests.length, 6);
  assertAppendOnly(session.requests);
  const last = session.requests.at(-1);
  assertHolds(last, "r10", "r11", "r12");
  assert.equal(offersOf(last).length, 17);
  assert.ok(ourTokens(last) <= 8000);
  const { problems, budget } = await project.rpc("inspect", { sessionID: session.id });
  assert.equal(budget.tokens, 8000);
  assert.match(
    problems[0].message,
    /^17 files do not fit the budget of 8000 tokens; .* are \.opencode\/rules\/r17\.md/,
  );
});

scenario("instruction files claim room first, and an eviction makes room for several touches", async (host) => {
  const files = {
    ...packages(16, 1000),
    "CLAUDE.md": textOf("root", 1000),
    ".opencode/rules/always.md": textOf("always", 1000),
  };
  const session = await (await host.project({ files, options: { maxRuleTokens: 4000 } })).session();
  const requests = await session.prompt("Go.", ...Array.from({ length: 16 }, (_, n) => write(`p${n}/a.ts`)));
  let misses = 0;
  for (const [index, request] of requests.slice(1).entries()) {
    const markers = markersOf(request);
    assert.ok(["root", "always", `p${index}`, `p${Math.max(0, index - 1)}`].every((name) => markers.includes(name)));
    assert.ok(ourTokens(request) <= 4000);
    if (!markersOf(requests[index]).every((name) => markers.includes(name))) misses++;
    else assertAppendOnly([requests[index], request]);
  }
  assert.ok(misses > 0 && misses <= 3, `${misses} evictions`);
  assert.ok(!markersOf(requests.at(-1)).includes("p0"));
  assert.ok(markersOf(await session.ask("Back.", write("p0/a.ts"))).includes("p0"));
});

scenario("past a quarter of the budget, offers become one line that names their folders", async (host) => {
  const offered = rule("description: Now and then\nalwaysApply: false", "text");
  const files = numbered(40, (n) => [[`.opencode/rules/${n % 2 ? "odd" : "even"}/r${n}.md`, offered]]);
  const request = await (await (await host.project({ files, options: { maxRuleTokens: 2000 } })).session()).ask("Go.");
  assert.equal(offersOf(request).length, 1);
  assert.match(offersOf(request)[0], /in \.opencode\/rules\/even, \.opencode\/rules\/odd\./);
});

scenario("after a compaction the most recent files return, up to a tenth of the window", async (host) => {
  const files = { ...packages(4, 5000), ".opencode/rules/deploy.md": rule("keywords: deploy", "[[deploy]]") };
  const session = await (await host.project({ files })).session({ model: "small" });
  await session.ask("Deploy.", ...[1, 0, 2, 3, 1].map((n) => write(`p${n}/a.ts`)));
  await session.compact();
  const requests = await session.prompt("Go on.", write("p3/a.ts"), write("p0/a.ts"));
  assertHolds(requests[0], "deploy", "p1", "p3");
  assertHolds(requests[1], "deploy", "p1", "p3");
  assertHolds(requests[2], "deploy", "p1", "p3", "p0");
  assertAppendOnly(requests);
});
