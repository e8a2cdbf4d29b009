// The two programs under test: OpenCode from npm, and our own binary.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const CACHE = process.env.OPENCODE_E2E_CACHE ?? join(homedir(), ".cache/opencode-toolkit-e2e");
const PACKAGE = `@opencode/cli-${process.platform}-${process.arch}`;

/** Gives the binary's path, or undefined if the registry says that the version does not exist. */
export function fetchOpenCode(version) {
  const directory = join(CACHE, version);
  const binary = join(directory, "bin/opencode");
  if (existsSync(binary)) return binary;
  if (!publishedVersions().includes(version)) return undefined;

  mkdirSync(CACHE, { recursive: true });
  const staging = mkdtempSync(join(CACHE, "download-"));
  try {
    const archive = execFileSync("npm", ["pack", "--silent", `${PACKAGE}@${version}`], { cwd: staging });
    execFileSync("tar", ["-xzf", archive.toString().trim()], { cwd: staging });
    renameSync(join(staging, "package"), directory);
  } finally {
    rmSync(staging, { recursive: true });
  }
  return binary;
}

// Asking for the list tells a missing version from a registry that answers 404 to everything.
function publishedVersions() {
  const { status, stdout, stderr } = spawnSync("npm", ["view", PACKAGE, "versions", "--json"], { encoding: "utf8" });
  if (status !== 0) throw new Error(`cannot list the versions of ${PACKAGE}: ${stderr}`);
  return [JSON.parse(stdout)].flat();
}

/** Builds our binary and gives its path. */
export function buildToolkit(...cargoFlags) {
  const args = ["build", "--locked", "--message-format=json-render-diagnostics", ...cargoFlags];
  const messages = execFileSync("cargo", args, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: 2 ** 26 });
  const artifacts = messages
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return artifacts.find(({ executable, target }) => executable && target.name === "opencode-toolkit").executable;
}
