//! What every command does alike.

use std::fs::File;

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sandbox::{CONFIG, Sandbox, VERSION};

/// Lists every command that the parser has, with the arguments that it needs, in an order in which all succeed.
fn every_command(project: &Sandbox) -> Vec<String> {
    let help = project.succeed("--help").stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let mut names: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    names.sort_by_key(|name| (*name != "install", *name == "uninstall"));
    assert_eq!((names.first(), names.last()), (Some(&"install"), Some(&"uninstall")));
    let with_arguments = |name| match name {
        "migrate" => "migrate --only v1-settings",
        "config" => "config get",
        "completions" => "completions bash",
        _ => name,
    };
    names.into_iter().map(with_arguments).map(str::to_owned).collect()
}

#[test]
fn every_command_has_json_a_directory_and_examples() {
    let project = Sandbox::new();
    for command in every_command(&project) {
        let report = project.succeed(&format!("-C . {command} --json")).json();
        assert_eq!(
            json!([report["command"], report["ok"], report["error"]]),
            json!([command.split(' ').next(), true, null])
        );
        project.succeed(&format!("{} --help", command.split(' ').next().unwrap())).says("Examples:");
    }
}

#[test]
fn a_change_has_the_documented_json() {
    let project = Sandbox::installed();
    project.write(CONFIG, "{\"plugins\": [\"opencode-toolkit\"]}\n");
    let config = "/project/opencode.json";
    let diff = "--- a/opencode.json\n+++ b/opencode.json\n@@ -1 +1 @@\n-{\"plugins\": [\"opencode-toolkit\"]}\n+{\"plugins\": [\"./.opencode/toolkit\"]}\n";
    let mut report = project.leaves_alone("update --dry-run --json", 0).json();
    report["changes"].as_array_mut().unwrap().retain(|change| change["kind"] != "package");
    let expected = json!({
        "command": "update",
        "ok": true,
        "error": null,
        "project": { "root": "/project", "scope": "project" },
        "dryRun": true,
        "changed": true,
        "previousVersion": VERSION,
        "version": VERSION,
        "entry": { "config": config, "spec": "./.opencode/toolkit", "package": "/project/.opencode/toolkit", "options": {} },
        "changes": [{ "action": "modify", "kind": "config", "path": config, "link": null, "diff": diff }],
        "migratedEntries": [{ "config": config, "spec": "opencode-toolkit", "source": "\"opencode-toolkit\"" }],
        "removedEntries": [],
        "restoredInstructions": [],
        "backups": [],
        "notices": [],
    });
    assert_eq!(report, expected);
}

#[test]
fn an_error_has_the_documented_json() {
    let error = json!({
        "severity": "error",
        "code": "wrong-type",
        "message": "cannot use `/project/opencode.json:1:13`: `plugins` is not a list",
        "details": [],
        "fix": "make it a list, then run the command again",
        "path": "/project/opencode.json",
        "line": 1,
        "column": 13,
    });
    let expected = json!({ "command": "install", "ok": false, "error": error, "project": { "root": "/project", "scope": "project" } });
    assert_eq!(Sandbox::with_config(r#"{"plugins": 1}"#).run("install --json").exits(1).json(), expected);
}

#[test]
fn bad_usage_exits_with_2() {
    let project = Sandbox::new();
    for arguments in [
        "",
        "frobnicate",
        "install --memory all",
        "install --recursive",
        "update --recursive --global",
        "-C . install --global",
    ] {
        project.leaves_alone(arguments, 2);
        assert_eq!(project.run(&format!("{arguments} --json")).exits(2).json()["error"]["code"], "usage");
    }
    project.succeed("--version").says(VERSION);
}

#[test]
fn quiet_prints_errors_only() {
    let project = Sandbox::with(&[(".cursor/rules/a.mdc", "")]);
    project.refuse("update --quiet");
    for command in every_command(&project).iter().filter(|command| !command.starts_with("completions")) {
        let run = project.succeed(&format!("{command} --quiet"));
        assert_eq!(run.stdout + &run.stderr, "");
    }
}

#[test]
fn colour_is_off_in_a_pipe_unless_it_is_forced_and_always_with_no_color() {
    let project = Sandbox::new();
    project.succeed("status").omits("\x1b");
    project.finish(project.command("status").env("CLICOLOR_FORCE", "1")).exits(0).says("\x1b[");
    project.finish(project.command("status").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")).exits(0).omits("\x1b");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let project = Sandbox::new();
    for command in every_command(&project).iter().map(String::as_str).chain(["status --json", "--help"]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        project.finish(project.command(command).stdout(writer)).exits(0).omits("error").omits("panicked");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/full")]
fn output_that_cannot_be_written_is_a_failure() {
    let project = Sandbox::new();
    project.finish(project.command("status").stdout(File::create("/dev/full").unwrap())).exits(1).says("cannot print");
}

#[test]
#[cfg_attr(windows, ignore = "needs control characters in a name")]
fn text_from_files_and_paths_stays_text() {
    let project = Sandbox::with(&[("it's \x1b[31m/opencode.json", "{} // \x1b]0;title\x07\u{9b}")]);
    for flags in ["", "--json"] {
        let mut command = project.command(&format!("install --dry-run -C \"it's \x1b[31m\" {flags}"));
        let run = project.finish(command.env("CLICOLOR_FORCE", "1")).exits(0).says("title");
        run.omits("\x1b]").omits("\x07").omits("\u{9b}").omits("s \x1b[31m");
    }
}

#[test]
fn a_path_in_a_suggested_command_is_quoted() {
    let quote = if cfg!(windows) { '"' } else { '\'' };
    let command = format!("opencode-toolkit install -C {quote}/project/a b;c{quote}");
    Sandbox::new().mkdir("a b;c").refuse("update -C 'a b;c'").says(&command);
}

#[test]
#[cfg_attr(windows, ignore = "needs a line break in a name")]
fn no_name_can_start_a_line_that_a_ci_runner_would_obey() {
    let directory = "a\n::error::directory";
    let entry = r#"{"package": "./.opencode/toolkit", "options": {"editors": []} /*
::error::comment */}"#;
    let project = Sandbox::new();
    for (path, contents) in [
        (".opencode/rules/b\n::error::rule.md", "See [this](gone.md). ".repeat(3000)),
        (".opencode/rules/c\r::error::broken.md", "---\nos: amiga\n---\nC.".into()),
        (".opencode/rules/::error::name.md", "D.".into()),
        (".cursor/rules/e\n::error::unloaded.mdc", "---\nalwaysApply: true\n---\nE.".into()),
        ("opencode.json", format!("{{\"plugins\": [{entry}]}}")),
    ] {
        project.write(&format!("{directory}/{path}"), contents);
    }
    let mut commands = every_command(&project);
    commands.splice(
        1..1,
        ["rules --all", "migrate --dry-run", "uninstall --dry-run", "check --format github"].map(str::to_owned),
    );
    for command in commands {
        let code = (command.starts_with("check")).into();
        let run = project.finish(project.command(&command).args(["-C", directory])).exits(code);
        let output = run.stdout + &run.stderr;
        let obeyed = output.split(['\n', '\r']).find(|line| line.trim_start().starts_with("::error::"));
        assert_eq!(obeyed, None, "{command}");
    }
}
