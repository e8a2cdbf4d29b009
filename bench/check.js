// The rows of `check`. Every figure is for a whole process, with the rule engine on the Node.js that runs this.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { rule, writeFiles } from "../tests/support/files.js";
import { ratioRow } from "./measure.js";
import { Bench, medians } from "./process.js";
import { globsOf as mixedGlobsOf } from "./rule-set.js";

const AGNIX = "0.59.3";
const WORDS = "keep name test return check handle log build read write each every short plain typed error value".split(
  " ",
);

/** @typedef {{bullets: number, fileOf: (n: number) => string, globsOf: (n: number) => string[]}} Shape */

/** @type {Record<string, Shape>} The kinds of rules that are measured, by the name of their rows. */
export const SHAPES = {
  rules: {
    bullets: 14,
    fileOf: (n) =>
      `packages/p${n}/src/${[`a.ts`, `a.tsx`, `feature${n}/a.ts`, `a.ext${n}`, `a.kind${n}.${["ts", "tsx", "js"][n % 3]}`][n % 5]}`,
    // To agnix a negated glob is an error, and both linters are to find nothing.
    globsOf: (n) => mixedGlobsOf(n).filter((glob) => !glob.startsWith("!")),
  },
  "longer rules for one package each": {
    bullets: 25,
    fileOf: (n) => `packages/p${n}/src/a.ts`,
    globsOf: (n) => [`packages/p${n}/**/*.ts`],
  },
};

/** @type {(setup: {toolkit: string, scratch: string}) => Promise<import("./measure.js").Row[]>} */
export async function checkRows({ toolkit, scratch }) {
  const bench = new Bench(toolkit, scratch);
  bench.env.PATH = process.env.PATH;
  const agnix = installAgnix(bench.directory());
  const rows = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    const [small, large] = [1000, 10_000].map((count) => {
      const project = bench.directory();
      writeProject(project, count, shape);
      bench.run(project, toolkit, "install");
      bench.run(project, toolkit, "config", "set", "editors", "cursor");
      return project;
    });
    const [baseline, thousand, tenThousand] = await medians(
      11,
      () => bench.run(small, agnix, "."),
      // With nothing to find, `--strict` shows that every rule was matched to its file.
      () => bench.run(small, toolkit, "check", "--strict"),
      () => bench.run(large, toolkit, "check", "--strict"),
    );
    rows.push(
      ratioRow(`\`check\`, 1,000 ${name}`, thousand, baseline, `agnix ${AGNIX}`, 2),
      ratioRow(`\`check\`, 10,000 ${name}`, tenThousand, thousand, "1,000 rules", 10),
    );
  }
  return rows;
}

/** @type {(directory: string) => string} */
function installAgnix(directory) {
  execFileSync("python3", ["-m", "venv", directory]);
  execFileSync(join(directory, "bin/pip"), ["install", "--quiet", `agnix==${AGNIX}`]);
  return join(directory, "bin/agnix");
}

/**
 * Writes Cursor rules, each with a file that it matches, a path and a command, and adds them to git's index.
 * @type {(project: string, count: number, shape?: Shape) => void}
 */
export function writeProject(project, count, { bullets, fileOf, globsOf } = SHAPES.rules) {
  const files = Array.from({ length: count }, (_, n) => {
    const [file, globs] = [fileOf(n), globsOf(n)];
    const advice = Array.from({ length: bullets }, (_, line) => `- ${sentence(n * bullets + line)}.`).join("\n");
    const body = `# Area ${n}\n\nStart in \`${file}\`, and run \`npm run test\`.\n\n${advice}`;
    const frontMatter = `description: Conventions for area ${n}\nglobs: ${JSON.stringify(globs)}\nalwaysApply: false`;
    return [
      [file, ""],
      [`.cursor/rules/group${n % 20}/rule${n}.mdc`, rule(frontMatter, body)],
    ];
  });
  writeFiles(project, { ...Object.fromEntries(files.flat()), "package.json": { scripts: { test: "" } } });
  execFileSync("git", ["init", "--quiet"], { cwd: project });
  execFileSync("git", ["add", "--all"], { cwd: project });
}

/**
 * Makes a sentence from a small vocabulary, so that unrelated rules look alike.
 * @type {(seed: number) => string}
 */
function sentence(seed) {
  const bytes = createHash("sha1").update(`${seed}`).digest().subarray(0, 11);
  return Array.from(bytes, (byte) => WORDS[byte % WORDS.length]).join(" ");
}
