// Looks at a path that may lead nowhere, through a file or into a folder that cannot be read.
import { statSync } from "node:fs";

/**
 * Pass `lstatSync` to look at a link itself.
 * @type {(path: string, stat?: typeof statSync) => import("node:fs").Stats | undefined}
 */
export function statOf(path, stat = statSync) {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
