// Tells which commands a shell command line runs, and which files it plainly uses. Nothing is run to find out.
import { parseArguments, textOf } from "./shell-arguments.js";
import { PROGRAMS } from "./shell-programs.js";
import { MAX_NESTING, parseCommandLine } from "./shell-syntax.js";
import { expandWord, isGlob, literalArgument, withoutPrefix } from "./shell-words.js";

/** @import { FileAction, Operand } from "./shell-programs.js" */
/** @import { Command, Word } from "./shell-syntax.js" */
/** @import { Argument, Variables } from "./shell-words.js" */

/**
 * @typedef {object} FileUse
 * @property {FileAction} action
 * @property {string} path It is absolute. A glob stays as it was written.
 * @property {string} directory The folder in which the command runs.
 * @property {string} [glob] What the shell will expand there, if the path is a glob.
 * @property {Operand["opens"]} [opens]
 * @property {boolean} isCertain It is false for a path that the line uses only if, say, a `cd` fails.
 * @property {string} text The arguments and the here-document of the command, which hold whatever it writes.
 */

/**
 * @typedef {object} Reading
 * @property {{source: string, remainder: string}[]} written Each simple command as it was written.
 * @property {string[]} commands Each of them without quotes, and again without each wrapper such as `timeout 5`.
 * @property {FileUse[]} files
 */

/**
 * `resolve` makes a path absolute, and expands `~`.
 * @typedef {{resolve: (directory: string, path: string) => string, isWindows: boolean}} Platform
 */

/**
 * The state of one shell. A subshell gets a copy.
 * @typedef {object} Scope
 * @property {{path: string, isKnown: boolean}[]} directories The working folder, and then each earlier one.
 * @property {number} guaranteed How many of the latest `cd` commands must have succeeded for the shell to get here.
 * @property {Variables} variables
 * @property {number} depth
 */

const ASSIGNMENT = /^([A-Za-z_]\w*)=/;
const DEVICE = /^(?:-|\/dev\/.*|nul|)$/i;
const MAX_EARLIER_DIRECTORIES = 8;

/**
 * Throws if the line is nested too deeply or expands too far to be read.
 * @type {(line: string, directory: string, platform: Platform) => Reading}
 */
export function readCommandLine(line, directory, platform) {
  const reader = new Reader(platform);
  const variables = new Map([
    ["HOME", [literalArgument(platform.resolve(directory, "~"))]],
    ["PWD", [literalArgument(directory)]],
  ]);
  reader.script(line, { directories: [{ path: directory, isKnown: true }], guaranteed: 0, variables, depth: 0 });
  return reader.reading;
}

/** @type {(scope: Scope) => Scope} */
function subshellOf(scope) {
  if (scope.depth === MAX_NESTING) throw new Error(`the command is nested more than ${MAX_NESTING} deep`);
  return { ...scope, variables: new Map(scope.variables), depth: scope.depth + 1 };
}

class Reader {
  /** @type {Reading} */
  reading = { written: [], commands: [], files: [] };
  #platform;

  /** @param {Platform} platform */
  constructor(platform) {
    this.#platform = platform;
  }

  /** @type {(line: string, scope: Scope) => void} */
  script(line, scope) {
    this.#commands(parseCommandLine(line, this.#platform.isWindows), scope);
  }

