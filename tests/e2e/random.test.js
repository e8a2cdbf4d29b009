// A short form of tests/plugin/replay.test.js: seeded sessions, judged against a plain model of what applies.
import assert from "node:assert/strict";
import { Random } from "../support/random.js";
import { assertAppendOnly, markersOf, ownRules, read, scenario, write } from "./harness/index.js";

const files = {
  ...ownRules({ always: "", ts: "globs: '*.ts'", rs: "globs: '*.rs'", deploy: "keywords: deploy" }),
  ...{ "web/AGENTS.md": "[[web]]", "web/a.ts": "", "api/CLAUDE.md": "[[api]]", "api/a.rs": "", "a.txt": "" },
};
const BRINGS = { "web/a.ts": ["web", "ts"], "api/a.rs": ["api", "rs"], "a.txt": [] };

for (const seed of [11, 12, 14]) {
  scenario(`a random session has what applies, once: seed ${seed}`, async (host) => {
    const random = new Random(seed * 7919);
    let session = await (await host.project({ files })).session();
    /** The turns that stand, and what each brought. */
    const turns = [];
    let previous;
    for (let n = 0; n < 8; n++) {
      const action = n === 0 ? "go on" : random.pick(["go on", "undo", "redo", "fork", "compact", "restart"]);
      const back = random.below(turns.length);
      if (action === "undo" || action === "redo") await session.revert(turns[back].text);
      if (action === "undo") turns.length = back;
      if (action === "redo") await session.api("DELETE", "/revert");
      if (action === "fork") session = await session.fork();
      if (action === "compact") await session.compact();
      if (action === "restart") await host.restart();

      const [text, steering] = [0, 1].map((part) => `${random.pick(["Go", "Go", "Go", "Deploy"])} ${n}.${part}`);
      const paths = random.list(1, 2, () => random.pick(Object.keys(BRINGS)));
      const requests = await session.prompt(text, async () => {
        await session.api("POST", "/prompt", { text: steering, delivery: random.pick(["steer", "queue"]) });
        return [read("missing.rs"), ...paths.map((path) => random.pick([read, write])(path))];
      });
      const named = /Deploy/.test(text + steering) ? ["deploy"] : [];
      turns.push({ text, brought: [...named, ...paths.flatMap((path) => BRINGS[path])] });
      const expected = new Set(["always", ...turns.flatMap(({ brought }) => brought)]);
      assert.deepEqual(markersOf(requests.at(-1)), [...expected].sort(), `turn ${n}, after ${action}`);
      assertAppendOnly(previous && !["undo", "compact"].includes(action) ? [previous, ...requests] : requests);
      previous = requests.at(-1);
    }
  });
}
