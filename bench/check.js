// The rows of `check`. Every figure is for a whole process, with the rule engine on the Node.js that runs this.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { rule, writeFiles } from "../tests/support/files.js";
import { ratioRow } from "./measure.js";
import { Bench, medians } from "./process.js";
import { globsOf } from "./rule-set.js";

const AGNIX = "0.59.3";
const WORDS = "keep name test return check handle log build read write each every short plain typed error value".split(
  " ",
);

/** @type {(setup: {toolkit: string, scratch: string}) => Promise<import("./measure.js").Row[]>} */
export async function checkRows({ toolkit, scratch }) {
  const bench = new Bench(toolkit, scratch);
  bench.env.PATH = process.env.PATH;
  const agnix = installAgnix(bench.directory());
  const [small, large] = [1000, 10_000].map((count) => {
    const project = bench.directory();
    writeProject(project, count);
    bench.run(project, toolkit, "install", "--rules-dir", ".cursor/rules");
    return project;
  });
  const [baseline, thousand, tenThousand] = await medians(
    11,
    () => bench.run(small, agnix, "."),
    // With nothing to find, `--strict` shows that every rule was matched to its file.
    () => bench.run(small, toolkit, "check", "--strict"),
    () => bench.run(large, toolkit, "check", "--strict"),
  );
  return [
    ratioRow("`check`, 1,000 rules", thousand, baseline, `agnix ${AGNIX}`, 2),
    ratioRow("`check`, 10,000 rules", tenThousand, thousand, "1,000 rules", 10),
  ];
}

/** @type {(directory: string) => string} */
function installAgnix(directory) {
  execFileSync("python3", ["-m", "venv", directory]);
  execFileSync(join(directory, "bin/pip"), ["install", "--quiet", `agnix==${AGNIX}`]);
  return join(directory, "bin/agnix");
}

/**
 * Cursor rules of about 1 KB, each with a file that it matches, a path and a command.
 * @type {(project: string, count: number) => void}
 */
export function writeProject(project, count) {
  const files = Array.from({ length: count }, (_, n) => {
    const file = `packages/p${n}/src/${[`a.ts`, `a.tsx`, `feature${n}/a.ts`, `a.ext${n}`, `a.kind${n}.${["ts", "tsx", "js"][n % 3]}`][n % 5]}`;
    const advice = Array.from({ length: 14 }, (_, line) => `- ${sentence(n * 14 + line)}.`).join("\n");
    const body = `# Area ${n}\n\nStart in \`${file}\`, and run \`npm run test\`.\n\n${advice}`;
    // To agnix a negated glob is an error, and both linters are to find nothing.
    const globs = globsOf(n).filter((glob) => !glob.startsWith("!"));
    const frontMatter = `description: Conventions for area ${n}\nglobs: ${JSON.stringify(globs)}\nalwaysApply: false`;
    return [
      [file, ""],
      [`.cursor/rules/group${n % 20}/rule${n}.mdc`, rule(frontMatter, body)],
    ];
  });
  writeFiles(project, { ...Object.fromEntries(files.flat()), "package.json": { scripts: { test: "" } } });
  execFileSync("git", ["init", "--quiet"], { cwd: project });
}

/**
 * From few words, so that unrelated rules share many runs of three: the hard case for finding twins.
 * @type {(seed: number) => string}
 */
function sentence(seed) {
  const bytes = createHash("sha1").update(`${seed}`).digest().subarray(0, 11);
  return Array.from(bytes, (byte) => WORDS[byte % WORDS.length]).join(" ");
}
