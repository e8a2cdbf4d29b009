// Loads the commands, subagents, skills, MCP servers and hooks of other editors, and says what becomes of each.
import { within } from "../project/paths.js";
import { problem } from "../project/problems.js";
import { readCommands } from "./commands.js";
import { loss } from "./definition.js";
import { readHooks } from "./hooks.js";
import { nativeDefinitions } from "./native.js";
import { Reader } from "./reader.js";
import { readServers } from "./servers.js";
import { readSkills } from "./skills.js";
import { sourcesOf } from "./sources.js";
import { readSubagents } from "./subagents.js";
import { listUnsupported } from "./unsupported.js";

/** @import { Install } from "../project/install.js" */
/** @import { Editor } from "../rules/editors.js" */
/** @import { Problem } from "../types.js" */
/** @import { Definition, Found, Specs } from "./definition.js" */
/** @import { NativeDefinition } from "./native.js" */
/** @import { Source } from "./sources.js" */

/** @typedef {{definitions: Definition[], problems: Problem[]}} Report */

/**
 * A definition that the plugin is to provide.
 * @template {keyof Specs} K
 * @typedef {{name: string, path: string, line: number, spec: Specs[K]}} Provided
 */

/** @typedef {Found & {source: Source, status: Definition["status"], providedBy?: string}} Candidate */

const READERS = [readCommands, readSubagents, readSkills, readServers, readHooks, listUnsupported];
/** The losses that are mistakes in a file, and not limits of OpenCode. */
const MISTAKES = ["definition-invalid", "argument-numbering"];

/**
 * Gives plain data that holds no secret.
 * @type {(install: Install) => Report}
 */
export const loadDefinitions = (install) => readDefinitions(install, new Reader()).report;

/**
 * An editor's folders and files that have something for this plugin to provide or to report, whatever `editors` says.
 * @type {(install: Install, editor: Editor, scope: Source["scope"]) => {path: string, files: number}[]}
 */
export function definitionPaths(install, editor, scope) {
  return sourcesOf(install, { project: [], user: [], [scope]: [editor] }).flatMap((source) => {
    const reader = new Reader();
    const found = READERS.flatMap((read) => read(source, reader)).filter(({ isNative }) => !isNative);
    const files = [...new Set([...found, ...reader.problems].flatMap(({ path }) => path ?? []))];
    const { commands, subagents, skills, servers, unsupported = [] } = editor;
    const places = [commands, subagents, skills, servers, ...unsupported].flatMap((column) => source.locate(column));
    return [...new Set([...places, ...source.settingsFiles])]
      .map((path) => ({ path, files: files.filter((file) => within(path, file) !== undefined).length }))
      .filter(({ files }) => files > 0);
  });
}

/** @type {(install: Install, reader: Reader) => {report: Report, provided: {[K in keyof Specs]: Provided<K>[]}}} */
export function readDefinitions(install, reader) {
  // The configs hold the options and OpenCode's own definitions, so a change in one counts too.
  for (const { path } of install.configs) reader.stat(path);
  const candidates = sourcesOf(install).flatMap((source) =>
    READERS.flatMap((read) => read(source, reader)).map((found) => ({
      ...found,
      source,
      status: statusOf(found, source),
    })),
  );
  const unreadable = [...reader.problems];
  const paths = candidates.map(({ path }) => path);
  const settled = settleClashes(candidates, candidates.length > 0 ? nativeDefinitions(install, paths, reader) : []);
  const definitions = settled.map(toDefinition);
  /** @type {<K extends keyof Specs>(kind: K) => Provided<K>[]} */
  const working = (kind) =>
    settled
      .filter((candidate) => candidate.kind === kind && candidate.status === "works" && candidate.spec)
      .map(({ name, path, line = 1, spec }) => ({ name, path, line, spec: /** @type {any} */ (spec) }));
  return {
    report: { definitions, problems: [...unreadable, ...definitions.flatMap(problemsOf)] },
    provided: {
      command: working("command"),
      subagent: working("subagent"),
      skill: working("skill"),
      server: working("server"),
      hook: working("hook"),
    },
  };
}

/** @type {(found: Found, source: Source) => Definition["status"]} */
function statusOf({ kind, name, spec, isNative }, { consent }) {
  if (!spec && !isNative) return "left-behind";
  if (kind === "server" && !consent.mcpServers.includes(name.trim())) return "waiting";
  return kind === "hook" && !consent.allowEditorHooks ? "waiting" : "works";
}

/**
 * Of the definitions that share a name, OpenCode's own is used, or else the first that works. One that waits for
 * consent displaces none that has it, so a project cannot take a person's server away by defining the same name.
 * @type {(candidates: Candidate[], native: NativeDefinition[]) => Candidate[]}
 */
function settleClashes(candidates, native) {
  /** @type {(definition: {kind: string, name: string, identity?: string}) => string} */
  const keyOf = ({ kind, name, identity }) => `${kind} ${identity ?? name}`;
  /** @type {Map<string, {path: string, content?: string}>} */
  const winners = new Map(native.toReversed().map((definition) => [keyOf(definition), definition]));
  for (const status of ["works", "waiting"]) {
    for (const candidate of candidates) {
      if (candidate.status === status && !winners.has(keyOf(candidate))) winners.set(keyOf(candidate), candidate);
    }
  }
  return candidates.map((candidate) => {
    const winner = winners.get(keyOf(candidate));
    const isMistaken = !candidate.spec && candidate.losses.some(({ code }) => MISTAKES.includes(code));
    if (!winner || winner === candidate || candidate.isNative || isMistaken) return candidate;
    const [ours, theirs] = [candidate, winner].map(({ content }) => content?.replace(/\s+/g, ""));
    const isCopy = ours === undefined || theirs === undefined || ours === theirs;
    const clash = loss("name-taken", "a different definition has the same name", "rename one of them");
    return { ...candidate, status: "duplicate", providedBy: winner.path, losses: isCopy ? [] : [clash] };
  });
}

/** @type {(candidate: Candidate) => Definition} */
function toDefinition({ source, kind, name, path, line = 1, status, losses, scripts = [], runs, providedBy }) {
  const details = { ...(runs !== undefined && { runs }), ...(providedBy && { providedBy }) };
  return { editor: source.editor.id, scope: source.scope, kind, name, path, line, status, losses, scripts, ...details };
}

/** @type {(definition: Definition) => Problem[]} */
function problemsOf({ kind, name, path, line, status, losses }) {
  const subject = `${status === "left-behind" ? "skipped " : ""}the ${kind} \`${name}\``;
  return losses
    .filter(({ code }) => MISTAKES.includes(code))
    .map(({ code, message, fix }) => ({ ...problem("definition", `${subject}: ${message}`, fix, path, line), code }));
}
