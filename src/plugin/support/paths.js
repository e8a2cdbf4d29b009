// Path arithmetic that never throws.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";

/**
 * The path below `root` with forward slashes: "" for the root itself, undefined outside it.
 * @param {string} root absolute and normalised
 * @param {string} path absolute and normalised
 * @returns {string | undefined}
 */
export function pathWithin(root, path) {
  if (path === root) return "";
  const prefix = root.endsWith(sep) ? root : root + sep;
  if (!path.startsWith(prefix)) return undefined;
  const relative = path.slice(prefix.length);
  return sep === "/" ? relative : relative.replaceAll(sep, "/");
}

/**
 * Like `pathWithin`, but also sees through a link in the spelling of either path.
 * @param {string} root
 * @param {string} path
 * @returns {string | undefined}
 */
export function locateWithin(root, path) {
  return pathWithin(root, path) ?? pathWithin(realPath(root), realPath(path));
}

/**
 * Resolves the links in as much of the path as exists.
 * @param {string} path
 * @returns {string}
 */
export function realPath(path) {
  let rest = "";
  for (const ancestor of ancestors(path)) {
    try {
      if (existsSync(ancestor)) return join(realpathSync(ancestor), rest);
    } catch {
      // It vanished just now, so its parent decides.
    }
    rest = join(basename(ancestor), rest);
  }
  return path;
}

/**
 * The path and each directory above it, innermost first.
 * @param {string} path
 * @returns {Generator<string>}
 */
export function* ancestors(path) {
  yield path;
  for (let child = path; dirname(child) !== child; child = dirname(child)) yield dirname(child);
}

/** @returns {string} */
export function homeDirectory() {
  return process.env.HOME || homedir();
}

/**
 * @param {string} path
 * @returns {string}
 */
export function expandHome(path) {
  return path === "~" || path.startsWith("~/") ? resolve(join(homeDirectory(), path.slice(1))) : path;
}
