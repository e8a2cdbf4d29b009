// Tells from a path which editor a file was written for. What is known of each is a row of editors.json.
import rows from "./editors.json" with { type: "json" };

/**
 * Paths are relative to a project or a package.
 * @typedef {object} Editor
 * @property {string} id The value that names it in the `editors` option.
 * @property {string} name
 * @property {string} source Where its makers describe these files.
 * @property {{name: string, effect: "block" | "hide", nested?: boolean}[]} [ignoreFiles] Lists in gitignore's syntax,
 *   which block access or only hide files from searches. A `nested` one applies from its own folder down.
 * @property {string[]} [settingsFiles] A project's settings, which hold permissions and hooks.
 * @property {string[]} [userSettingsFiles] A person's own settings, relative to the home folder.
 * @property {{name: string, movedBy: string}} [userFolder] Its folder in the home folder, and the environment variable
 *   that puts that folder, and its other personal files, elsewhere.
 * @property {string[]} folders Its rule folders.
 * @property {string[]} files Its files that are one rule each.
 * @property {string[]} instructionFiles Its files that govern the folder in which they are found.
 * @property {boolean} [readsOnlyRoot] In a subfolder, a file with one of its names belongs to another tool.
 * @property {string[]} [firstOf] It reads only the first of these that exists.
 * @property {string} [overrides] Its instruction files take precedence over the file of this name beside them.
 * @property {string} [excludeSetting] The key in its settings that lists globs of files which it leaves out.
 * @property {string[]} [ruleEndings] In its folders, it reads only the files whose paths end in one of these.
 * @property {string[]} [extensions] In its folders, it reads these beside Markdown.
 * @property {string} [suffix] A file with this ending is its rule in any folder, and is on demand unless it has globs.
 * @property {string} [offersDescribed] A file with this ending is on demand if it has only a description.
 * @property {string} [folderRule] A file of this name makes its folder one rule, which the other files only support.
 * @property {string[]} [notRules] The names and `/subfolders/` in its folders that are not rules.
 * @property {string[]} keys The keys of its front matter.
 * @property {string[]} [globKeys] Those of its keys that hold globs.
 * @property {ModeKey} [modeKey]
 * @property {{key: string, values: string[]}} [notRuleWhen] A file whose key has one of these values is not a rule.
 * @property {string[]} [ignoredKeys] Our conditions that mean something else in its files.
 * @property {boolean} [hasLooseGlobs] Its globs ignore case and match at any depth, and `**` applies with no file.
 * @property {boolean} [ignoresEmptyGlobs] An empty list of globs does not turn a rule off.
 * @property {boolean} [isManualByDefault] A file in its folders that does not say when it applies must be named.
 * @property {string} [sigil] The character that names one of its rules in a prompt, as `@` does.
 * @property {{forms: string[], depth: number, relativeTo: "file" | "workspace"}} [imports]
 * @property {boolean} [dropsComments] It leaves block-level HTML comments out of its instruction files.
 * @property {{size: number, unit: "characters" | "bytes"}} [limit] How much of a file it reads.
 * @property {Record<string, string>} [tools] OpenCode's tool ids, by its names for them.
 * @property {Record<string, string>} [toolArguments] What it calls the arguments of the read, write and edit tools, by
 *   OpenCode's names.
 * @property {string[]} [userRules] A person's own rule folders and files, relative to the home folder.
 * @property {string} [disabledBy] The environment variable that keeps a person's own files from being read.
 * @property {import("../definitions/columns.js").CommandColumn} [commands]
 * @property {import("../definitions/columns.js").SubagentColumn} [subagents]
 * @property {import("../definitions/columns.js").SkillColumn} [skills]
 * @property {import("../definitions/columns.js").ServerColumn} [servers]
 * @property {import("../definitions/columns.js").HookColumn} [hooks]
 * @property {import("../definitions/columns.js").UnsupportedColumn[]} [unsupported]
 */

/** @typedef {"always" | "files" | "on-demand" | "named" | "off"} Mode */

/**
 * A key of the front matter whose value says when the rule applies.
 * @typedef {object} ModeKey
 * @property {string} name
 * @property {Record<string, Mode>} modes What each value means.
 * @property {boolean} [hasOtherUses] The name is a common word, so outside its editor's files only those values count.
 * @property {Record<string, string>} [renames] Keys that mean one of ours when they stand beside this key.
 * @property {string} [tagKey] In a manual rule, this key of ours holds tags for people and is no condition.
 */

export const EDITORS = /** @type {Editor[]} */ (/** @type {unknown} */ (rows));

/**
 * The rows that the `editors` option names, in its order.
 * @type {(ids: string[]) => Editor[]}
 */
export const editorsWith = (ids) => ids.flatMap((id) => EDITORS.find((editor) => editor.id === id) ?? []);

/** @type {(list: (editor: Editor) => string[]) => Map<string, Editor>} */
const byEach = (list) => new Map(EDITORS.flatMap((editor) => list(editor).map((entry) => [entry, editor])));

