//! Links, modes and owners.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sandbox::{CONFIG, ENTRY, INDEX, Sandbox};

#[test]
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
fn two_names_for_one_config_give_one_entry() {
    let project = Sandbox::with_config(r#"{"plugins": ["opencode-toolkit"]}"#);
    project.link("opencode.jsonc", CONFIG).succeed("update --config opencode.jsonc");
    assert_eq!(project.json(CONFIG), json!({ "plugins": [ENTRY] }));
    project.succeed("uninstall --config opencode.jsonc");
    assert_eq!(project.json(CONFIG), json!({ "plugins": [] }));
}

#[test]
fn the_mode_is_kept() {
    for mode in [0o600, 0o640, 0o664, 0o755] {
        let project = Sandbox::with_config("{}");
        project.chmod(CONFIG, mode).succeed("install");
        assert_eq!(project.path(CONFIG).metadata().unwrap().mode() & 0o7777, mode);
    }
}

#[test]
fn the_owner_and_group_are_kept() {
    let project = Sandbox::with_config("{}");
    let config = project.path(CONFIG);
    let ownership = || config.metadata().map(|metadata| (metadata.uid(), metadata.gid())).unwrap();
    // Only root may give a file away; anybody else can at most pick another of their groups.
    if chown(&config, Some(4321), Some(4322)).is_err() {
        let mut groups = rustix::process::getgroups().unwrap().into_iter().map(rustix::process::Gid::as_raw);
        chown(&config, None, groups.find(|group| *group != ownership().1)).unwrap();
    }
    let before = ownership();
    project.succeed("install");
    assert_eq!(ownership(), before);
}

#[test]
fn a_hard_link_that_is_parted_is_reported() {
    let project = Sandbox::with_config("{}");
    fs::hard_link(project.path(CONFIG), project.path("twin.json")).unwrap();
    project.succeed("install").says("has other hard links");
    assert_eq!(project.read("twin.json"), "{}");
}

#[test]
fn a_dangling_config_is_refused() {
    Sandbox::new().link(CONFIG, "absent.json").refuse("install").says("dangling symbolic link");
}

#[test]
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
fn the_opencode_directory_may_be_a_link_within_the_project() {
    let project = Sandbox::with(&[("tools/opencode/opencode.json", "{}")]);
    let before = project.link(".opencode", "tools/opencode").snapshot();
    project.succeed("install --config .opencode/opencode.json").says("`./toolkit`");
    project.assert_current("tools/opencode/toolkit");
    project.succeed("uninstall");
    assert_eq!(project.snapshot(), before);
}
