import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeFiles } from "../support/files.js";

// The tests set HOME, which this variable of a developer's would overrule.
delete process.env.CLAUDE_CONFIG_DIR;

/** A directory holding `files`, removed when the test ends. */
export function scratch(t, files = {}) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "toolkit-unit-")));
  t.after(() => rmSync(directory, { recursive: true }));
  writeFiles(directory, files);
  return directory;
}
