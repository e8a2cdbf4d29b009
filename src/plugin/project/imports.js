// Follows the imports of a rule or an instruction file, in the way of the editor that it was written for.
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isCredentialsFile } from "../guards/credentials.js";
import { findImports } from "../rules/import-syntax.js";
import { readText } from "./files.js";
import { isIgnoredByGit } from "./git.js";
import { absolute, slashed, within } from "./paths.js";
import { messageOf, problem } from "./problems.js";

/** @import { Editor } from "../rules/editors.js" */
/** @import { InstructionFile, LoadedRule, Problem, Project, Text } from "../types.js" */

const MAX_IMPORTS = 200;
const MARKDOWN = /\.(?:md[cx]?|markdown)$/i;

/**
 * Such a file has nothing of its own to say.
 * @type {(text: string, editor?: Editor) => boolean}
 */
export function isOnlyImports(text, editor) {
  const words = text.split(/\s+/, MAX_IMPORTS);
  return words.every((word) => word[0] === "@") && findImports(text, editor).length === words.length;
}

/** @type {(project: Project, file: LoadedRule | InstructionFile) => {texts: Text[], problems: Problem[]}} */
export function followImports(project, file) {
  const { editor } = file;
  /** @type {Text[]} */
  const texts = [];
  /** @type {Problem[]} */
  const problems = [];
  if (!editor?.imports) return { texts, problems };
  const { depth: maxDepth, relativeTo } = editor.imports;
  const origin = "text" in file ? file.text : file;
  const kind = "text" in file ? "rule" : "instructions";
  const isProjects = within(project.repositoryRoot, origin.path) !== undefined;
  const workspace = ("text" in file && file.packageRoot) || project.base;

  // Breadth first, so that each file is reached at its least depth.
  const pending = [{ ...origin, source: "text" in file ? file.body : file.source, depth: 0 }];
  const reached = new Set([origin.realPath]);
  for (const importer of pending) {
    // That format defines no imports, whoever reads it.
    if (importer.depth === maxDepth || basename(importer.realPath) === "AGENTS.md") continue;
    const firstLine = importer.depth === 0 && "text" in file ? file.bodyLine : 1;
    for (const { target, line, isPath, range } of findImports(importer.source, editor)) {
      /** @type {(message: string, fix: string) => Problem} */
      const refusal = (message, fix) =>
        problem(kind, `\`${target}\` is not imported: ${message}`, fix, importer.path, firstLine + line - 1);
      const written = absolute(relativeTo === "file" ? dirname(importer.realPath) : workspace, target);
      try {
        if (!existsSync(written)) {
          const fix = "correct the path, or put it in backticks if it is no import";
          if (isPath) problems.push({ ...refusal("it does not exist", fix), missing: target });
          continue;
        }
        const path = realpathSync.native(written);
        // Some lines of a file are no copy of it.
        const identity = range ? `${path}:${range.join("-")}` : path;
        if (reached.has(identity) || statSync(path).isDirectory() || project.isExcluded(written, path)) continue;
        if (isProjects && !within(project.repositoryRoot, path)) throw new Error("it is outside the project");
        if ([written, path].map(slashed).some(isCredentialsFile)) throw new Error("it may hold secrets");
        if (!MARKDOWN.test(path) && isProjects && isIgnoredByGit(project.repositoryRoot, path)) {
          throw new Error("git ignores it, so it may hold secrets");
        }
        if (texts.length === MAX_IMPORTS) throw new Error(`a file may bring at most ${MAX_IMPORTS} others`);
        reached.add(identity);
        const lines = readText(path).split("\n");
        const source = (range ? lines.slice(range[0] - 1, range[1]) : lines).join("\n");
        /** @type {Text} */
        const text = {
          key: `${origin.key} > ${project.idOf(identity)}`,
          kind,
          path,
          realPath: identity,
          order: origin.order + (texts.length + 1) / 1e6,
          body: isOnlyImports(source.trim(), editor) ? "" : source.trim(),
          name: "",
          description: `imported by ${basename(importer.path)}`,
          directory: origin.directory,
          importedBy: importer.path,
          requiredReads: [...importer.requiredReads, path],
        };
        texts.push(text);
        pending.push({ ...text, source, depth: importer.depth + 1 });
      } catch (error) {
        problems.push(refusal(messageOf(error), "remove the import, or put it in backticks"));
      }
    }
  }
  return { texts, problems };
}
