// Finds the owners of the globs that match a path without trying them all.
import { compileGlobs, featuresOf } from "./glob.js";

/** @import { Glob } from "./glob.js" */

const ANY_PATH = "/";

/** @template Owner */
export class GlobIndex {
  /** @type {Map<string, {glob: Glob, excluded: Glob[], owner: Owner}[]>} each glob under its rarest feature */
  #buckets = new Map();

  /** @param {[Owner, string[]][]} lists */
  constructor(lists) {
    const entries = lists.flatMap(([owner, patterns]) => {
      const { included, excluded } = compileGlobs(patterns);
      return included.map((glob) => ({ glob, excluded, owner }));
    });
    const features = entries.map(({ glob }) => glob.requiredFeatures());
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const list of features) for (const feature of list) counts.set(feature, (counts.get(feature) ?? 0) + 1);

    for (const [index, entry] of entries.entries()) {
      const [rarest = ANY_PATH] = features[index].sort((a, b) => Number(counts.get(a)) - Number(counts.get(b)));
      const bucket = this.#buckets.get(rarest);
      if (bucket) bucket.push(entry);
      else this.#buckets.set(rarest, [entry]);
    }
  }

  /**
   * @param {string[][]} spellings ways to write one path, each split at `/`. Any can include or exclude it.
   * @returns {Set<Owner>}
   */
  match(...spellings) {
    const owners = new Set();
    for (const names of spellings) {
      for (const feature of [ANY_PATH, ...featuresOf(names)]) {
        for (const { glob, excluded, owner } of this.#buckets.get(feature) ?? []) {
          if (owners.has(owner) || !glob.matches(names)) continue;
          if (!excluded.some((glob) => spellings.some((names) => glob.matches(names)))) owners.add(owner);
        }
      }
    }
    return owners;
  }
}
