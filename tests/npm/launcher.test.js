// The npm packages as a user gets them: from tarballs, offline, outside the checkout, with no Rust.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { link, writeFiles } from "../support/files.js";
import { PACK_NPM, packTarballs } from "../support/tarballs.js";

const { version } = JSON.parse(readFileSync(new URL("../../src/plugin/package.json", import.meta.url)));
const PLATFORM = `${process.platform}-${process.arch}`;

const scratch = mkdtempSync(join(tmpdir(), "toolkit npm-"));
const env = { HOME: join(scratch, "home"), PATH: join(scratch, "bin") };
let tarballs;
let launcher;

const newDirectory = () => mkdtempSync(join(scratch, "directory-"));
const run = (program, args, options) => spawnSync(program, args, { env, encoding: "utf8", cwd: scratch, ...options });

function npm(args, cwd = scratch) {
  const { status, stdout, stderr } = run("npm", ["--offline", "--no-audit", "--no-fund", ...args], { cwd });
  assert.equal(status, 0, stderr);
  return stdout;
}

/** Gives the directory that they went into. */
function installGlobally(...packages) {
  const prefix = newDirectory();
  npm(["install", "--global", "--prefix", prefix, ...packages.map(({ path }) => path)]);
  return prefix;
}

before(() => {
  const find = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
  writeFiles(env.PATH, { node: link(process.execPath), npm: link(find("npm")), sh: link(find("sh")) });
  mkdirSync(env.HOME);
  tarballs = packTarballs(join(scratch, "tarballs"));
  launcher = join(installGlobally(tarballs.launcher, tarballs.platform), "bin/opencode-toolkit");
});
after(() => rmSync(scratch, { recursive: true }));

test("with no target, the launcher and this machine's platform are packed", () => {
  assert.deepEqual(readdirSync(join(scratch, "tarballs")).sort(), [
    `opencode-toolkit-${version}.tgz`,
    `opencode-toolkit-${PLATFORM}-${version}.tgz`,
  ]);
  const { os, cpu } = tarballs.platform.manifest;
  assert.deepEqual([os, cpu], [[process.platform], [process.arch]]);
});

test("the six platforms are optional dependencies of this version, and nothing runs at install", () => {
  const names = ["darwin", "linux", "win32"].flatMap((os) => [`${os}-arm64`, `${os}-x64`]);
  assert.deepEqual(
    tarballs.launcher.manifest.optionalDependencies,
    Object.fromEntries(names.map((name) => [`opencode-toolkit-${name}`, version])),
  );
  for (const { manifest } of Object.values(tarballs)) {
    assert.deepEqual([manifest.scripts, manifest.dependencies], [undefined, undefined]);
  }
});

test("a global install puts the plugin into a project and takes it out again", () => {
  const project = newDirectory();
  assert.equal(run("cargo", ["--version"]).error.code, "ENOENT");
  assert.equal(run(launcher, ["--version"]).stdout, `opencode-toolkit ${version}\n`);
  for (const command of [["install"], ["status", "--check"]]) {
    assert.equal(run(launcher, command, { cwd: project }).status, 0);
  }
  assert.ok(existsSync(join(project, ".opencode/toolkit/index.js")));
  assert.equal(run(launcher, ["uninstall"], { cwd: project }).status, 0);
  assert.deepEqual(readdirSync(project), []);
});

test("as a project's dependency it runs through npm exec", () => {
  const project = newDirectory();
  writeFiles(project, { "package.json": {} });
  npm(["install", "--save-dev", tarballs.launcher.path, tarballs.platform.path], project);
  assert.equal(npm(["exec", "--", "opencode-toolkit", "--version"], project), `opencode-toolkit ${version}\n`);
});

test("arguments arrive as they were given", () => {
  const directory = join(newDirectory(), `it's "$HOME" *; é`);
  mkdirSync(directory);
  assert.equal(run(launcher, ["install", "-C", directory]).status, 0);
  assert.ok(existsSync(join(directory, "opencode.json")));
});

test("exit codes and both streams are passed on", () => {
  const cwd = newDirectory();
  const refused = run(launcher, ["update"], { cwd });
  assert.deepEqual([refused.status, refused.stdout], [1, ""]);
  assert.match(refused.stderr, /^error: /);
  const misused = run(launcher, ["frobnicate", "--json"], { cwd });
  assert.deepEqual([misused.status, JSON.parse(misused.stdout).error.code, misused.stderr], [2, "usage", ""]);
});

/** Starts an install that waits for a line of input before its first write. */
async function pausedInstall(cwd) {
  const child = spawn(launcher, ["install"], { cwd, env: { ...env, OPENCODE_TOOLKIT_FAULT: "pause:1" } });
  const [data] = await once(child.stderr, "data");
  assert.equal(data.toString(), "paused\n");
  return child;
}

test("input is passed on", async () => {
  const child = await pausedInstall(newDirectory());
  child.stdin.write("\n");
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) {
  test(`${signal} ends the binary, and then the launcher by the same signal`, async () => {
    const project = newDirectory();
    const child = await pausedInstall(project);
    child.kill(signal);
    // Its input closes with the launcher, so a binary that lived on would install before this event.
    assert.deepEqual(await once(child, "close"), [null, signal]);
    assert.deepEqual(readdirSync(project), []);
  });
}

test("an unsupported platform is named, with those that are supported", () => {
  const pretend = 'data:text/javascript,Object.defineProperty(process, "arch", { value: "riscv64" })';
  const { status, stderr } = run("node", ["--import", pretend, launcher]);
  assert.equal(status, 1);
  assert.equal(
    stderr,
    `error: opencode-toolkit has no binary for ${process.platform}-riscv64, only for darwin-arm64, darwin-x64, linux-arm64, linux-x64, win32-arm64, win32-x64
  help: build it from source with \`cargo install\`\n`,
  );
});

test("a missing platform package is named", () => {
  const { status, stderr } = run(join(installGlobally(tarballs.launcher), "bin/opencode-toolkit"), []);
  assert.equal(status, 1);
  assert.equal(
    stderr,
    `error: the package \`opencode-toolkit-${PLATFORM}\`, which holds the binary, is not installed
  help: install its version ${version} beside opencode-toolkit; npm leaves it out under \`--omit=optional\`\n`,
  );
});

test("a binary that cannot be run is named", () => {
  const prefix = installGlobally(tarballs.launcher, tarballs.platform);
  chmodSync(join(prefix, `lib/node_modules/opencode-toolkit-${PLATFORM}/opencode-toolkit`), 0o644);
  const { status, stderr } = run(join(prefix, "bin/opencode-toolkit"), []);
  assert.equal(status, 1);
  assert.match(stderr, /^error: cannot run `.+opencode-toolkit`: .+EACCES\n {2}help: reinstall it/);
});

test("pack-npm refuses bad usage before it writes anything", () => {
  const out = join(scratch, "refused");
  const cases = [
    [[], "OUT_DIR is missing"],
    [[out, "--target"], "--target needs a triple"],
    [[out, "--fast"], "there is no flag --fast"],
    [[out, "--target", "x86_64-unknown-freebsd"], "the launcher knows no package for x86_64-unknown-freebsd"],
  ];
  for (const [args, cause] of cases) {
    const { status, stderr } = run(PACK_NPM, args, { env: process.env });
    assert.deepEqual([status, stderr.split("\n")[0]], [2, `error: ${cause}`]);
  }
  assert.ok(!existsSync(out));
});
