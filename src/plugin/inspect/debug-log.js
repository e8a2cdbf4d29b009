// With OPENCODE_RULES_DEBUG, writes inspections to a file. Standard error would corrupt the TUI.
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { homeDirectory } from "../support/paths.js";
import { printable } from "../support/printable.js";
import { describeProblem } from "../support/problems.js";

/** @import { Inspection } from "./definition.js" */

export class DebugLog {
  #directory = join(process.env.XDG_DATA_HOME || join(homeDirectory(), ".local/share"), "opencode/log");
  #latest = "";

  /**
   * @param {string} subject
   * @param {Inspection} inspection
   * @returns {void}
   */
  write(subject, { directories, rules, instructions, problems }) {
    const lines = [
      subject,
      ...directories.map(({ path }) => `  scanned ${path}`),
      ...problems.map((problem) => `  problem ${describeProblem(problem)}`),
      ...rules.map(({ active, path, reason }) => `  ${active ? "active" : "inactive"} ${path}: ${reason}`),
      ...instructions.map(({ path, reason }) => `  loaded ${path}: ${reason}`),
    ];
    const entry = lines.map(printable).join("\n");
    if (entry === this.#latest) return;
    this.#latest = entry;
    mkdirSync(this.#directory, { recursive: true });
    appendFileSync(join(this.#directory, "toolkit-rules.log"), `${new Date().toISOString()} ${entry}\n`);
  }
}
