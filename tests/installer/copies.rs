//! A project's own install beside a global one, a checkout's or the system's.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::sandbox::{CONFIG, ENTRY, GLOBAL, Sandbox, VERSION};

const WORKTREE: &str = ".worktrees/topic";

/// Asserts that `status` and `doctor` find nothing wrong in `directory`, and agree on the copy that runs.
#[track_caller]
fn assert_healthy(project: &Sandbox, directory: &str, running: &str) {
    let status = project.succeed_in(directory, "status --check --json").json();
    assert_eq!(
        (&status["runs"]["package"], &status["shadowedBy"], &status["notices"]),
        (&json!(running), &Value::Null, &json!([]))
    );
    let doctor = project.succeed_in(directory, "doctor --json").json();
    assert_eq!((&doctor["runs"], &doctor["findings"]), (&status["runs"], &json!([])));
}

fn with_global() -> Sandbox {
    let project = Sandbox::new();
    project.succeed("install --global");
    project
}

fn add_worktree(project: &Sandbox) {
    project.write(&format!("{WORKTREE}/.git"), "gitdir: ../../.git/worktrees/topic\n");
}

#[test]
fn a_project_can_have_its_own_install_under_a_global_copy() {
    let project = with_global();
    project.succeed("doctor").says(&format!("Runs {VERSION} in /home/.config/opencode/toolkit"));
    project.succeed("install").omits("warning");
    assert_eq!(project.json(CONFIG), json!({ "plugins": [ENTRY] }));
    assert_healthy(&project, ".", "/home/.config/opencode/toolkit");
    project.succeed("status").says("Runs").omits("Shadowed");
    project.succeed("uninstall").says("the plugin still runs here").says("uninstall --global");
}

#[test]
fn a_global_copy_does_not_hide_an_ancestors() {
    let project = with_global();
    project.succeed("install");
    project.mkdir("app").refuse("install -C app").says(r#"{"package":"../.opencode/toolkit""#);
    project.write("app/opencode.json", r#"{"plugins": ["../.opencode/toolkit"]}"#);
    project.succeed("config set rulesBeforeWrite true -C app");
    assert!(!project.exists("app/.opencode"));
    assert_healthy(&project, "app", "/home/.config/opencode/toolkit");
}

#[test]
fn an_entry_for_the_global_copy_keeps_working() {
    let project = with_global();
    project.write(CONFIG, json!({ "plugins": [project.path(&format!("{GLOBAL}/toolkit"))] }).to_string());
    project.succeed("install --allow-rule-commands");
    project.succeed("config set --global maxRuleTokens 500");
    let get = |key: &str| project.succeed(&format!("config get {key}")).stdout;
    assert_eq!([get("allowRuleCommands"), get("maxRuleTokens")], ["true\n", "500\n"]);
    assert!(!project.exists(".opencode"));
    assert_healthy(&project, ".", "/home/.config/opencode/toolkit");
}

#[test]
fn a_worktree_within_the_checkout_is_a_project_of_its_own() {
    let project = Sandbox::installed();
    project.succeed("config set maxRuleTokens 500");
    add_worktree(&project);
    project.succeed_in(WORKTREE, "doctor").says("in /project/.opencode/toolkit").says("no problems");
    assert_eq!(project.succeed_in(WORKTREE, "config get maxRuleTokens").stdout, "500\n");

    project.succeed_in(&format!("{WORKTREE}/src"), "install").omits("warning");
    project.assert_current(&format!("{WORKTREE}/.opencode/toolkit"));
    assert_healthy(&project, WORKTREE, "/project/.opencode/toolkit");
    assert_eq!(project.succeed_in(WORKTREE, "config get maxRuleTokens").stdout, "");

    let nested = format!("{WORKTREE}/src");
    project.refuse(&format!("install -C {nested}")).says(r#"{"package":"../.opencode/toolkit""#);
}

#[test]
fn a_worktree_is_served_once_the_checkouts_copy_is_updated() {
    let project = Sandbox::installed();
    add_worktree(&project);
    project
        .write(&format!("{WORKTREE}/opencode.json"), r#"{"plugins": ["opencode-toolkit"]}"#)
        .age(".opencode/toolkit");
    project
        .leaves_alone("update --recursive --dry-run", 0)
        .says(r#"+{"plugins": ["./.opencode/toolkit"]}"#)
        .omits("older");
    project.remove(&format!("{WORKTREE}/opencode.json"));
    project.succeed(&format!("install -C {WORKTREE}")).says("run `opencode-toolkit update -C");
}

#[test]
fn the_systems_config_loads_after_the_projects() {
    let project = Sandbox::new();
    project.mkdir("../shared").succeed("install -C ../shared");
    project
        .age("../shared/.opencode/toolkit")
        .write("../etc/opencode.json", r#"{"plugins": ["../shared/.opencode/toolkit"]}"#);
    assert_eq!(project.succeed("doctor --json").json()["runs"]["config"], "/etc/opencode.json");
    project.succeed("install").omits("warning");
    assert_healthy(&project, ".", "/project/.opencode/toolkit");

    project.write("../etc/opencode.jsonc", r#"{"plugins": ["-opencode-toolkit"]}"#);
    project.run("doctor").exits(1).says("`/etc/opencode.jsonc:1:14` disables the plugin");
}

#[test]
fn a_projects_options_go_over_the_global_ones_key_by_key() {
    let project = Sandbox::new();
    project.succeed("install --global --memory project --rules-dir ~/mine --rules-dir both");
    project.succeed("config set --global excludeRules personal");
    project.succeed("install --rules-dir both --rules-dir team");
    project.succeed("config set memory.project false");
    project.succeed("config set excludeRules drafts");
    let get = |arguments: &str| project.succeed(&format!("config get {arguments}")).stdout;
    assert_eq!(get("additionalRuleDirectories"), "~/mine\nboth\nteam\n");
    assert_eq!(
        [get("memory.enabled"), get("memory.project"), get("excludeRules")],
        ["true\n", "false\n", "personal\ndrafts\n"]
    );
    assert_eq!(get("memory.project --global"), "true\n");
}
