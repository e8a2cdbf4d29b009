// Facts about the machine and the project that hold for a whole session.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isSwitchedOn } from "../../support/environment.js";
import { readText } from "../../support/text-file.js";

/** @type {Record<string, string[]>} */
const MARKERS = {
  node: ["package.json"],
  python: ["pyproject.toml", "requirements.txt", "setup.py", "setup.cfg", "Pipfile"],
  go: ["go.mod", "go.work"],
  rust: ["Cargo.toml"],
  monorepo: ["pnpm-workspace.yaml", "lerna.json", "nx.json", "turbo.json", "rush.json", "go.work"],
  "browser-extension": [],
};

/** @type {Record<string, Record<string, RegExp>>} files that are a marker only if they say so */
const MARKED_CONTENT = {
  monorepo: { "package.json": /"workspaces"\s*:/, "Cargo.toml": /^\[workspace\]/m },
  "browser-extension": { "manifest.json": /"manifest_version"\s*:/ },
};

const CI_VARIABLES = [
  "CONTINUOUS_INTEGRATION",
  "BUILD_NUMBER",
  "GITHUB_ACTIONS",
  "GITLAB_CI",
  "CIRCLECI",
  "TRAVIS",
  "JENKINS_URL",
  "BUILDKITE",
  "TEAMCITY_VERSION",
  "TF_BUILD",
];

export const PROJECT_KINDS = Object.keys(MARKERS);

/**
 * @param {string} root
 * @returns {string[]}
 */
export function projectKinds(root) {
  return PROJECT_KINDS.filter(
    (kind) =>
      MARKERS[kind].some((name) => existsSync(join(root, name))) ||
      Object.entries(MARKED_CONTENT[kind] ?? {}).some(([name, mark]) => fileMatches(join(root, name), mark)),
  );
}

/**
 * @param {string} path
 * @param {RegExp} mark
 * @returns {boolean}
 */
function fileMatches(path, mark) {
  try {
    return mark.test(readText(path));
  } catch {
    return false;
  }
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @returns {boolean}
 */
export function isCI(env) {
  return env.CI === undefined ? CI_VARIABLES.some((name) => isSwitchedOn(env[name])) : isSwitchedOn(env.CI);
}
