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
 * @property {string[]} folders of rules
 * @property {string[]} files that are one rule each
 * @property {string[]} instructionFiles
 * @property {string[]} keys of its front matter
 * @property {string[]} [ignoredKeys] conditions of ours that mean something else in its files
 * @property {string[]} [extensions] that it reads in its folders, beside Markdown
 * @property {string} [suffix] marks a file as its rule in any folder
 * @property {string} [folderRule] makes its folder one rule, which the other files there only support
 * @property {string[]} [notRules] in its folders: a file's name, or a `/subfolder/`
 * @property {string} [sigil] names one of its rules in a prompt, as `@` does
 * @property {{forms: string[], depth: number, relativeTo: "file" | "workspace"}} [imports]
 * @property {boolean} [dropsComments] it leaves block-level HTML comments out of its instruction files
 * @property {{size: number, unit: "characters" | "bytes"}} [limit] how much of a file it reads
 * @property {Record<string, string>} [tools] OpenCode's ids by its names for them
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
 * The innermost editor's folder that holds a file, and the path from there with its leading slash.
 * @type {(path: string) => {editor?: Editor, within: string}}
 */
function placeOf(path) {
  const rooted = `/${path}`;
  /** @type {{editor?: Editor, within: string}} */
  let place = { within: "" };
  for (let found = FOLDER.exec(rooted); found; found = FOLDER.exec(rooted)) {
    place = { editor: FOLDERS.get(found[1]), within: rooted.slice(FOLDER.lastIndex) };
  }
  return place;
}

/** @type {(path: string) => Editor | undefined} */
export function editorOf(path) {
  return placeOf(`${path}/`).editor ?? ENDINGS.get(ENDING.exec(`/${path}`)?.[0] ?? "");
}

/** @type {(path: string) => boolean} */
export function isRuleFile(path) {
  if (MARKDOWN.test(path) || FILE.test(`/${path}`)) return true;
  return placeOf(path).editor?.extensions?.some((extension) => path.toLowerCase().endsWith(extension)) ?? false;
}

/**
 * Whether a file in an editor's folder is something else to that editor, such as a workflow.
 * @type {(path: string) => boolean}
 */
export function isNoRule(path) {
  const { editor, within } = placeOf(path);
  const folded = within.toLowerCase();
  return (editor?.notRules ?? []).some((entry) =>
    entry.endsWith("/") ? folded.startsWith(entry) : folded.endsWith(`/${entry.toLowerCase()}`),
  );
}

/**
 * The package that a rule file belongs to. Both paths are from the project root.
 * @type {(relativePath: string) => string | undefined}
 */
export function packageOf(relativePath) {
  const rooted = `/${relativePath}`;
  const owner = PACKAGE.exec(rooted)?.[1] ?? rooted.slice(0, FILE.exec(rooted)?.index ?? 0);
  return owner.slice(1) || undefined;
}

const FOLDER_RULES = new Set(EDITORS.map(({ folderRule }) => folderRule));

/**
 * What a rule is called if it does not say: its file's name without the extension, or its folder's.
 * @type {(path: string) => string}
 */
export function stemOf(path) {
  const fileName = path.slice(path.lastIndexOf("/") + 1);
  const folder = FOLDER_RULES.has(fileName) && path.split("/").at(-2);
  return folder && folder !== "rules" ? folder : fileName.replace(/(?:\.instructions)?\.(?:mdc?|txt)$/i, "");
}

/**
 * Those of the files that only support a `NAME/RULE.md` among them, from its folder or below.
 * @type {(paths: string[]) => Set<string>}
 */
export function supportFiles(paths) {
  /** @type {(path: string) => string} */
  const parentOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
  const mainFiles = new Set(
    paths.filter((path) => {
      const fileName = path.slice(path.lastIndexOf("/") + 1);
      const place = FOLDER_RULES.has(fileName) && placeOf(path);
      return place && place.editor?.folderRule === fileName && parentOf(place.within) !== "";
    }),
  );
  const folders = new Set([...mainFiles].map(parentOf));
  /** @type {(path: string) => boolean} */
  const isInOne = (path) => path !== "" && (folders.has(path) || isInOne(parentOf(path)));
  return new Set(folders.size > 0 ? paths.filter((path) => !mainFiles.has(path) && isInOne(path)) : []);
}
