// Nested instruction files, as a source for delivery.
import { basename, dirname, join } from "node:path";
import { estimateTokens } from "../delivery/markup.js";
import { ancestors, locateWithin, pathWithin, realPath } from "../support/paths.js";
import { HOST_FILE, readFolder } from "./folder.js";

/** @import { Options } from "../config/options.js" */
/** @import { Item, Received, Reference, Source, Touch, Tracker } from "../delivery/source.js" */
/** @import { Findings } from "../inspect/definition.js" */
/** @import { Report } from "../support/problems.js" */
/** @import { InstructionFile } from "./folder.js" */

const FOREIGN_FOLDER = /(?:^|\/)(?:node_modules|\.git)\//;

/**
 * @param {{directory: string, project: {directory: string}}} location
 * @param {Options["autoDiscovery"]} options
 * @param {Report} report
 * @returns {Source}
 */
export function instructionSource(location, options, report) {
  return () => (note) => new InstructionTracker(location, options, report, note);
}

/**
 * Looks afresh at each touch, so a file that the agent has just written is found.
 * @implements {Tracker}
 */
class InstructionTracker {
  #worktree;
  #startDirectory;
  #names;
  #searchesUp;
  #report;
  #note;
  /** @type {Map<string, string>} the link by which a file was found, by its real path */
  #links = new Map();

  /**
   * @param {{directory: string, project: {directory: string}}} location
   * @param {Options["autoDiscovery"]} options
   * @param {Report} report
   * @param {(note: string) => void} note
   */
  constructor({ directory, project }, { enabled, patterns, strategy }, report, note) {
    this.#startDirectory = realPath(directory);
    this.#worktree =
      dirname(project.directory) === project.directory ? this.#startDirectory : realPath(project.directory);
    this.#names = enabled ? patterns : [];
    this.#searchesUp = strategy === "up";
    this.#report = report;
    this.#note = note;
  }

  /**
   * @param {Touch} touch
   * @returns {Item[]}
   */
  touch({ path, action }) {
    if (this.#names.length === 0) return [];
    const directory = realPath(dirname(path));
    const inside = [...ancestors(directory)].filter((ancestor) => pathWithin(this.#worktree, ancestor) !== undefined);
    const files = (this.#searchesUp ? inside.reverse() : inside.slice(0, 1)).flatMap((ancestor) =>
      readFolder(ancestor, this.#names, this.#worktree, this.#report),
    );
    if (files.length === 0) return [];
    for (const file of files) {
      const found = join(file.directory, file.name);
      if (found !== file.path) this.#note(`link:${found}`);
    }
    const reason = `${locateWithin(this.#worktree, path)} was touched`;
    // Whoever reads or writes an instruction file has its text already.
    const touched = realPath(path);
    return files.filter((file) => file.path !== touched).map((file) => this.#toItem(file, reason, action === "read"));
  }

  /**
   * @param {string} note
   * @returns {void}
   */
  recall(note) {
    const link = note.match(/^link:(.*)$/s)?.[1];
    if (link && !this.#links.has(realPath(link))) this.#links.set(realPath(link), link);
  }

  /**
   * @param {Reference} reference
   * @param {string} reason
   * @returns {Item | undefined}
   */
  restore({ kind, path }, reason) {
    if (kind !== "instructions" || this.#names.length === 0) return undefined;
    const found = this.#links.get(path) ?? path;
    const [file] = readFolder(dirname(found), [basename(found)], this.#worktree, this.#report);
    return file?.path === path ? this.#toItem(file, reason, false) : undefined;
  }

  /**
   * @param {Received[]} given
   * @returns {Findings}
   */
  inspect(given) {
    const instructions = given
      .filter(({ kind }) => kind === "instructions")
      .map(({ path, reason, text }) => ({
        path,
        displayPath: pathWithin(this.#worktree, path) ?? path,
        tokens: estimateTokens(text),
        reason,
      }));
    return { instructions };
  }

  /**
   * @param {InstructionFile} file
   * @param {string} reason
   * @param {boolean} followsRead
   * @returns {Item}
   */
  #toItem({ name, path, directory, text }, reason, followsRead) {
    /** @type {Item} */
    const item = { kind: "instructions", path, attributes: { directory }, text, reason };
    const isForeign = [join(directory, name), path].some((spelling) =>
      FOREIGN_FOLDER.test(pathWithin(this.#worktree, spelling) ?? ""),
    );
    if (isForeign) item.fromHost = "never-ours";
    else if (name === HOST_FILE && pathWithin(directory, this.#startDirectory) !== undefined) item.fromHost = "system";
    else if (name === HOST_FILE && followsRead) item.fromHost = "read";
    return item;
  }
}
