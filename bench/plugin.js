// The rows for the plugin's own work, run on the Bun that is inside OpenCode.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { median, milliseconds, ratioRow } from "./measure.js";
import { writeRules } from "./rule-set.js";

/** @import { Row } from "./measure.js" */

const WORKLOADS = fileURLToPath(new URL("workloads.js", import.meta.url));
const PROCESSES = 9;

/** @type {(work: string, measured: number, limit?: number) => Row} */
const timeRow = (work, measured, limit) => ({
  work,
  measured: milliseconds(measured),
  baseline: "",
  result: "",
  target: limit ? `at most ${limit} ms` : "",
  met: limit ? measured <= limit : undefined,
});

/**
 * @param {{opencode: string, scratch: string}} setup
 * @returns {Promise<Row[]>}
 */
export async function pluginRows({ opencode, scratch }) {
  for (const count of [1000, 10_000]) writeRules(join(scratch, `${count}`), count);
  // A file that has only just changed is read again at each look.
  await sleep(2000);
  /** @type {(name: string, rules: number, ...numbers: number[]) => any} */
  const run = (name, rules, ...numbers) => {
    const args = ["--expose-gc", WORKLOADS, name, join(scratch, `${rules}`), ...numbers.map(String)];
    return JSON.parse(execFileSync(opencode, args, { env: { BUN_BE_BUN: "1", HOME: scratch }, encoding: "utf8" }));
  };
  // Each round takes every measurement once, so that a busy moment weighs on all alike.
  const rounds = Array.from({ length: PROCESSES }, () => ({
    coldStart: run("coldStart", 1000),
    coldRead: run("coldRead", 1000),
    request: run("request", 1000, 0),
    moreRules: run("request", 10_000, 0),
    look: run("prompt", 1000, 0),
    replay: run("prompt", 1000, 2000),
  }));
  const of = (/** @type {string} */ name) => median(rounds.map((round) => round[name]));
  const [early, late] = run("memory", 1000, 1000).map((/** @type {number} */ bytes) => bytes / 2 ** 20);

  return [
    ratioRow(
      "Plugin start, 1,000 rules, with the import and the first touch",
      of("coldStart"),
      of("coldRead"),
      "reading them",
      7,
    ),
    timeRow("One call and request, 1,000 rules, sidebar open", of("request"), 2),
    ratioRow("The same with 10,000 rules", of("moreRules"), of("request"), "1,000 rules"),
    timeRow("A prompt's look at 1,000 unchanged rules", of("look"), 10),
    timeRow("The same with a replay of 2,000 calls", of("replay")),
    {
      work: "Heap after 1,000 sessions",
      measured: `${late.toFixed(1)} MiB`,
      baseline: `${early.toFixed(1)} MiB, after 100`,
      result: `${(late / early).toFixed(2)} times`,
      target: "flat: at most 1.1 times",
      met: late <= 1.1 * early,
    },
  ];
}
