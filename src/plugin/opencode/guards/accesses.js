// Tells what a tool call, or a permission that OpenCode is about to grant, would let the agent do.
import { isObject } from "../../project/options.js";
import { absolute } from "../../project/paths.js";
import { patchedFiles } from "../../rules/patch.js";

/** @import { Action } from "../../guards/decision.js" */
/** @import { Access } from "../../project/guard-subjects.js" */

/** @type {(tool: string, input: unknown, directory: string) => Access[]} */
export function accessesOfCall(tool, input, directory) {
  /** @type {(key: string) => string[]} */
  const argument = (key) => (isObject(input) && typeof input[key] === "string" ? [input[key]] : []);
  switch (tool) {
    case "read":
    case "grep":
    case "glob":
      return accessesOfPermission("read", argument("path"), directory);
    case "write":
    case "edit":
      return accessesOfPermission("edit", argument("path"), directory);
    case "patch": {
      const paths = argument("patchText").flatMap((text) => patchedFiles(text).map(({ path }) => path));
      return accessesOfPermission("edit", paths, directory);
    }
    case "shell":
      return accessesOfPermission(tool, argument("command"), absolute(directory, argument("workdir")[0] ?? "."));
    case "webfetch":
      return accessesOfPermission(tool, argument("url"), directory);
    case "subagent":
      return accessesOfPermission(tool, argument("agent"), directory);
    case "skill":
      return accessesOfPermission(tool, argument("id"), directory);
    default:
      return [];
  }
}

/** @type {(action: string, resources: readonly string[], directory: string) => Access[]} */
export function accessesOfPermission(action, resources, directory) {
  /** @type {(action: Action) => Access[]} */
  const files = (action) => resources.map((path) => ({ kind: "file", action, path: absolute(directory, path) }));
  switch (action) {
    case "read":
      return files("browse");
    case "edit":
      return files("write");
    case "shell":
      return resources.map((command) => ({ kind: action, command, directory }));
    case "webfetch":
      return resources.map((url) => ({ kind: action, url }));
    case "subagent":
    case "skill":
      return resources.map((name) => ({ kind: action, name }));
    default:
      return [];
  }
}
