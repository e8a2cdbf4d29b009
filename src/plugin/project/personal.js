// Decides whose personal files, such as those in `~/.claude`, are read.
import process from "node:process";
import { editorsWith } from "../rules/editors.js";
import { isSwitchedOn } from "./environment.js";

/**
 * Only the global entry can ask for a person's own files, and an editor's `disabledBy` variable overrules it.
 * @type {(install: Pick<import("./install.js").Install, "globalOptions">) => import("../rules/editors.js").Editor[]}
 */
export const personalEditors = ({ globalOptions }) =>
  editorsWith(globalOptions.editors).filter(({ disabledBy }) => !(disabledBy && isSwitchedOn(process.env[disabledBy])));
