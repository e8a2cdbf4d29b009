// Matches paths against globs.
import { expandGlobs } from "./glob-list.js";
import { compileName, isLiteral } from "./glob-name.js";

export { compileName, expandGlobs, isLiteral };

const GLOBSTAR = "**";
const ANY_PATH = "/";

/** One pattern without braces. */
class Glob {
  /** @type {((name: string) => boolean)[] | undefined} */
  #tests;

  /** @param {string[]} segments */
  constructor(segments) {
    this.segments = segments;
  }

  /**
   * Takes a path split at `/`. Only the latest `**` is ever retried, so the time is at most segments times names.
   * @type {(names: string[]) => boolean}
   */
  matches(names) {
    const { segments } = this;
    this.#tests ??= segments.map(compileName);
    let segment = 0;
    let name = 0;
    let retrySegment = -1;
    let retryName = 0;
    while (name < names.length) {
      if (segments[segment] === GLOBSTAR) {
        retrySegment = ++segment;
        retryName = name;
      } else if (segment < segments.length && this.#tests[segment](names[name])) {
        segment++;
        name++;
      } else if (retrySegment === -1) {
        return false;
      } else {
        segment = retrySegment;
        name = ++retryName;
      }
    }
    while (segments[segment] === GLOBSTAR) segment++;
    return segment === segments.length;
  }
}

/** @type {(pattern: string) => Glob} */
function pathGlob(pattern) {
  const text = pattern.includes("\\") ? withSlashes(pattern) : pattern;
  const segments = text.split("/").filter((segment) => segment !== "" && segment !== ".");
  const last = segments.at(-1);
  if (!text.includes("/")) segments.unshift(GLOBSTAR);
  if (last === undefined || last === GLOBSTAR || text.endsWith("/")) segments.push(GLOBSTAR, "*");
  // With no wildcard at its end it may name a folder, as `!node_modules` does.
  else if (!/[*?]/.test(last)) segments.push(GLOBSTAR);
  return new Glob(segments);
}

/**
 * Markdown formatters escape `*` and `_`. Any other backslash is a Windows separator, unless it
 * escapes a bracket or the like.
 * @type {(pattern: string) => string}
 */
function withSlashes(pattern) {
  const unescaped = /\/|(?:^|[.-])\\\*/.test(pattern) ? pattern.replace(/\\([*_])/g, "$1") : pattern;
  return unescaped.replace(/\\(?![[\]{}(),!? ])/g, "/");
}

/**
 * Finds the owners of the globs that match a path without trying them all. Each glob is filed under one
 * feature that every path it matches must have: a name, or a name's `*.extension`.
 * @template Owner
 */
export class GlobIndex {
  /** @type {Map<string, {glob: Glob, excluded: Glob[], owner: Owner}[]>} */
  #buckets = new Map();

  /** @type {(owner: Owner, patterns: string[]) => void} */
  add(owner, patterns) {
    /** @type {Glob[][]} */
    const [included, excluded] = [[], []];
    for (const pattern of expandGlobs(patterns)) {
      if (pattern[0] === "!") excluded.push(pathGlob(pattern.slice(1)));
      else included.push(pathGlob(pattern));
    }
    if (included.length === 0) included.push(pathGlob(GLOBSTAR));
    for (const glob of included) this.#emptiestBucket(glob).push({ glob, excluded, owner });
  }

  /** @type {(glob: Glob) => unknown[]} */
  #emptiestBucket({ segments }) {
    let best = ANY_PATH;
    let fewest = Infinity;
    for (const segment of segments) {
      const feature = isLiteral(segment) ? segment : segment.match(/\.[\w-]+$/)?.[0].replace(".", "*.");
      const count = feature ? (this.#buckets.get(feature)?.length ?? 0) : Infinity;
      if (!feature || count >= fewest) continue;
      best = feature;
      fewest = count;
    }
    const bucket = this.#buckets.get(best) ?? [];
    this.#buckets.set(best, bucket);
    return bucket;
  }

  /**
   * Takes the ways to write one path. Any can include it, and any can exclude it.
   * @type {(spellings: string[]) => Set<Owner>}
   */
  match(spellings) {
    const owners = new Set();
    const paths = spellings.map((spelling) => spelling.split("/"));
    for (const names of paths) {
      const extensions = names
        .filter((name) => name.includes("."))
        .map((name) => `*${name.slice(name.lastIndexOf("."))}`);
      for (const feature of [ANY_PATH, ...names, ...extensions]) {
        for (const { glob, excluded, owner } of this.#buckets.get(feature) ?? []) {
          if (owners.has(owner) || !glob.matches(names)) continue;
          if (!excluded.some((glob) => paths.some((names) => glob.matches(names)))) owners.add(owner);
        }
      }
    }
    return owners;
  }
}

/**
 * An empty list matches nothing. Throws if the list is malformed or too large.
 * @type {(patterns: string[]) => (relativePath: string) => boolean}
 */
export function globMatcher(patterns) {
  if (patterns.length === 0) return () => false;
  const index = new GlobIndex();
  index.add(true, patterns);
  return (relativePath) => index.match([relativePath]).size > 0;
}

/** @type {(pattern: string, branch: string) => boolean} */
export function matchesBranch(pattern, branch) {
  const names = branch.split("/");
  return pattern === branch || expandGlobs([pattern]).some((glob) => new Glob(glob.split("/")).matches(names));
}
