// Matches paths against globs.
import { expandGlobs } from "./glob-list.js";
import { compileName, isLiteral } from "./glob-name.js";

const GLOBSTAR = "**";

/** One pattern without braces. */
export class Glob {
  /** @type {((name: string) => boolean)[] | undefined} */
  #tests;

  /** @param {string[]} segments */
  constructor(segments) {
    this.segments = segments;
  }

  /**
   * @param {string} pattern
   * @returns {Glob}
   */
  static forPaths(pattern) {
    // Markdown formatters escape `*` and `_`. Any other backslash is a Windows separator, unless it
    // escapes a bracket or the like.
    const unescaped = /\/|(?:^|[.-])\\\*/.test(pattern) ? pattern.replace(/\\([*_])/g, "$1") : pattern;
    const text = unescaped.replace(/\\(?![[\]{}(),!? ])/g, "/");
    const segments = text.split("/").filter((segment) => segment !== "" && segment !== ".");
    const last = segments.at(-1);
    if (!text.includes("/")) segments.unshift(GLOBSTAR);
    if (last === undefined || last === GLOBSTAR || text.endsWith("/")) segments.push(GLOBSTAR, "*");
    // With no wildcard at its end it may name a folder, as `!node_modules` does.
    else if (!/[*?]/.test(last)) segments.push(GLOBSTAR);
    return new Glob(segments);
  }

  /**
   * Only the latest `**` is ever retried, so the time is at most segments times names.
   * @param {string[]} names a path split at `/`
   * @returns {boolean}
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

  /** @returns {string[]} features, as `featuresOf` gives them, that every matching path has */
  requiredFeatures() {
    return this.segments.flatMap((segment) => {
      if (isLiteral(segment)) return [segment];
      const extension = segment.match(/\.[\w-]+$/);
      return extension ? [`*${extension[0]}`] : [];
    });
  }
}

/**
 * @param {string[]} names
 * @returns {string[]} the names in a path and their extensions
 */
export function featuresOf(names) {
  const features = [...names];
  for (const name of names) {
    const dot = name.lastIndexOf(".");
    if (dot !== -1) features.push(`*${name.slice(dot)}`);
  }
  return features;
}

/**
 * @param {string[]} patterns
 * @returns {{included: Glob[], excluded: Glob[]}}
 */
export function compileGlobs(patterns) {
  const expanded = expandGlobs(patterns);
  const included = expanded.filter((pattern) => pattern[0] !== "!");
  const excluded = expanded.filter((pattern) => pattern[0] === "!").map((pattern) => pattern.slice(1));
  return {
    included: (included.length > 0 ? included : [GLOBSTAR]).map(Glob.forPaths),
    excluded: excluded.map(Glob.forPaths),
  };
}

/**
 * @param {string} pattern
 * @param {string} branch
 * @returns {boolean}
 */
export function matchesBranch(pattern, branch) {
  return (
    pattern === branch || expandGlobs([pattern]).some((glob) => new Glob(glob.split("/")).matches(branch.split("/")))
  );
}
