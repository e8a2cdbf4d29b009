//! Other runs and other programs at work in the same project.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sandbox::{CONFIG, INDEX, Sandbox, write_steps};
use crate::system;

fn first_line_of_stderr(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

#[test]
fn a_run_waits_for_the_lock_and_then_reads_afresh() {
    let project = Sandbox::with_config("{}");
    let lock = system::lock(&project.root);
    let mut child = project.command("install").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(first_line_of_stderr(&mut child).contains("Waiting for another run"));
    assert!(!project.exists(".opencode"));
    project.write(CONFIG, r#"{"model": "m"}"#);
    system::unlock(lock);
    assert!(child.wait().unwrap().success());
    assert_eq!(project.read(CONFIG), r#"{"model": "m", "plugins": ["./.opencode/toolkit"]}"#);
}

/// Starts eight runs at once, in each of `projects` in turn, which all edit `config`.
fn assert_no_change_is_lost(project: &Sandbox, projects: &[&str], config: &str) {
    let start = |(number, directory)| {
        project.command(&format!("install -q -C {directory} --rules-dir {number}")).spawn().unwrap()
    };
    let children: Vec<_> = (0..8).zip(projects.iter().cycle()).map(start).collect();
    for mut child in children {
        assert!(child.wait().unwrap().success());
    }
    let mut directories = project.json(config)["plugins"][0]["options"]["additionalRuleDirectories"].take();
    directories.as_array_mut().unwrap().sort_by_key(ToString::to_string);
    assert_eq!(directories, json!(["0", "1", "2", "3", "4", "5", "6", "7"]));
    project.assert_current(&format!("{}/.opencode/toolkit", projects[0]));
}

#[test]
fn concurrent_runs_lose_none_of_each_others_changes() {
    assert_no_change_is_lost(&Sandbox::with_config("{}"), &["."], CONFIG);
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn two_projects_that_share_a_config_take_turns_too() {
    let project = Sandbox::with(&[("shared/config.json", "{}")]);
    project.link("a/opencode.json", "../shared/config.json").link("b/opencode.json", "../shared/config.json");
    assert_no_change_is_lost(&project, &["a", "b"], "shared/config.json");
}

/// Pauses `command` at each write step, and writes `path` there if it still has its old contents.
fn assert_never_overwritten(command: &str, path: &str) {
    let mut refusals = 0;
    for step in write_steps() {
        let project = Sandbox::outdated();
        let old = project.read(path);
        let mut paused = project.command(command);
        paused
            .env("OPENCODE_TOOLKIT_FAULT", format!("pause:{step}"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = paused.spawn().unwrap();
        assert_eq!(first_line_of_stderr(&mut child), "paused\n");
        if !project.exists(path) || project.read(path) != old {
            assert!(child.wait_with_output().unwrap().status.success());
            break;
        }
        project.write(path, "saved meanwhile");
        project.outcome(&child.wait_with_output().unwrap()).exits(1).says("was changed by another program");
        assert_eq!(project.snapshot(), Sandbox::outdated().write(path, "saved meanwhile").snapshot(), "at step {step}");
        refusals += 1;
    }
    assert!(refusals > 3);
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "a release build has no fault injection")]
fn a_file_that_changed_since_it_was_read_is_not_overwritten() {
    assert_never_overwritten("uninstall", CONFIG);
    assert_never_overwritten("uninstall", INDEX);
}
