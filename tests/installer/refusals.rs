//! Configs that are refused, with nothing written.

use std::process::Command;

use pretty_assertions::assert_eq;

use crate::sandbox::{CONFIG, Sandbox};

const LIMIT: usize = 16 << 20;

#[test]
fn an_error_names_the_file_the_cause_and_the_next_step() {
    let run = Sandbox::with_config("{\n  \"a\": 1\n  \"b\": 2\n}").refuse("install");
    let expected = "error: cannot parse `/project/opencode.json:3:3`: expected `,` or `}`\n  help: correct it; OpenCode ignores the whole file until then\n";
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("", expected));
}

#[test]
fn every_command_refuses_what_opencode_would_ignore() {
    let deep = format!("{{\"a\": {}", "[".repeat(100_000));
    let cases: [(&[u8], &str); 6] = [
        (b"{'a': 1}", ":1:2`: single-quoted"),
        (b"\xFF\xFE{\0}\0", ":1:1`: the file is UTF-16"),
        (b"\n[]", ":2:1`: the top-level value is not an object"),
        (br#"{"plugins": "a"}"#, ":1:13`: `plugins` is not a list"),
        (br#"{"plugins": {env:LIST}}"#, ":1:13`: `plugins` is not a list"),
        (deep.as_bytes(), ":1:206`: arrays and objects are nested more than 200 deep"),
    ];
    let project = Sandbox::installed();
    for (config, cause) in cases {
        for command in ["install", "update", "uninstall", "status"] {
            project.write(CONFIG, config).refuse(command).says(&format!("opencode.json{cause}"));
        }
    }
}

#[test]
fn a_broken_config_is_passed_over_only_if_ours_is_plainly_another() {
    let project = Sandbox::with(&[(CONFIG, "{}"), ("opencode.jsonc", "{ broken")]);
    project.refuse("install");
    project.succeed("install --config opencode.json").says("warning: cannot parse");
    project.leaves_alone("update", 0).says("warning: cannot parse");
    project.write("opencode.jsonc", "{ broken opencode-toolkit").refuse("update");
}

#[test]
fn a_config_may_be_as_large_as_the_limit_and_no_larger() {
    let project = Sandbox::new();
    let of_size = |size: usize| format!("{{}}//{}", "x".repeat(size - 4));
    project.write(CONFIG, of_size(LIMIT + 1)).run("install").exits(1).says("the limit is 16 MiB");
    // With our entry it could not be read again.
    project.write(CONFIG, of_size(LIMIT)).run("install").exits(1).says("the limit is 16 MiB");
    assert!(!project.exists(".opencode"));
    project.succeed("status");
}

#[test]
fn a_directory_is_no_config() {
    Sandbox::new().mkdir(CONFIG).refuse("install").says("is a directory, not a regular file");
}

#[test]
#[cfg_attr(windows, ignore = "needs a FIFO")]
fn a_fifo_is_no_config() {
    let project = Sandbox::new();
    assert!(Command::new("mkfifo").arg(project.path(CONFIG)).status().unwrap().success());
    project.refuse("install").says("is a FIFO");
}

#[test]
fn a_read_only_config_is_refused_when_it_would_change() {
    Sandbox::with_config("{}").chmod(CONFIG, 0o444).refuse("install").says("`/project/opencode.json` is read-only");
    let project = Sandbox::outdated();
    project.chmod(CONFIG, 0o444).succeed("update");
    project.refuse("uninstall").says("read-only");
}

#[test]
fn a_config_outside_the_project_is_refused() {
    Sandbox::with(&[("../other.json", "{}")]).refuse("install --config ../other.json").says("is outside the project");
}