  /** @type {(commands: Command[], scope: Scope) => void} */
  #commands(commands, scope) {
    const { guaranteed } = scope;
    let piped = "";
    for (const command of commands) {
      const isPiped = command.separator === "|" || command.separator === "|&";
      const output = this.#command(command, piped, isPiped || command.separator === "&" ? subshellOf(scope) : scope);
      piped = isPiped ? `${output}\n` : "";
      if (!isPiped && command.separator !== "&&") scope.guaranteed = guaranteed;
    }
  }

  /**
   * Gives what the command prints, if the line shows that.
   * @type {(command: Command, piped: string, scope: Scope) => string}
   */
  #command({ words, redirections, subshell, source, remainder }, piped, scope) {
    for (const { expansion } of [...words, ...redirections.map(({ target }) => target)].flat()) {
      if (expansion?.commands.length) this.#commands(expansion.commands, subshellOf(scope));
    }
    if (subshell.length > 0) this.#commands(subshell, subshellOf(scope));
    if (words.length > 0) this.reading.written.push({ source, remainder });

    const args = words.flatMap((word) => expandWord(word, scope.variables));
    const document = redirections.findLast(({ operator }) => operator.startsWith("<<"))?.target;
    const input = document?.map(({ text }) => text).join("") ?? piped;
    for (const { operator, target } of redirections) {
      this.#files(redirected(operator, target, scope.variables), `${textOf(args.slice(1))}\n${input}`, scope);
    }
    this.#run(args, input, scope);
    if (/^(?:echo|printf)$/.test(args[0]?.text ?? "")) return textOf(parseArguments(args.slice(1), "", true).operands);
    return args.length === 1 && args[0].text === "cat" ? input : "";
  }

  /** @type {(words: Argument[], input: string, scope: Scope) => void} */
  #run(words, input, scope) {
    const start = words.findIndex(({ text }) => !ASSIGNMENT.test(text));
    if (start === -1) return assign(words, scope.variables);
    const [program, ...args] = words.slice(start);
    const name = program.text.replace(/^.*[/\\]/s, "").replace(/\.(?:exe|cmd|bat)$/i, "");
    this.reading.commands.push(textOf([program, ...args]));
    if (name !== program.text) this.reading.commands.push(textOf([literalArgument(name), ...args]));

    if (/^(?:export|local|readonly|declare)$/.test(name)) return assign(args, scope.variables);
    if (name === "for" && args.length > 2) return void scope.variables.set(args[0].text, args.slice(2));
    if (/^(?:cd|pushd|popd|chdir|set-location)$/i.test(name)) {
      const [target = literalArgument(name === "popd" ? "-" : "$HOME")] = parseArguments(args, "").operands;
      return this.#changeDirectory(target.text === "$HOME" ? { ...target, text: "~", pattern: "~" } : target, scope);
    }

    const { files = [], commands = [], script, directory } = PROGRAMS.get(name.toLowerCase())?.(args, input) ?? {};
    this.#files(files, `${textOf(args)}\n${input}`, scope);
    if (commands.length === 0 && !script) return;
    const inner = subshellOf(scope);
    assign(words.slice(0, start), inner.variables);
    if (directory) this.#changeDirectory(directory, inner);
    for (const command of commands) this.#run(command, input, inner);
    if (script) this.script(script, inner);
  }

  /** @type {(target: Argument, scope: Scope) => void} */
  #changeDirectory(target, scope) {
    const [current, previous = current] = scope.directories;
    const isKnown = current.isKnown && target.isKnown && !isGlob(target);
    const next = target.text === "-" ? previous : { path: this.#resolve(current.path, target), isKnown };
    scope.directories = [next, ...scope.directories.slice(0, MAX_EARLIER_DIRECTORIES)];
    scope.guaranteed++;
    scope.variables.set("PWD", [{ ...literalArgument(next.path), isKnown: next.isKnown }]);
  }

  /** @type {(operands: Operand[], text: string, scope: Scope) => void} */
  #files(operands, text, { directories, guaranteed }) {
    // A `cd` that fails leaves the shell where it was.
    const possible = [directories[0], ...directories.slice(guaranteed + 1)];
    for (const { action, argument, opens } of operands) {
      if (DEVICE.test(argument.text)) continue;
      for (const [index, { path: directory, isKnown }] of possible.entries()) {
        this.reading.files.push({
          action,
          path: this.#resolve(directory, argument),
          directory,
          glob: isGlob(argument) ? argument.pattern : undefined,
          opens,
          isCertain: index === 0 && isKnown && argument.isKnown,
          text,
        });
      }
    }
  }

  /** @type {(directory: string, argument: Argument) => string} */
  #resolve(directory, { text, pattern }) {
    return this.#platform.resolve(directory, pattern.startsWith("\\~") ? `./${text}` : text);
  }
}

/** @type {(args: Argument[], variables: Variables) => void} */
function assign(args, variables) {
  for (const argument of args) {
    const name = ASSIGNMENT.exec(argument.text)?.[1];
    if (name) variables.set(name, [withoutPrefix(argument, name.length + 1)]);
  }
}

/** @type {(operator: string, target: Word, variables: Variables) => Operand[]} */
function redirected(operator, target, variables) {
  if (operator.startsWith("<<")) return [];
  return expandWord(target, variables)
    .filter(({ text }) => !(operator.endsWith("&") && /^\d+-?$/.test(text)))
    .map((argument) => ({ action: operator.includes(">") ? "write" : "read", argument }));
}
