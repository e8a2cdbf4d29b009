use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sandbox::{CONFIG, GLOBAL, INDEX, RECEIPT, Sandbox};

#[test]
fn what_install_created_goes_and_what_was_there_stays() {
    for directory in [".", ".opencode", ".opencode/toolkit"] {
        let project = Sandbox::new();
        let before = project.mkdir(directory).snapshot();
        project.succeed("install");
        project.succeed("uninstall");
        assert_eq!(project.snapshot(), before);
    }
}

#[test]
fn with_nothing_installed_there_is_nothing_to_do() {
    Sandbox::with_config("{}").leaves_alone("uninstall", 0).says("is not installed");
}

#[test]
fn the_users_files_stay_with_their_directories() {
    for file in [".opencode/rules/a.md", ".opencode/toolkit/notes.md", ".opencode/toolkit/retired/mine.js"] {
        let project = Sandbox::outdated();
        project.write(file, "mine").succeed("uninstall");
        assert_eq!(
            project.snapshot(),
            Sandbox::with(&[(CONFIG, "{\n  \"model\": \"m\"\n}\n"), (file, "mine")]).snapshot()
        );
    }
}

#[test]
fn every_spelling_of_our_directory_goes_and_nothing_else() {
    let project = Sandbox::installed();
    let absolute = project.path(".opencode/toolkit").display().to_string();
    let url =
        format!("file:///{}", absolute.trim_start_matches('/').replace('\\', "/").replace("toolkit", "tool%6Bit"));
    let ours =
        json!(["./.opencode/toolkit/", "./x/../.opencode//toolkit", "../project/.opencode/toolkit", absolute, url]);
    let others =
        json!(["opencode-toolkit", ".opencode/toolkit", "./toolkit", "./.opencode/toolkit-old", "./.opencode"]);
    project.write(CONFIG, json!({ "plugin": ours, "plugins": others }).to_string());
    project.write(".opencode/opencode.json", r#"{"plugin": [["./toolkit"]]}"#).succeed("uninstall").says("still names");
    assert_eq!(project.json(CONFIG), json!({ "plugin": [], "plugins": others }));
    assert_eq!(project.json(".opencode/opencode.json"), json!({ "plugin": [] }));
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn an_entry_that_leads_to_our_directory_through_a_link_goes() {
    let project = Sandbox::installed();
    project.link("alias", ".opencode/toolkit").write(CONFIG, r#"{"plugins": ["a", "./alias"]}"#).succeed("uninstall");
    assert_eq!(project.read(CONFIG), r#"{"plugins": ["a"]}"#);
}

#[test]
fn a_removed_entry_with_options_is_printed() {
    let entry = r#"{ "package": "./.opencode/toolkit", "options": { /* why */ "a": 1 } }"#;
    Sandbox::installed().write(CONFIG, format!(r#"{{"plugins": [{entry}]}}"#)).succeed("uninstall --quiet").says(entry);
}

#[test]
fn an_entry_without_a_directory_is_removed() {
    let project = Sandbox::with_config(r#"{"plugins": ["a", "./.opencode/toolkit"]}"#);
    project.succeed("uninstall");
    assert_eq!(project.read(CONFIG), r#"{"plugins": ["a"]}"#);
}

#[test]
fn without_a_receipt_no_file_is_deleted() {
    let project = Sandbox::installed();
    project.remove(RECEIPT).succeed("uninstall").says("has no receipt");
    assert!(project.exists(INDEX));
}

#[test]
fn a_cli_json_that_names_the_package_is_reported_and_left() {
    let project = Sandbox::installed();
    let (path, contents) =
        (format!("{GLOBAL}/cli.json"), json!({ "plugins": [{ "package": project.path(".opencode/toolkit") }] }));
    project
        .write(&path, contents.to_string())
        .succeed("uninstall")
        .says("cli.json:1:13` still names the removed package");
    assert_eq!(project.json(&path), contents);
}

#[test]
fn the_note_on_saved_memory_needs_memory_to_have_been_configured() {
    Sandbox::installed().succeed("uninstall").omits("sqlite3");
    for commands in [
        &["install --memory session"][..],
        &["install --memory project", "update --memory off"],
        &["install --global --memory session", "install"],
    ] {
        let project = Sandbox::new();
        for command in commands {
            project.succeed(command);
        }
        project.succeed("uninstall").says("sqlite3");
    }
}

#[test]
fn a_list_of_instructions_that_migrate_empties_goes_and_comes_back_byte_for_byte() {
    for (config, stays) in [
        (r#"{"instructions":["PATH"]}"#, false),
        ("{\n\t\"instructions\": [\n\t\t\"PATH\"\n\t]\n}\n", false),
        ("{\r\n    \"a\": 1,\r\n    \"instructions\": [ \"PATH\" ],\r\n    // Why.\r\n    \"b\": 2,\r\n}", false),
        (r#"{ "plugins": ["other"], "instructions": ["PATH"] }"#, false),
        ("{\n  // Ours.\n  \"instructions\": [\"PATH\"]\n}", true),
    ] {
        let project = Sandbox::with_config(config.replace("PATH", ".opencode/rules/a.md"));
        let before = project.write(".opencode/rules/a.md", "Use tabs.").snapshot();
        project.run_on_node("migrate").exits(0);
        assert_eq!(project.json(CONFIG).get("instructions"), stays.then_some(&json!([])), "{config}");
        project.succeed("config set rulesBeforeWrite true");
        project.succeed("uninstall");
        assert_eq!(project.snapshot(), before);
    }
}

#[test]
fn the_record_of_an_emptied_list_can_put_back_nothing_but_the_list() {
    let project = Sandbox::with_config("{}");
    project.succeed("install");
    let list = json!({ "before": "absent", "space": r#""/etc/passwd"], "shell": ["# });
    let record = json!([{ "config": CONFIG, "entries": ["a.md"], "cuts": [], "list": list }]);
    project.edit_receipt(|receipt| (receipt["format"], receipt["instructions"]) = (json!(2), record.clone()));
    project.succeed("uninstall");
    assert_eq!(project.json(CONFIG), json!({ "instructions": ["a.md"] }));
}
