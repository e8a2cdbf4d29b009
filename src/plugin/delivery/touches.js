// Which files a tool call or an attachment touches, and with what text.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isObject } from "../support/json.js";
import { expandHome } from "../support/paths.js";

/** @import { Touch } from "./source.js" */

const MAX_ATTACHMENT_BYTES = 20 * 1024 * 1024;
const PATCH_HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to):(.+)$/s;

/**
 * @param {string} path
 * @param {Touch["action"]} action
 * @param {() => string} text
 * @returns {Touch} with the line ends that rules' literals have
 */
function touchOf(path, action, text) {
  return { path, action, text: () => text().replaceAll("\r\n", "\n") };
}

/**
 * It goes by what the history keeps of a call, so that a replay finds the same.
 * @param {string} tool
 * @param {unknown} input
 * @param {string} directory
 * @param {string} [result]
 * @returns {Touch[]}
 */
export function touchesOfCall(tool, input, directory, result = "") {
  if (!isObject(input)) return [];
  /** @type {(path: string, action: Touch["action"], text: () => string) => Touch} */
  const touch = (path, action, text) => touchOf(resolve(directory, expandHome(path)), action, text);

  if (tool === "patch" && typeof input.patchText === "string") {
    return patchedFiles(input.patchText).map(({ path, added }) => touch(path, "write", () => added.join("\n")));
  }
  if (typeof input.path !== "string") return [];
  if (tool === "write") return [touch(input.path, "write", () => String(input.content ?? ""))];
  if (tool === "edit") return [touch(input.path, "write", () => String(input.newString ?? ""))];
  if (tool !== "read" || result.startsWith("Read directory ")) return [];
  return [touch(input.path, "read", () => (result.match(/(?<=^\d+: ).*/gm) ?? []).join("\n"))];
}

/**
 * @param {string} patchText
 * @returns {{path: string, added: string[]}[]}
 */
function patchedFiles(patchText) {
  /** @type {{path: string, added: string[]}[]} */
  const files = [];
  for (const line of patchText.split(/\r?\n/)) {
    const header = PATCH_HEADER.exec(line);
    if (header) files.push({ path: header[2].trim(), added: [] });
    else if (line.startsWith("+")) files.at(-1)?.added.push(line.slice(1));
  }
  return files;
}

/**
 * @param {string} uri
 * @param {string} [base64] its content, once OpenCode has read it
 * @returns {Touch[]}
 */
export function touchesOfAttachment(uri, base64) {
  try {
    const url = new URL(uri);
    const path = resolve(fileURLToPath(url));
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
    const text = () =>
      base64 === undefined ? readLines(path, url.searchParams) : Buffer.from(base64, "base64").toString();
    return [touchOf(path, "attach", text)];
  } catch {
    // Pasted data and web addresses are not files.
    return [];
  }
}

/**
 * `opencode run --file` pastes a text file into the prompt, with its name but not its folder. Unless it
 * is the file of that name here, it is taken to lie in a folder that nothing can name.
 * @param {string} prompt
 * @param {string} directory
 * @returns {Touch[]}
 */
export function touchesOfPastedFiles(prompt, directory) {
  const [, ...pieces] = prompt.split(/^<file name="([^"/\\\n]+)">\n/m);
  return pieces.flatMap((name, index) => {
    const end = index % 2 === 0 ? pieces[index + 1].lastIndexOf("\n</file>") : -1;
    if (end === -1) return [];
    const text = pieces[index + 1].slice(0, end);
    const isHere = readLines(resolve(directory, name), new URLSearchParams()) === text;
    return touchOf(resolve(directory, isHere ? "" : "…", name), "attach", () => text);
  });
}

/**
 * @param {string} path
 * @param {URLSearchParams} range
 * @returns {string}
 */
function readLines(path, range) {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_ATTACHMENT_BYTES) return "";
    const lines = readFileSync(path, "utf8").split("\n");
    return lines.slice(Number(range.get("start") ?? 1) - 1, Number(range.get("end") ?? lines.length)).join("\n");
  } catch {
    // OpenCode is about to refuse the prompt for the same reason.
    return "";
  }
}

/**
 * @param {string | readonly {type: string, text?: unknown}[] | undefined} content of a message or a tool's result
 * @returns {string}
 */
export function textOf(content = "") {
  return typeof content === "string" ? content : content.map(({ text = "" }) => text).join("\n");
}
