//! The package's files: updating them, edits to them, and the receipt.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sandbox::{CONFIG, INDEX, RECEIPT, Sandbox, VERSION};

#[test]
fn update_replaces_adds_and_retires_files_and_keeps_the_entry() {
    let config = r#"{ "plugins": [{ "package": "./.opencode/toolkit/", "options": { /* mine */ "a": 1 } }] }"#;
    let project = Sandbox::outdated();
    project.write(CONFIG, config).succeed("update").says(&format!("0.0.1 -> {VERSION}"));
    project.assert_current(".opencode/toolkit");
    assert_eq!(project.read(CONFIG), config);
}

#[test]
fn a_format_1_receipt_still_undoes_its_install() {
    let project = Sandbox::outdated();
    project.succeed("uninstall");
    assert_eq!(project.snapshot(), Sandbox::with_config("{\n  \"model\": \"m\"\n}\n").snapshot());
}

#[test]
fn update_with_nothing_installed_points_to_install() {
    Sandbox::with_config("{}").refuse("update").says("run `opencode-toolkit install`");
}

#[test]
fn update_does_not_bring_back_an_entry_that_was_taken_out() {
    let project = Sandbox::installed();
    project.write(CONFIG, "{ /* \"plugins\": [\"./.opencode/toolkit\"] */ }");
    project.leaves_alone("update", 0).says("to add the entry, run `opencode-toolkit install`");
}

#[test]
fn an_unmanaged_file_is_never_overwritten() {
    let project = Sandbox::with(&[(INDEX, "mine")]);
    for command in ["install", "install --force"] {
        project.refuse(command).says("in the way:\n    /project/.opencode/toolkit/index.js");
    }
    Sandbox::new().mkdir(INDEX).refuse("install").says("in the way");
    Sandbox::with(&[(".opencode/toolkit", "mine")]).refuse("install").says("is not a directory");

    let project = Sandbox::outdated();
    project.edit_receipt(|receipt| drop(receipt["files"].as_object_mut().unwrap().remove("index.js")));
    project.refuse("update --force").says("in the way");
}

#[test]
fn an_edited_file_stops_every_change() {
    let project = Sandbox::installed();
    for command in ["install", "update", "uninstall"] {
        let run = project.write(INDEX, "mine").refuse(command);
        run.says("edited:\n    /project/.opencode/toolkit/index.js")
            .says("`--force`")
            .says("the line `.opencode/toolkit/`");
    }
}

#[test]
fn force_backs_up_edited_files_and_overwrites_no_backup() {
    let project = Sandbox::outdated();
    project
        .write(".opencode/toolkit/retired/old.js", "first")
        .succeed("update --force --quiet")
        .says("/project/.opencode/toolkit-backup/retired/old.js");
    project.assert_current(".opencode/toolkit");
    project.write(INDEX, "second").succeed("uninstall --force").says("/project/.opencode/toolkit-backup-2/index.js");
    assert_eq!(project.read(".opencode/toolkit-backup/retired/old.js"), "first");
    assert_eq!(project.read(".opencode/toolkit-backup-2/index.js"), "second");
    assert!(!project.exists(".opencode/toolkit"));
}

#[test]
fn a_checkout_with_other_line_ends_is_no_edit() {
    let with_crlf = |project: Sandbox| {
        for path in [INDEX, RECEIPT] {
            project.write(path, project.read(path).replace('\n', "\r\n"));
        }
        project
    };
    with_crlf(Sandbox::installed()).leaves_alone("update", 0);
    with_crlf(Sandbox::outdated()).succeed("update");
    with_crlf(Sandbox::installed()).succeed("uninstall");
}

#[test]
fn what_is_missing_is_restored() {
    for missing in [INDEX, RECEIPT, ".opencode/toolkit", ".opencode"] {
        let project = Sandbox::installed();
        project.remove(missing).succeed("update");
        project.assert_current(".opencode/toolkit");
    }
}

#[test]
fn no_path_in_a_receipt_reaches_outside_the_package() {
    let project = Sandbox::outdated();
    let absolute = project.write("old.js", "// old 0.0.1\n").path("old.js").display().to_string();
    let original = project.json(RECEIPT)["files"]["retired/old.js"].clone();
    for path in
        ["../../old.js", "retired/../../../old.js", &absolute, "..\\..\\old.js", "C:old.js", "", ".", "receipt.json"]
    {
        project.edit_receipt(|receipt| receipt["files"] = json!({ path: original }));
        for command in ["update --force", "uninstall --force"] {
            project.refuse(command).says("is not a path within the package");
        }
    }
}

#[test]
fn a_receipt_cannot_claim_the_project_itself() {
    let project = Sandbox::new();
    project.remove(".git").succeed("install");
    project.edit_receipt(|receipt| receipt["created"]["directories"] = json!(99)).succeed("uninstall");
    assert!(project.exists("."));
}

#[test]
fn a_corrupt_receipt_is_refused_with_a_way_forward() {
    let project = Sandbox::installed();
    for receipt in ["", "<<<<<<< HEAD", "[]", r#"{"format": 1}"#, r#"{"format": 0}"#] {
        project.write(RECEIPT, receipt).refuse("uninstall").says("is corrupt").says("move `.opencode/toolkit` away");
    }
    project.remove(".opencode/toolkit").succeed("install");
    project.edit_receipt(|receipt| receipt["files"] = (0..1001).map(|name| (name.to_string(), "")).collect());
    project.refuse("update").says("more than 1000 files");
}

#[test]
fn a_newer_format_is_refused_even_with_force() {
    Sandbox::installed()
        .write(RECEIPT, r#"{"format": 3}"#)
        .refuse("update --force")
        .says("has format 3")
        .says("upgrade");
}

#[test]
fn a_downgrade_needs_force() {
    let project = Sandbox::outdated();
    project.edit_receipt(|receipt| receipt["version"] = json!("99.0.0"));
    project.refuse("update").says(&format!("from 99.0.0 to {VERSION}")).says("update --force");
    project.succeed("update --force");
    project.assert_current(".opencode/toolkit");
}
