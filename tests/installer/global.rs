//! The global install, and copies that shadow one another.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sandbox::{CONFIG, GLOBAL, Sandbox};

#[test]
fn a_global_install_comes_and_goes_without_a_trace() {
    let project = Sandbox::new();
    let before = project.snapshot();
    project.succeed("install --global").says("runs the global copy in every project");
    assert_eq!(project.json(&format!("{GLOBAL}/opencode.json")), json!({ "plugins": ["./toolkit"] }));
    project.assert_current(&format!("{GLOBAL}/toolkit"));
    project.leaves_alone("update --global", 0);
    project.leaves_alone("status --global --check", 0);
    project.succeed("uninstall --global");
    assert_eq!(project.snapshot(), before);
}

#[test]
fn the_global_directory_follows_opencodes_variables() {
    let project = Sandbox::new();
    let root = |variables: &[(&str, &str)]| {
        let mut command = project.command("status --global --json");
        project.finish(command.envs(variables.iter().copied())).exits(0).json()["project"]["root"].take()
    };
    assert_eq!(root(&[("XDG_CONFIG_HOME", "")]), "/home/.config/opencode");
    let [xdg, own] = ["../xdg", "../own"].map(|path| project.path(path).display().to_string());
    assert_eq!(root(&[("XDG_CONFIG_HOME", &xdg)]), "/xdg/opencode");
    assert_eq!(root(&[("XDG_CONFIG_HOME", &xdg), ("OPENCODE_CONFIG_DIR", &own)]), "/own");
}

#[test]
fn an_install_that_would_be_shadowed_is_refused_with_the_entry_to_use() {
    let project = Sandbox::installed();
    project
        .mkdir("app")
        .refuse("install -C app")
        .says(r#"in `opencode.json`: {"package":"../.opencode/toolkit","options":{}}"#);
}

#[test]
fn a_package_that_nothing_loads_shadows_nothing() {
    Sandbox::installed().write(CONFIG, "{}").mkdir("app").succeed("install -C app").omits("warning");
}

#[test]
fn a_copy_that_the_project_itself_lists_gets_a_warning_and_is_left() {
    let config = r#"{"plugins": ["../sibling/.opencode/toolkit"]}"#;
    let project = Sandbox::with_config(config);
    project.mkdir("../sibling").succeed("install -C ../sibling");
    project.succeed("install").says("this project's copy is shadowed");
    project.succeed("uninstall");
    assert_eq!(project.read(CONFIG), config);
}

#[test]
fn an_entry_for_an_ancestors_copy_takes_options_and_outlives_it() {
    let project = Sandbox::installed();
    project
        .write("app/opencode.json", r#"{"plugins": ["../.opencode/toolkit"]}"#)
        .succeed("update -C app --allow-rule-commands");
    project.succeed("status -C app --check").says("Inherited from /project");
    assert!(!project.exists("app/.opencode"));

    project.succeed("uninstall");
    project.succeed("install -C app");
    let entry = json!({ "package": "./.opencode/toolkit", "options": { "allowRuleCommands": true } });
    assert_eq!(project.json("app/opencode.json"), json!({ "plugins": [entry] }));
}
