// The row of `migrate`, beside `check` on the same project. Both are whole processes.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rule, writeFiles } from "../tests/support/files.js";
import { writeProject } from "./check.js";
import { ratioRow } from "./measure.js";
import { Bench, medians } from "./process.js";

const FOLDERS = [".cursor/rules", ".github/instructions"];

/** @type {(setup: {toolkit: string, scratch: string}) => Promise<import("./measure.js").Row[]>} */
export async function migrateRows({ toolkit, scratch }) {
  const bench = new Bench(toolkit, scratch);
  bench.env.PATH = process.env.PATH;
  const project = bench.directory();
  writeProject(project, 1000);
  writeCopies(project);
  bench.run(project, toolkit, "install", ...FOLDERS.flatMap((folder) => ["--rules-dir", folder]));

  const config = join(project, "opencode.json");
  const withBoth = readFileSync(config);
  const [checking, migrating] = await medians(
    11,
    () => bench.run(project, toolkit, "check"),
    () => {
      const duration = bench.run(project, toolkit, "migrate");
      const { options } = JSON.parse(readFileSync(config, "utf8")).plugins[0];
      if (`${Object.keys(options)}` !== "editors")
        throw new Error("migrate did not replace the folders with `editors`");
      writeFileSync(config, withBoth);
      return duration;
    },
  );
  return [ratioRow("`migrate`, 1,000 rules and their 1,000 near-duplicates", migrating, checking, "`check`", 2)];
}

/**
 * Copilot's copy of each of Cursor's rules, with a line of its own.
 * @type {(project: string) => void}
 */
function writeCopies(project) {
  const [from, to] = FOLDERS;
  const names = readdirSync(join(project, from), { recursive: true }).filter((name) => name.endsWith(".mdc"));
  const copies = names.map((name) => {
    const [, globs, body] = readFileSync(join(project, from, name), "utf8").match(/globs: (.*?)\n.*?\n---\n(.*)/s);
    return [join(to, name.replace(".mdc", ".instructions.md")), rule(`applyTo: ${globs}`, `${body}\nSee ${name}.`)];
  });
  writeFiles(project, Object.fromEntries(copies));
}
