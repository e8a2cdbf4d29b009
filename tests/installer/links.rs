//! Symbolic and hard links.

use std::fs;

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sandbox::{CONFIG, ENTRY, INDEX, Sandbox};

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn a_symlinked_config_stays_a_link_and_its_target_is_named() {
    let project = Sandbox::with(&[("../dotfiles/real.json", "{}")]);
    let before = project.link(CONFIG, "../dotfiles/hop.json").link("../dotfiles/hop.json", "real.json").snapshot();
    project.succeed("install").says("opencode.json (a link to /dotfiles/real.json)");
    assert!(project.path(CONFIG).is_symlink());
    assert_eq!(project.json("../dotfiles/real.json"), json!({ "plugins": [ENTRY] }));
    project.succeed("uninstall");
    assert_eq!(project.snapshot(), before);
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn two_names_for_one_config_give_one_entry() {
    let project = Sandbox::with_config(r#"{"plugins": ["opencode-toolkit"]}"#);
    project.link("opencode.jsonc", CONFIG).succeed("update --config opencode.jsonc");
    assert_eq!(project.json(CONFIG), json!({ "plugins": [ENTRY] }));
    project.succeed("uninstall --config opencode.jsonc");
    assert_eq!(project.json(CONFIG), json!({ "plugins": [] }));
}

#[test]
#[cfg_attr(windows, ignore = "Rust cannot count hard links on Windows")]
fn a_hard_link_that_is_parted_is_reported() {
    let project = Sandbox::with_config("{}");
    fs::hard_link(project.path(CONFIG), project.path("twin.json")).unwrap();
    project.succeed("install").says("has other hard links");
    assert_eq!(project.read("twin.json"), "{}");
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn a_dangling_config_is_refused() {
    Sandbox::new().link(CONFIG, "absent.json").refuse("install").says("dangling symbolic link");
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn the_package_is_never_written_through_a_link() {
    for (path, target) in
        [(".opencode/toolkit", "../../outside"), (".opencode/toolkit", "absent"), (".opencode", "../outside")]
    {
        for command in ["install", "uninstall"] {
            Sandbox::new()
                .mkdir("../outside")
                .link(path, target)
                .refuse(command)
                .says(&format!("`/project/{path}` is a symbolic link"));
        }
    }
    for (path, target) in [(INDEX, "../../../outside/old.js"), (".opencode/toolkit/retired", "../../../outside")] {
        let project = Sandbox::outdated();
        project.write("../outside/old.js", "// old 0.0.1\n").remove(path).link(path, target);
        for command in ["update --force", "uninstall --force"] {
            project.refuse(command).says("is a symbolic link");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn the_opencode_directory_may_be_a_link_within_the_project() {
    let project = Sandbox::with(&[("tools/opencode/opencode.json", "{}")]);
    let before = project.link(".opencode", "tools/opencode").snapshot();
    project.succeed("install --config .opencode/opencode.json").says("`./toolkit`");
    project.assert_current("tools/opencode/toolkit");
    project.succeed("uninstall");
    assert_eq!(project.snapshot(), before);
}
