// `migrate`, judged by what real OpenCode does before and after.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertHolds, link, rule, scenario, write } from "./harness/index.js";

/** A text with a marker of its own. Those on the same topic are twins, and one on two topics holds both. */
function advice(marker, ...topics) {
  const sentences = topics.flatMap((topic) => Array.from({ length: 12 }, (_, n) => `Mind ${topic} number ${n}.`));
  return `${sentences.join("\n")}\n[[${marker}]]\n`;
}

const afterWriting = async (project, path) => (await project.session()).ask("Go.", write(path));
const migrate = async (project) => JSON.parse((await project.succeed("migrate", "--json")).stdout);

scenario("after migrate, the model has each editor's rules once, when they apply", async (host) => {
  const project = await host.project({
    options: { additionalRuleDirectories: [".cursor/rules", ".github/instructions"] },
    files: {
      "AGENTS.md": advice("agents", "tone", "commits"),
      ".cursorrules": advice("legacy-tone", "tone"),
      ".cursor/rules/naming.mdc": rule("alwaysApply: true", advice("cursor-naming", "naming")),
      ".cursor/rules/types.mdc": rule("globs: src/**/*.ts", advice("cursor-types", "types")),
      ".cursor/rules/views.mdc": rule("globs: **/*.{tsx,vue}", advice("cursor-views", "views")),
      ".github/instructions/naming.instructions.md": rule("applyTo: '**'", advice("naming", "naming", "files")),
      ".github/instructions/types.instructions.md": rule("applyTo: '**/*.ts'", advice("types", "types")),
      ".github/instructions/[v]{i,e}ws (1).instructions.md": rule("applyTo: 'ui/*.vue'", advice("views", "views")),
      ".roo/rules/types.md": advice("roo-types", "types"),
      ".claude/rules": link("../.cursor/rules"),
      "web/.kiro/steering/styles.md": advice("web-styles", "styles"),
      "ui/AGENTS.md": advice("ui-copy", "tone"),
      "web/GEMINI.md": advice("web-gemini", "routes"),
      "tests/fixtures/app/.cursor/rules/sample.mdc": rule("alwaysApply: true", advice("fixture", "samples")),
      "build/.cursor/rules/built.mdc": rule("alwaysApply: true", advice("ignored", "builds")),
      ".gitignore": "build\n",
    },
  });
  const always = ["agents", "naming"];
  assertHolds(await afterWriting(project, "src/a.ts"), ...always, "cursor-naming", "cursor-types", "types");

  const { tokens } = await migrate(project);
  assert.ok(tokens.after < tokens.before);
  assert.equal(project.git("status", "--short"), " M opencode.json\n?? src/\n");
  await host.restart();
  assertHolds(await (await project.session()).ask("Hello."), ...always);
  assertHolds(await afterWriting(project, "src/b.ts"), ...always, "types");
  assertHolds(await afterWriting(project, "ui/a.vue"), ...always, "cursor-views");
  assertHolds(await afterWriting(project, "web/a.css"), ...always, "web-styles", "web-gemini");
  assertHolds(await afterWriting(project, "tests/fixtures/app/a.css"), ...always);
  assert.equal((await migrate(project)).changed, false);
});

scenario("what migrate takes out of `instructions` comes when it applies, and uninstall puts it back", async (host) => {
  const config = `{\n  "instructions": [\n    "packages/*/AGENTS.md", // per package\n    "docs/style.md",\n    ".cursor/rules/*.mdc"\n  ]\n}\n`;
  const project = await host.project({
    install: false,
    files: {
      "opencode.json": config,
      "docs/style.md": advice("style", "prose"),
      "packages/api/AGENTS.md": advice("api", "handlers"),
      "packages/web/AGENTS.md": advice("web", "pages"),
      ".cursor/rules/sql.mdc": rule("globs: *.sql", advice("sql", "queries")),
    },
  });
  const firstRequest = async () => {
    await host.restart();
    return (await project.session()).ask("Hello.");
  };
  assertHolds(await firstRequest(), "style", "api", "web", "sql");

  await migrate(project);
  assertHolds(await firstRequest(), "style");
  assertHolds(await afterWriting(project, "packages/api/a.sql"), "style", "api", "sql");

  await project.succeed("uninstall");
  assert.equal(readFileSync(project.path("opencode.json"), "utf8"), config);
  assertHolds(await firstRequest(), "style", "api", "web", "sql");
});

scenario("a project that inherits its package gets its own rules and those above it", async (host) => {
  const project = await host.project({
    files: {
      ".cursor/rules/tone.mdc": rule("alwaysApply: true", advice("tone", "tone")),
      "web/.cursor/rules/pages.mdc": rule("alwaysApply: true", advice("pages", "pages")),
      "web/opencode.json": { plugins: ["opencode-toolkit"] },
    },
  });
  await project.succeed("migrate", "--recursive");
  assertHolds(await afterWriting(project.at(project.path("web")), "a.ts"), "tone", "pages");
});
