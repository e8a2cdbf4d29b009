// Follows symbolic links, also where git has checked them out as plain files.
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { readText } from "./files.js";

const MAX_LINKS = 8;
const MAX_TARGET_BYTES = 260;
/** Text like this is taken for a link even if its target is missing. */
const PLAINLY_A_TARGET = /^(?:\.\.?\/\S+\.mdc?|[A-Z]+\.md)$/;

/**
 * The real path of a file or folder. Without the right to make links, as is usual on Windows, git writes each link as
 * a file that holds only its target, with no line end. Such a file is followed too. Throws if a target is missing.
 * @type {(path: string) => string}
 */
export function followLinks(path) {
  let real = realpathSync.native(path);
  for (let links = 0; links < MAX_LINKS; links++) {
    const target = targetWrittenIn(real);
    if (!target) return real;
    if (!existsSync(resolve(dirname(real), target))) throw new Error(`it links to \`${target}\`, which does not exist`);
    real = realpathSync.native(resolve(dirname(real), target));
  }
  throw new Error("its links lead in a circle");
}

/** @type {(path: string) => string | undefined} */
function targetWrittenIn(path) {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > MAX_TARGET_BYTES) return undefined;
  const text = readText(path);
  // One word such as `docs` may be all that a file has to say, so a target must look like a path.
  const isPath = !text.includes("\n") && /[^./]\.\w|\/[^/]/.test(text) && existsSync(resolve(dirname(path), text));
  return (isPath || PLAINLY_A_TARGET.test(text)) && text !== basename(path) ? text : undefined;
}
