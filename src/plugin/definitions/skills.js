// Reads an editor's skills.
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { isSwitchedOn } from "../project/environment.js";
import { slashed } from "../project/paths.js";
import { readOne, Unsupported } from "./definition.js";
import { Document } from "./document.js";

/** @import { SkillColumn } from "./columns.js" */
/** @import { Found } from "./definition.js" */
/** @import { Reader } from "./reader.js" */
/** @import { Source } from "./sources.js" */

/** @typedef {{title: string, description: string, content: string, isOffered: boolean}} Skill */

const SKILL_FILE = "SKILL.md";

/**
 * The skills in a folder. As in OpenCode, a skill is named after its own folder, and an empty file is none.
 * @type {(reader: Reader, folder: string) => {name: string, path: string}[]}
 */
export const skillsIn = (reader, folder) =>
  reader
    .files(folder, SKILL_FILE)
    .filter((file) => file.toLowerCase().endsWith(`/${SKILL_FILE.toLowerCase()}`))
    .map((file) => ({ name: basename(dirname(file)), path: join(folder, file) }))
    .filter(({ path }) => reader.stat(path)?.size !== 0);

/** @type {(column: SkillColumn | undefined) => string | undefined} */
export const switchedOffBy = (column) => column?.disabledBy?.find((name) => isSwitchedOn(process.env[name]));

/**
 * OpenCode knows an editor's folder only by its usual name, and not where a variable has moved it.
 * @type {(column: SkillColumn | undefined, path: string) => boolean}
 */
const isLoadedByOpenCode = (column, path) =>
  Boolean(column?.isNative && column.paths.some((folder) => slashed(path).includes(`/${folder}/`)));

/** @type {(source: Source, reader: Reader) => Found[]} */
export function readSkills({ editor: { skills }, locate }, reader) {
  return locate(skills)
    .flatMap((folder) => skillsIn(reader, folder))
    .flatMap(({ name, path }) =>
      readOne({ kind: "skill", name, path }, () => {
        const variable = switchedOffBy(skills);
        if (variable) throw new Unsupported("switched-off", `\`${variable}\` is set`, "unset it");
        if (isLoadedByOpenCode(skills, path)) return { isNative: true };
        const document = new Document(reader, path);
        if (!document.hasFrontMatter && !document.body) return undefined;
        /** @type {Skill} */
        const spec = {
          title: document.text("name") || name,
          // OpenCode does not offer the model a skill that has no description.
          description: document.text("description") || name,
          content: document.body,
          isOffered: !document.boolean("disable-model-invocation"),
        };
        return { spec, content: document.body };
      }),
    );
}
