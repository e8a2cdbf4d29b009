// The rows for the plugin's own work, run on the Bun that is inside OpenCode.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median, milliseconds, ratioRow } from "./measure.js";
import { writeRules } from "./rule-set.js";

/** @import { Row } from "./measure.js" */

const WORKLOADS = fileURLToPath(new URL("workloads.js", import.meta.url));
const PROCESSES = 9;

/**
 * @param {{opencode: string, scratch: string}} setup
 * @returns {Promise<Row[]>}
 */
export async function pluginRows({ opencode, scratch }) {
  for (const count of [1000, 10_000]) writeRules(join(scratch, `${count}`), count);
  /** @type {(name: string, rules: number, ...numbers: number[]) => any} */
  const run = (name, rules, ...numbers) => {
    const args = ["--expose-gc", WORKLOADS, name, join(scratch, `${rules}`), ...numbers.map(String)];
    return JSON.parse(execFileSync(opencode, args, { env: { BUN_BE_BUN: "1", HOME: scratch }, encoding: "utf8" }));
  };
  // Each round takes every measurement once, so that a busy moment weighs on all alike.
  const rounds = Array.from({ length: PROCESSES }, () => ({
    ...run("coldStart", 1000),
    coldRead: run("coldRead", 1000),
    warmRead: run("warmRead", 1000),
    warmStart: run("warmStart", 1000),
    picomatch: run("picomatch", 1000, 1000),
    request: run("request", 1000, 0),
    allPaths: run("allPaths", 1000),
    moreRules: run("request", 10_000, 0),
    moreHistory: run("request", 1000, 2000),
    moreOfBoth: run("request", 10_000, 2000),
  }));
  const of = (/** @type {string} */ name) => median(rounds.map((round) => round[name]));
  const [early, late] = run("memory", 1000, 1000).map((/** @type {number} */ bytes) => bytes / 2 ** 20);

  return [
    ratioRow("Plugin start, 1,000 rules, new process", of("starting"), of("coldRead"), "reading them", 3),
    ratioRow("The same with importing the plugin", of("importing") + of("starting"), of("coldRead"), "reading them"),
    ratioRow("Left for the first touch: parsing and indexing globs", of("firstTouch"), of("coldRead"), "reading them"),
    ratioRow("Plugin start, 1,000 rules, running process", of("warmStart"), of("warmRead"), "reading them", 3),
    {
      work: "One call and request, 1,000 rules, 200 paths touched",
      measured: milliseconds(of("request")),
      baseline: `${milliseconds(of("picomatch"))}, picomatch`,
      result: `${Math.round(of("picomatch") / of("request"))} times faster`,
      target: "20 times faster, 1 ms",
      met: of("request") * 20 <= of("picomatch") && of("request") <= 1,
    },
    ratioRow("Matching the rules to 200 new paths in one call", of("allPaths"), of("picomatch"), "picomatch"),
    ratioRow("One call and request, 10,000 rules", of("moreRules"), of("request"), "1,000 rules", 10),
    ratioRow("One call and request, 2,000 messages", of("moreHistory"), of("request"), "a short history"),
    ratioRow("2,000 messages and 10,000 rules", of("moreOfBoth"), of("moreHistory"), "1,000 rules", 2),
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
