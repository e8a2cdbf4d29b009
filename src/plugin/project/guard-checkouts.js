// Finds the checkouts of a repository, so that a guarded file is guarded in each of them.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gitDirectories, mainCheckoutOf, textOrNothing } from "./git.js";
import { ancestors, realPath, within } from "./paths.js";
import { statOf } from "./stat.js";

/**
 * The root of the checkout that holds a folder. Outside a repository it is the folder itself.
 * @type {(directory: string) => string}
 */
export const repositoryOf = (directory) =>
  ancestors(directory).find((folder) => existsSync(join(folder, ".git"))) ?? directory;

export class Checkouts {
  /** @type {string[]} The longest comes first, since one checkout may lie inside another. */
  #roots = [];
  /** @type {number | undefined} When a linked worktree was last added or removed. */
  #changed = NaN;
  #known;
  #register;

  /** @param {string} worktree The root of any one of them. */
  constructor(worktree) {
    this.#known = [worktree, mainCheckoutOf(worktree) ?? worktree];
    this.#register = join(gitDirectories(worktree).common, "worktrees");
  }

  /**
   * An agent may add a worktree in the middle of a turn, so this is cheap enough to precede every check.
   * @type {() => void}
   */
  refresh() {
    const stats = statOf(this.#register);
    if (stats?.mtimeMs === this.#changed) return;
    this.#changed = stats?.mtimeMs;
    const linked = (stats?.isDirectory() ? readdirSync(this.#register) : []).flatMap((name) => {
      const dotGit = textOrNothing(join(this.#register, name, "gitdir")).trim();
      return dotGit ? realPath(dirname(resolve(this.#register, name, dotGit))) : [];
    });
    this.#roots = [...this.#known, ...linked].sort((a, b) => b.length - a.length);
  }

  /**
   * The root of the checkout that holds a path, if one does.
   * @type {(path: string) => string | undefined}
   */
  holding(path) {
    return this.#roots.find((root) => within(root, path) !== undefined);
  }
}