/** @type {(paths: Iterable<string>) => string} */
const anyOf = (paths) => [...paths].join("|").replaceAll(".", "\\.");

const FOLDERS = byEach(({ folders }) => folders);
const FILES = byEach(({ files }) => files);
const ENDINGS = byEach(({ files, instructionFiles, suffix }) =>
  [...files, ...instructionFiles].map((file) => `/${file}`).concat(suffix ?? []),
);
const FOLDER = new RegExp(`/(${anyOf(FOLDERS.keys())})(?=/)`, "g");
const ENDING = new RegExp(`(?:${anyOf(ENDINGS.keys())})$`);
const FILE = new RegExp(`/(?:${anyOf(FILES.keys())})$`);
const PACKAGE = new RegExp(`^(.*)/(?:${anyOf(FOLDERS.keys())}|\\.[^/]+/rules)/`, "s");
const MARKDOWN = /\.mdc?$/i;

/**
 * Gives the editor of the innermost rule folder that holds a file, and the path from there with its leading slash.
 * @type {(path: string) => {editor?: Editor, within: string}}
 */
function editorFolderOf(path) {
  const rooted = `/${path}`;
  /** @type {{editor?: Editor, within: string}} */
  let innermost = { within: "" };
  for (let found = FOLDER.exec(rooted); found; found = FOLDER.exec(rooted)) {
    innermost = { editor: FOLDERS.get(found[1]), within: rooted.slice(FOLDER.lastIndex) };
  }
  return innermost;
}

/** @type {(path: string) => Editor | undefined} */
export function editorOf(path) {
  return editorFolderOf(`${path}/`).editor ?? ENDINGS.get(ENDING.exec(`/${path}`)?.[0] ?? "");
}

/** @type {(path: string) => boolean} */
export function isRuleFile(path) {
  if (MARKDOWN.test(path) || FILE.test(`/${path}`)) return true;
  const extension = /\.[^./]+$/.exec(path)?.[0].toLowerCase() ?? "";
  return editorFolderOf(path).editor?.extensions?.includes(extension) ?? false;
}

/**
 * Says why a file in an editor's folder is something else to that editor, such as a workflow.
 * @type {(path: string) => string | undefined}
 */
export function whyNoRule(path) {
  const { editor, within } = editorFolderOf(path);
  const folded = within.toLowerCase();
  const name = editor?.notRules?.find((entry) =>
    entry.endsWith("/") ? folded.startsWith(entry) : folded.endsWith(`/${entry.toLowerCase()}`),
  );
  return name && `${editor?.name} does not take \`${name.replace(/^\//, "")}\` for a rule`;
}

/**
 * Says why an editor passes over a file in one of its rule folders.
 * @type {(editor: Editor, path: string) => string | undefined}
 */
export function whyIgnored({ name, ruleEndings }, path) {
  if (!ruleEndings || ruleEndings.some((ending) => path.toLowerCase().endsWith(ending.toLowerCase()))) return undefined;
  return `${name} reads only ${ruleEndings.map((ending) => `\`*${ending}\``).join(" and ")} files in this folder`;
}

/**
 * Gives the package that a rule file belongs to. Both paths are from the project root.
 * @type {(relativePath: string) => string | undefined}
 */
export function packageOf(relativePath) {
  const rooted = `/${relativePath}`;
  const owner = PACKAGE.exec(rooted)?.[1] ?? rooted.slice(0, FILE.exec(rooted)?.index ?? 0);
  return owner.slice(1) || undefined;
}

const FOLDER_RULES = new Set(EDITORS.map(({ folderRule }) => folderRule));

/**
 * Gives the name of a rule that does not state one: its file's name without the extension, or its folder's.
 * @type {(path: string) => string}
 */
export function stemOf(path) {
  const fileName = path.slice(path.lastIndexOf("/") + 1);
  const folder = FOLDER_RULES.has(fileName) && path.split("/").at(-2);
  return folder && folder !== "rules" ? folder : fileName.replace(/(?:\.instructions)?\.(?:mdc?|txt)$/i, "");
}

/**
 * Gives the files that only support a `NAME/RULE.md` among them, from its folder or below.
 * @type {(paths: string[]) => Set<string>}
 */
export function supportFiles(paths) {
  /** @type {(path: string) => string} */
  const parentOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
  const mainFiles = new Set(
    paths.filter((path) => {
      const fileName = path.slice(path.lastIndexOf("/") + 1);
      const folder = FOLDER_RULES.has(fileName) && editorFolderOf(path);
      return folder && folder.editor?.folderRule === fileName && parentOf(folder.within) !== "";
    }),
  );
  const folders = new Set([...mainFiles].map(parentOf));
  /** @type {(path: string) => boolean} */
  const isInOne = (path) => path !== "" && (folders.has(path) || isInOne(parentOf(path)));
  return new Set(folders.size > 0 ? paths.filter((path) => !mainFiles.has(path) && isInOne(path)) : []);
}
