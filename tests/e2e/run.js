// Runs the e2e tests, or the files given, against each OpenCode version.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildToolkit, fetchOpenCode } from "./harness/binaries.js";

const DEFAULT_VERSIONS = ["2.0.24", "2.1.2", "2.2.5"];

const here = fileURLToPath(new URL(".", import.meta.url));
const requested = process.env.OPENCODE_E2E_VERSIONS?.match(/[^\s,]+/g);
const args = process.argv.slice(2);
if (args.every((arg) => arg.startsWith("--"))) {
  const tests = readdirSync(here).filter((name) => name.endsWith(".test.js"));
  args.push(...tests.map((name) => join(here, name)));
}
const toolkit = process.env.OPENCODE_E2E_TOOLKIT ?? buildToolkit();

function verify(version) {
  let binary;
  try {
    binary = fetchOpenCode(version);
  } catch (error) {
    return `FAILED: it could not be fetched: ${error.message}`;
  }
  if (!binary) return `${requested ? "FAILED" : "NOT VERIFIED"}: the registry does not have this version`;
  console.log(`\nOpenCode ${version}`);
  const { status } = spawnSync(process.execPath, ["--test", "--test-reporter=spec", ...args], {
    stdio: "inherit",
    env: { ...process.env, OPENCODE_E2E_BINARY: binary, OPENCODE_E2E_TOOLKIT: toolkit },
  });
  return status === 0 ? "passed" : "FAILED";
}

const results = (requested ?? DEFAULT_VERSIONS).map((version) => ({ version, outcome: verify(version) }));
console.log("\nEnd-to-end summary");
for (const { version, outcome } of results) console.log(`  OpenCode ${version}: ${outcome}`);

const anyPassed = results.some(({ outcome }) => outcome === "passed");
if (!anyPassed) console.log("  No version passed.");
if (!anyPassed || results.some(({ outcome }) => outcome.startsWith("FAILED"))) process.exitCode = 1;
