// Other editors' files mean what they mean there, and hooks written for those editors block.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Random } from "../support/random.js";
import { assertHolds, edit, read, rule, scenario, shell, write } from "./harness/index.js";

const projectWith = (host, folder, rules, files = {}) => {
  const placed = Object.entries(rules).map(([name, text]) => [`${folder}/${name}`, text]);
  return host.project({
    options: { additionalRuleDirectories: [folder] },
    files: { ...Object.fromEntries(placed), ...files },
  });
};
const guard = (name, ...lines) =>
  rule(["hooks:\n  - type: PreToolUse", "block: true", ...lines].join("\n    "), `[[${name}]]`);
const problemsOf = async (project, session) =>
  (await project.rpc("inspect", { sessionID: session.id })).problems.map(({ message }) => message);

scenario("Cline's workflows, skills and hooks wait to be named, and its .txt files are rules", async (host) => {
  const project = await projectWith(host, ".clinerules", {
    "style.txt": "[[style]]",
    "workflows/release.md": "[[release]]",
    "skills/pdf/SKILL.md": rule("name: pdf\ndescription: Fill in forms", "[[pdf]]"),
    "hooks/README.md": "[[hooks]]",
  });
  const session = await project.session();
  assertHolds(await session.ask("Go."), "style");
  assertHolds(await session.ask("Do @release with @pdf."), "style", "release", "pdf");
});

scenario("a Cursor NAME/RULE.md is one rule, which its folder names", async (host) => {
  const project = await projectWith(host, ".cursor/rules", {
    "api/RULE.md": rule("alwaysApply: false", "[[api]]"),
    "api/examples.md": "[[examples]]",
    "other/plain.md": "[[plain]]",
  });
  const session = await project.session();
  assertHolds(await session.ask("Go."), "plain");
  assertHolds(await session.ask("Use @api."), "plain", "api");
  assertHolds(await session.ask("And @examples."), "plain", "api", "examples");
});

scenario("Continue's regex is a condition on a touched file's content, and a prompt is no rule", async (host) => {
  const project = await projectWith(host, ".continue/rules", {
    "react.md": rule("globs: '*.ts'\nregex: '^import .* from \"react\"'", "[[react]]"),
    "todo.md": rule("regex: ['FIXME', 'TODO\\(\\w+\\)']", "[[todo]]"),
    "explain.md": rule("invokable: true", "[[explain]]"),
  });
  const session = await project.session();
  const content = 'import x from "react"';
  assertHolds(await session.ask("Go.", write("a.js", content), write("a.ts", "TODO")));
  assertHolds(await session.ask("Go.", write("b.ts", content)), "react");
  assertHolds(await session.ask("@explain", write("c.txt", "TODO(me)")), "react", "todo", "explain");
});

scenario("Copilot's files apply as in Copilot", async (host) => {
  const project = await projectWith(host, ".github/instructions", {
    "README.md": "[[readme]]",
    "all.instructions.md": rule("applyTo: '*'", "[[all]]"),
    "sharp.instructions.md": rule("applyTo: '**/*.cs'\ntools: [read]\nmodel: m\nagent: build", "[[sharp]]"),
    "review.instructions.md": rule("applyTo: '**'\nexcludeAgent: coding-agent", "[[review]]"),
    "coding.instructions.md": rule("applyTo: '**'\nexcludeAgent: code-review", "[[coding]]"),
  });
  const session = await project.session();
  assertHolds(await session.ask("Go."), "all", "coding");
  assertHolds(await session.ask("@review it.", write("src/App.CS")), "all", "coding", "sharp", "review");
});

scenario("#name names a Kiro rule, and no other", async (host) => {
  const rules = { "deploy.md": rule("inclusion: manual", "[[deploy]]") };
  const own = { ".opencode/rules/notes.md": rule("trigger: manual", "[[notes]]") };
  const session = await (await projectWith(host, ".kiro/steering", rules, own)).session();
  assertHolds(await session.ask("See #deployment."));
  assertHolds(await session.ask("Follow #deploy and #notes."), "deploy");
});

scenario("slips in front matter are read as meant and reported", async (host) => {
  const project = await projectWith(host, "rules", {
    "a.md": rule("globs: '*.ts'\nkeywrods: test", "[[misspelt]]"),
    "b.md": "description: Types\nglobs: *.ts\n\n[[unfenced]]",
    "c.md": ["[[input]] $", "{input:name}"].join(""),
    "d.md": rule("command: ' /go '\nbranch: ' main '\nmatch: all", "[[trimmed]]"),
  });
  const session = await project.session();
  assertHolds(await session.ask("/go on"), "input", "trimmed");
  const last = await session.ask("Go.", write("a.ts"));
  assertHolds(last, "input", "trimmed", "misspelt", "unfenced");
  assert.equal(last.count("globs:"), 0);
  assert.match((await problemsOf(project, session)).join("\n"), /^.*`keywords`.*\n.*`---`.*\n.*input:name.*$/);
});

scenario("a blocking hook searches a write of 3 MB to its end", async (host) => {
  const match = "match: '(password|token|secret_key)\\s*=\\s*\\w+'";
  const project = await projectWith(host, "rules", { "secrets.md": guard("secrets", "tool: write", match) });
  const content = "const tokens = pass(word);\n".repeat(115_000);
  await (await project.session()).prompt("Go.", write("harmless.txt", content));
  const requests = await (await project.session()).prompt("Go.", write("leak.txt", `${content}token = abc`));
  assert.deepEqual([existsSync(project.path("harmless.txt")), existsSync(project.path("leak.txt"))], [true, false]);
  assert.ok(requests.some((request) => request.count("[[secrets]]") > 0));
});

scenario("a blocking hook that cannot be evaluated stops the call, and says why", async (host) => {
  const project = await projectWith(host, "rules", { "slow.md": guard("slow", "match: 'a.{1000}b'") });
  const random = new Random(1);
  const content = random.list(30_000, 30_000, () => random.pick(["a", "c"])).join("");
  const last = await (await project.session()).ask("Go.", write("large.txt", content), write("small.txt"));
  assert.deepEqual([existsSync(project.path("large.txt")), existsSync(project.path("small.txt"))], [false, true]);
  assert.match(last.toolResults[0], /takes too long/);
});

scenario("hooks block by other editors' names for tools and arguments", async (host) => {
  const rules = {
    "bash.md": guard("bash", "tool: Bash", "match: touch"),
    "v1.md": guard("v1", "tool: read", `match: '"filePath":"[^"]*secret'`),
    "claude.md": guard("claude", "tool: Edit|Write", `match: '^(?!.*"file_path":"src/)'`),
    "typo.md": guard("typo", "tool: shel"),
  };
  const project = await projectWith(host, "rules", rules, { "secret.txt": "[[hidden]]", "lib.txt": "old" });
  const session = await project.session();
  assertHolds(await session.ask("Go.", write("src/a.txt"), read("lib.txt"), shell("echo hi")));
  const last = await session.ask("Go.", shell("touch made"), read("secret.txt"), edit("lib.txt", "old", "new"));
  assertHolds(last, "bash", "v1", "claude");
  assert.deepEqual([existsSync(project.path("src/a.txt")), existsSync(project.path("made"))], [true, false]);
  assert.deepEqual(await problemsOf(project, session), [
    "a hook names the tool `shel`, which does not exist; did you mean `shell`?",
  ]);
});
