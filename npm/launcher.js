#!/usr/bin/env node
// Starts the binary from this platform's package, and ends as it ends.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";

/** @type {NodeJS.Signals[]} */
const PASSED_ON = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"];
const FROM_SOURCE = "build it from source with `cargo install`";

const require = createRequire(import.meta.url);

/** @type {(cause: string, help: string) => never} */
function fail(cause, help) {
  process.stderr.write(`error: ${cause}\n  help: ${help}\n`);
  process.exit(1);
}

/** @type {() => string} */
function findBinary() {
  const { name, version, optionalDependencies } = require("./package.json");
  const platform = `${process.platform}-${process.arch}`;
  const carrier = `${name}-${platform}`;
  if (!(carrier in optionalDependencies)) {
    const supported = Object.keys(optionalDependencies).map((other) => other.slice(name.length + 1));
    fail(`${name} has no binary for ${platform}, only for ${supported.join(", ")}`, FROM_SOURCE);
  }
  try {
    return require.resolve(`${carrier}/${name}${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(
      `the package \`${carrier}\`, which holds the binary, is not installed`,
      `install its version ${version} beside ${name}; npm leaves it out under \`--omit=optional\``,
    );
  }
}

const binary = findBinary();
// Listening comes first, or a signal could end this process and leave the binary running.
for (const signal of PASSED_ON) process.on(signal, () => child.kill(signal));
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });

child.on("error", (error) => fail(`cannot run \`${binary}\`: ${error.message}`, `reinstall it, or ${FROM_SOURCE}`));
child.on("exit", (code, signal) => {
  // The shell's code stands in for a signal that Node outlives, such as SIGPIPE.
  process.exitCode = signal ? 128 + constants.signals[signal] : (code ?? 1);
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
});
