// What can be listed and excluded, CLAUDE.md, and imports.
import assert from "node:assert/strict";
import { join } from "node:path";
import { assertHolds, ownRules, read, rule, scenario, write, writeFiles } from "./harness/index.js";

/** Each file holds the marker that its value names. */
const marked = (files) => Object.fromEntries(Object.entries(files).map(([path, name]) => [path, `[[${name}]]`]));

scenario("single files and globs can be listed, and a package's belong to the package", async (host) => {
  const files = marked({
    ...{ ".cursorrules": "cursor", ".clinerules": "cline", ".github/copilot-instructions.md": "copilot" },
    ...{ ".cursor/mcp.json": "mcp", ".env": "env", ".roo/rules/a.txt": "roo", "apps/a/.cursor/rules/a.mdc": "app" },
    ...{ "web/.kiro/steering/a.md": "kiro", "web/.clinerules/a.txt": "text", "web/.windsurfrules": "windsurf" },
  });
  files["web/.github/instructions/a.instructions.md"] = rule("applyTo: '**'", "[[github]]");
  const additionalRuleDirectories = [
    ...[".cursorrules", ".clinerules", ".github/copilot-instructions.md", ".cursor/*", ".env", ".roo/rules"],
    ...["apps/*/.cursor/rules", "web/{.kiro/steering,.clinerules,.windsurfrules,.github/instructions}"],
  ];
  const project = await host.project({ files, options: { additionalRuleDirectories } });
  const requests = await (await project.session()).prompt("Go.", write("web/a.ts"), write("apps/a/a.ts"));
  const always = ["cursor", "cline", "copilot", "roo"];
  assertHolds(requests[0], ...always);
  assertHolds(requests[1], ...always, "kiro", "text", "windsurf", "github");
  assertHolds(requests[2], ...always, "kiro", "text", "windsurf", "github", "app");
});

scenario("excludeRules leaves out rules and instruction files, OpenCode's additions too", async (host) => {
  const files = {
    ...ownRules({ kept: "", old: "" }),
    ...marked({ "CLAUDE.md": "root", "a/AGENTS.md": "a", "a/b/AGENTS.md": "b", "a/b/c": "c" }),
  };
  const project = await host.project({ files, options: { excludeRules: ["old.md", "./CLAUDE.md", "a/AGENTS.md"] } });
  const session = await project.session();
  assertHolds(await session.ask("Go.", read("a/b/c")), "kept", "b", "c");
  const { rules, instructions } = await project.rpc("inspect", { sessionID: session.id });
  assert.deepEqual(
    [...rules, ...instructions].flatMap(({ excluded, displayPath }) => (excluded ? displayPath : [])),
    ["old.md", "CLAUDE.md", "a/AGENTS.md"],
  );
});

scenario("CLAUDE.md is in the first request from the root down, with only what is new", async (host) => {
  const files = {
    "AGENTS.md": "# Shop\n\n## Style\n\nBe [[shared]] about it.\n\n## Tests\n\n[[agents]]\n",
    "CLAUDE.md":
      "# Shop\n\n## Style\n\nBe [[shared]] about it.\n\n## Mine\n\n<!-- [[note]] -->\n\n[[new]]\n\n```\n<!-- [[code]] -->\n```\n",
    ...marked({ "app/.claude/CLAUDE.md": "app", "app/src/CLAUDE.md": "src", "other/CLAUDE.md": "other" }),
  };
  const options = { autoDiscovery: { patterns: ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"] } };
  const project = await host.project({ files, options });
  const [first, second] = await (await project.at(project.path("app")).session()).prompt("Why?", write(".claude/a"));
  for (const request of [first, second]) assertHolds(request, "shared", "agents", "new", "code", "app");
  assert.match(
    first.text,
    /CLAUDE\.md">\n# Shop\n\n## Mine\n\n\[\[new\]\][^>]*>\n```\n\n\(The rest of this file is above, in AGENTS\.md/,
  );
  assert.equal(second.count(`directory="${project.path("app")}`), 1);
});

scenario("imports are followed in the formats that define them, to each editor's depth", async (host) => {
  const outside = host.newDirectory();
  writeFiles(outside, { "far.md": "[[far]]" });
  const chain = [1, 2, 3, 4, 5].map((n) => [`docs/${n}.md`, `[[d${n}]] @${n + 1}.md @1.md @../CLAUDE.md`]);
  const files = {
    ...Object.fromEntries(chain),
    "CLAUDE.md": `[[claude]] @docs/1.md, @package.json and @./gone.md.
      \n@.env @${join(outside, "far.md")} @scope/package me@code.md \`@code.md\``,
    "AGENTS.md": "[[agents]] @pointer.md",
    ".cursor/rules/a.mdc": "[[cursor]] @../../pointer.md",
    ".claude/rules/a.md": rule("paths: '*.ts'", "[[rule]] @../../docs/1.md @../../late.md"),
    ".kiro/steering/a.md": "[[kiro]] #[[file:api.yaml]]",
    ".agents/rules/a.md": "[[anti]] @[The plan](../../plan.md) @../../pointer.md",
    ...marked({ "package.json": "json", ".env": "env", "code.md": "code", "pointer.md": "pointer" }),
    ...marked({ "api.yaml": "api", "plan.md": "plan", "late.md": "late" }),
  };
  const additionalRuleDirectories = [".cursor/rules", ".claude/rules", ".kiro/steering", ".agents/rules"];
  const project = await host.project({ files, options: { additionalRuleDirectories } });
  const [first, second] = await (await project.session()).prompt("Go.", write("a.ts"));
  const always = ["claude", "d1", "d2", "d3", "d4", "json", "agents", "cursor", "kiro", "api", "anti", "plan"];
  assertHolds(first, ...always);
  assertHolds(second, ...always, "rule", "late");
  assert.deepEqual(
    (await project.rpc("inspect")).problems.map(({ line, message }) => `${line} ${message.replace(outside, "")}`),
    [
      "1 `./gone.md` is not imported: it does not exist",
      "3 `.env` is not imported: it may hold secrets",
      "3 `/far.md` is not imported: it is outside the project",
      "1 `5.md` is not imported: Claude Code follows imports only 4 deep",
    ],
  );
});
