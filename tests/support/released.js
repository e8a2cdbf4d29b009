// The project in which the released plugin's sessions ran.
import { hook, link, ownRules } from "./files.js";

/** The commits of 0.1.0 and 0.2.0, which wrote ledgers of formats 1 and 2. */
export const RELEASES = ["3354c07", "0e98ac8"];

export const FILES = {
  ...ownRules({
    always: "",
    model: "model: m",
    ts: "globs: '*.ts'",
    deploy: "keywords: deploy",
    undone: "alwaysApply: false",
    both: "globs: '*.rs'\nkeywords: ship\nmatch: all",
    fired: hook("type: PostToolUse", "tool: shell"),
  }),
  "web/AGENTS.md": "[[web]]",
  "web/.cursor/rules/a.md": "[[package]]",
  "shared.md": "[[linked]]",
  "lib/CLAUDE.md": link("../shared.md"),
};
