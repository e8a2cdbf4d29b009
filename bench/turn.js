// The rows that need real OpenCode: the time of a turn, and what the plugin adds to it.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Host } from "../tests/e2e/harness/host.js";
import { read } from "../tests/e2e/harness/steps.js";
import { median, ratioRow, time } from "./measure.js";
import { writeRules } from "./rule-set.js";

/** @import { Row } from "./measure.js" */

const WARM_UP = 5;
const TURNS = 75;
const PATHS = Array.from({ length: 10 }, (_, n) => `app/src/file${n}.py`);

/**
 * @param {{toolkit: string, opencode: string}} binaries
 * @returns {Promise<Row[]>}
 */
export async function turnRows({ toolkit, opencode }) {
  Object.assign(process.env, { OPENCODE_E2E_BINARY: opencode, OPENCODE_E2E_TOOLKIT: toolkit });
  const host = await Host.create();
  try {
    const sides = [];
    for (const install of [true, false]) {
      const project = await host.project({ install, files: Object.fromEntries(PATHS.map((path) => [path, "pass\n"])) });
      writeRules(project.directory, 1000);
      // Git hashes files as new as its index again at each of OpenCode's snapshots, which swamps all else.
      await sleep(1500);
      project.commit();
      sides.push({ project, times: [], bytes: 0 });
    }
    for (let turn = 0; turn < WARM_UP + TURNS; turn++) {
      for (const side of turn % 2 ? sides : sides.toReversed()) {
        const session = await side.project.session();
        side.times.push(await time(() => session.prompt("Go.", ...PATHS.map(read))));
        side.bytes = Buffer.byteLength(JSON.stringify(session.requests[0].body));
      }
    }
    const [ours, plain] = sides;
    const added = ours.bytes - plain.bytes;
    const [withPlugin, without] = sides.map(({ times }) => median(times.slice(WARM_UP)));
    return [
      ratioRow("A new session's turn of 10 tool calls, 1,000 rules", withPlugin, without, "no plugin", 1.05),
      report("Added to a request when no rule applies", `${added} bytes`, `about ${Math.ceil(added / 4)} tokens`),
      packageRow(ours.project.path(".opencode/toolkit")),
    ];
  } finally {
    await host.close();
  }
}

/**
 * @param {string} directory
 * @returns {Row}
 */
function packageRow(directory) {
  const files = readdirSync(directory, { recursive: true })
    .map((name) => statSync(join(directory, name)))
    .filter((stats) => stats.isFile());
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  return report("Installed package", `${Math.round(bytes / 1024)} KiB`, `${files.length} files`);
}

/**
 * @param {string} work
 * @param {string} measured
 * @param {string} result
 * @returns {Row}
 */
function report(work, measured, result) {
  return { work, measured, baseline: "", result, target: "" };
}
