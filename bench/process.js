// Times whole processes, in scratch projects.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "./measure.js";

export class Bench {
  /**
   * @param {string} toolkit
   * @param {string} scratch
   */
  constructor(toolkit, scratch) {
    this.toolkit = toolkit;
    this.scratch = scratch;
    this.env = { HOME: this.directory(), OPENCODE_DISABLE_AUTOUPDATE: "1", OPENCODE_DISABLE_MODELS_FETCH: "1" };
  }

  /** @returns {string} */
  directory() {
    return mkdtempSync(join(this.scratch, "d"));
  }

  /**
   * @param {string} config
   * @param {string} [directory]
   * @returns {string}
   */
  project(config, directory = this.directory()) {
    mkdirSync(directory, { recursive: true });
    writeFileSync(join(directory, "opencode.json"), config);
    return directory;
  }

  /**
   * Times a program that has to succeed. What was written before is flushed first, off the clock.
   * A shell starts it, because Node alone takes longer to fork than our shortest run does.
   * @param {string} directory
   * @param {string[]} command
   * @returns {number} milliseconds
   */
  run(directory, ...command) {
    const script = `sync; start=$EPOCHREALTIME; "$@" >/dev/null && echo "$start $EPOCHREALTIME"`;
    const options = { cwd: directory, env: this.env };
    const [start, end] = execFileSync("bash", ["-c", script, "bash", ...command], options)
      .toString()
      .split(" ");
    return (Number(end) - Number(start)) * 1000;
  }
}

/**
 * Takes turns between the measurements, so that a busy moment burdens them all alike.
 * @param {number} rounds
 * @param {(() => number | Promise<number>)[]} measurements
 * @returns {Promise<number[]>} the median of each
 */
export async function medians(rounds, ...measurements) {
  const samples = measurements.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) samples[index].push(await measure());
  }
  return samples.map(median);
}
