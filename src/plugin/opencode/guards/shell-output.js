// Removes the lines of guarded files from the output of a shell search, such as `grep -r KEY .`. The command line
// cannot show which files a search will open, but the search prints each file's path before its lines.
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { strictest } from "../../guards/decision.js";
import { readCommandLine } from "../../guards/shell.js";
import { SHELL_PLATFORM } from "../../project/guard-subjects.js";
import { statOf } from "../../project/stat.js";
import { textOf } from "../host-messages.js";
import { accessesOfCall } from "./accesses.js";
import { noteOn } from "./results.js";

/** @import { Verdict } from "../../guards/decision.js" */
/** @import { Access } from "../../project/guard-subjects.js" */
/** @import { Result } from "./results.js" */

const MAX_PATH_CHARACTERS = 500;

/**
 * Gives the same object if nothing is removed.
 * @type {(call: {tool: string, input: unknown, result: Result}, directory: string, check: (access: Access) => Verdict) => Result}
 */
export function withoutGuardedLines({ tool, input, result }, directory, check) {
  const [access] = accessesOfCall(tool, input, directory);
  if (access?.kind !== "shell") return result;
  const { files } = readCommandLine(access.command, access.directory, SHELL_PLATFORM);
  const folders = [...new Set(files.filter(({ action }) => action === "search").map((use) => use.directory))];
  if (folders.length === 0) return result;

  // If an `ask` entry covers the command, the user has just approved of it.
  const approved = check(access).source;
  /** @type {Map<string, Verdict | undefined>} By the path as it was printed. One that names no file has none. */
  const verdicts = new Map();
  /** @type {(printed: string) => Verdict | undefined} */
  const verdictOn = (printed) => {
    if (!verdicts.has(printed)) {
      const paths = folders.map((folder) => resolve(folder, printed)).filter((path) => statOf(path)?.isFile());
      const found = paths.map((path) => check({ kind: "file", action: "read", path }));
      verdicts.set(printed, paths.length > 0 ? strictest(found) : undefined);
    }
    return verdicts.get(printed);
  };

  const kept = [];
  const hidden = [];
  for (const line of textOf(result.content).split("\n")) {
    const verdict = possiblePaths(stripVTControlCharacters(line)).map(verdictOn).findLast(Boolean);
    if (verdict?.effect === "deny" || (verdict?.effect === "ask" && verdict.source !== approved)) hidden.push(verdict);
    else kept.push(line);
  }
  return hidden.length === 0 ? result : { ...result, content: [...kept, noteOn(hidden)].join("\n") };
}

/**
 * A colon follows the path of a matching line, and a dash that of a line of context. A path may have dashes of its
 * own, so each is tried as its end, from the shortest path to the longest. A name alone is left, since it may be a
 * line of a file such as `.gitignore`.
 * @type {(line: string) => string[]}
 */
function possiblePaths(line) {
  const [start = ""] = /^(?:[a-z]:[\\/])?[^:]*:?/i.exec(line.slice(0, MAX_PATH_CHARACTERS)) ?? [];
  return [...start.matchAll(/[:-]/g)].map(({ index }) => start.slice(0, index));
}
