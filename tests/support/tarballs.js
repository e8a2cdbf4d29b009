import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const PACK_NPM = fileURLToPath(new URL("../../scripts/pack-npm", import.meta.url));

/** Packs a debug build for this machine into `directory`. Gives each package's tarball and manifest. */
export function packTarballs(directory) {
  const paths = execFileSync(PACK_NPM, [directory, "--debug"], { encoding: "utf8", stdio: "pipe" }).trim().split("\n");
  const [launcher, platform] = paths.map((path) => ({
    path,
    manifest: JSON.parse(execFileSync("tar", ["-xzOf", path, "package/package.json"])),
  }));
  return { launcher, platform };
}
