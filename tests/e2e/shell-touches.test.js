// A shell command that plainly reads or writes a file brings that file's rules and instructions.
import assert from "node:assert/strict";
import { assertHolds, isolatedScenario, markersOf, ownRules, shell } from "./harness/index.js";

isolatedScenario("work in the shell is a touch, and is the same after a restart", {}, async (host) => {
  const files = {
    ...ownRules({ sql: "globs: 'db/**/*.sql'", drop: "fileContains: DROP" }),
    "db/AGENTS.md": "[[db]]",
    "db/one.sql": "SELECT 1;\n",
    "db/long.sql": `${"SELECT 1;\n".repeat(20_000)}Exited with code 1`,
  };
  const project = await host.project({ files });
  const cases = [
    [[shell("cat db/one.sql")], "db", "sql"],
    [[shell("sed -i s/1/2/ 'db/one.sql'")], "db", "sql"],
    [[shell("cd db && head one.sql | wc -l")], "db", "sql"],
    [[shell("cat long.sql", "db")], "db", "sql"],
    [[shell("diff db/one.sql db/one.sql")], "db", "sql"],
    [[shell("git show HEAD:db/one.sql", ".opencode")], "db", "sql"],
    [[shell('cd "$(git rev-parse --show-toplevel)" && cat db/one.sql', ".opencode")], "db", "sql"],
    [[shell("cat > db/two.sql <<'X'\nDROP TABLE t;\nX")], "db", "sql", "drop"],
    [
      ["ls db", "grep -r SELECT db", "echo db/one.sql", "cat db/none.sql", "cat db/long.sql; false"].map((line) =>
        shell(line),
      ),
    ],
  ];
  const sessions = [];
  for (const [calls, ...expected] of cases) {
    const session = await project.session();
    assertHolds(await session.ask("Go.", calls), ...expected);
    sessions.push(session);
  }
  await host.restart();
  for (const session of sessions) {
    const before = session.requests.at(-1);
    const after = await session.ask("Go on.");
    assert.deepEqual(markersOf(after), markersOf(before));
    assert.deepEqual(after.messages.slice(1, before.messages.length), before.messages.slice(1));
  }
});
