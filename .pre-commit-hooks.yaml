# Deleting or renaming any file can make a path in a rule stale, so the hooks run on every commit.
- id: opencode-toolkit-check
  name: opencode-toolkit check
  description: Lints the agent set-up. pre-commit builds the binary with Cargo.
  entry: opencode-toolkit check
  language: rust
  pass_filenames: false
  always_run: true

- id: opencode-toolkit-check-system
  name: opencode-toolkit check
  description: Lints the agent set-up with the `opencode-toolkit` that is on PATH.
  entry: opencode-toolkit check
  language: system
  pass_filenames: false
  always_run: true
