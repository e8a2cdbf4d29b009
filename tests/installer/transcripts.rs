//! Whole outputs, as a person sees them. `SNAPSHOTS=overwrite cargo test` rewrites `transcripts/`.

use std::fmt::Write;

use snapbox::{Data, assert_data_eq};

use crate::sandbox::{CONFIG, INDEX, Sandbox, VERSION, fixture, in_repository};

/// Runs `commands` in turn, asserts the exit code beside each, and compares all that they print with the transcript of that name.
#[track_caller]
fn assert_transcript(name: &str, project: &Sandbox, commands: &[(&str, i32)]) {
    let mut transcript = String::new();
    for (command, code) in commands {
        let run = project.run(command).exits(*code);
        writeln!(transcript, "$ opencode-toolkit {command}\n{}{}[exit {code}]\n", run.stdout, run.stderr).unwrap();
    }
    let transcript = transcript.replace(VERSION, "VERSION").replace(fixture("").to_str().unwrap(), "/bin/");
    // How many files the package has is no part of the wording.
    let words: Vec<_> = transcript.split(' ').collect();
    let hide = |(index, word): (usize, &&'_ str)| {
        let is_size = words.get(index + 1) == Some(&"files") && word.parse::<u32>().is_ok_and(|number| number > 9);
        if is_size { "N".to_owned() } else { (*word).to_owned() }
    };
    let transcript = words.iter().enumerate().map(hide).collect::<Vec<_>>().join(" ");
    let expected = in_repository(&format!("tests/installer/transcripts/{name}.txt"));
    assert_data_eq!(transcript, Data::read_from(&expected, None).raw());
}

#[test]
fn from_install_to_uninstall() {
    let project = Sandbox::with(&[
        ("opencode.jsonc", "{\n  // The team's.\n  \"model\": \"m\"\n}\n"),
        (".gitignore", "dist\n.opencode\n"),
    ]);
    let commands = [
        "status",
        "install --dry-run",
        "install --rules-dir docs/rules",
        "install",
        "config set memory.enabled true --dry-run",
        "config add autoDiscovery.patterns GEMINI.md",
        "config get autoDiscovery.patterns",
        "status",
        "uninstall",
        "uninstall",
    ];
    assert_transcript("lifecycle", &project, &commands.map(|command| (command, 0)));
}

#[test]
fn an_old_and_edited_install() {
    let project = Sandbox::outdated();
    project.write(INDEX, "mine");
    assert_transcript(
        "edited",
        &project,
        &[("status --check", 1), ("update", 1), ("update --force --dry-run", 0), ("update --force", 0)],
    );
}

#[test]
fn many_projects() {
    let legacy = "{ \"plugin\": [\"opencode-toolkit@1\"] }\n";
    let project = Sandbox::with(&[
        ("a/opencode.json", legacy),
        ("a/web/opencode.json", legacy),
        ("b/opencode.json", legacy),
        ("c/opencode.json", "{ 'plugin': ['opencode-toolkit'] }"),
    ]);
    assert_transcript("recursive", &project, &[("update -r", 1), ("status -r", 1), ("uninstall -r", 1)]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a shell script for OpenCode")]
fn a_checkup_under_a_global_copy() {
    let project = Sandbox::with_config(r#"{ "plugins": ["opencode-rules", "-"] }"#);
    project.write(&format!("{CONFIG}c"), "// Nothing yet.\n");
    assert_transcript("checkup", &project, &[("install --global", 0), ("install", 0), ("status", 0), ("doctor", 1)]);
}
