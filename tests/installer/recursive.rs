use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::sandbox::{CONFIG, ENTRY, Run, Sandbox};

const LEGACY: &str = r#"{"plugins": ["opencode-toolkit"]}"#;
const WITH_OPTIONS: &str = r#"{"plugins": [{"package": "opencode-toolkit", "options": {"rulesBeforeWrite": true}}]}"#;

fn roots(run: &Run) -> Value {
    run.json()["projects"].as_array().unwrap().iter().map(|project| project["project"]["root"].clone()).collect()
}

#[test]
fn only_our_projects_are_found_and_not_in_ignored_places() {
    let project = Sandbox::with(&[
        (".gitignore", "build/\nopencode.jsonc\n"),
        ("a/opencode.json", LEGACY),
        (".hidden/.opencode/opencode.json", LEGACY),
        ("private/opencode.jsonc", LEGACY),
        ("build/opencode.json", LEGACY),
        ("node_modules/x/opencode.json", LEGACY),
        ("other/opencode.json", r#"{"plugins": ["other"]}"#),
        ("broken/opencode.json", "{ broken"),
    ]);
    let expected = json!(["/project/.hidden", "/project/a", "/project/private"]);
    assert_eq!(roots(&project.succeed("status --recursive --json")), expected);
    assert_eq!(roots(&project.remove(".git").succeed("update --recursive --json")), expected);
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn a_link_to_a_directory_is_not_followed() {
    let project = Sandbox::with(&[("a/opencode.json", LEGACY), ("../outside/opencode.json", LEGACY)]);
    let run = project.link("linked", "../outside").succeed("status --recursive --json");
    assert_eq!(roots(&run), json!(["/project/a"]));
}

#[test]
fn an_entry_below_an_installed_ancestor_is_pointed_at_its_package() {
    let project = Sandbox::with(&[
        (CONFIG, LEGACY),
        ("apps/web/opencode.json", WITH_OPTIONS),
        ("apps/web/e2e/opencode.json", LEGACY),
    ]);
    project
        .leaves_alone("update --recursive --dry-run", 0)
        .says(r#"+{"plugins": [{"package": "../../.opencode/toolkit""#)
        .omits("warning");
    project.succeed("update --recursive").says("Summary 3 projects in /project: 3 changed");
    assert_eq!(project.json(CONFIG), json!({ "plugins": [ENTRY] }));
    assert_eq!(
        project.read("apps/web/opencode.json"),
        WITH_OPTIONS.replace("opencode-toolkit", "../../.opencode/toolkit")
    );
    assert_eq!(project.json("apps/web/e2e/opencode.json"), json!({ "plugins": ["../../../.opencode/toolkit"] }));
    assert!(!project.exists("apps/web/.opencode"));
    project.leaves_alone("update --recursive", 0).says("3 unchanged");
    project.leaves_alone("status --recursive --check", 0).says("3 current");

    project.succeed("uninstall --recursive").says("3 changed");
    assert_eq!(roots(&project.succeed("status --recursive --json")), json!([]));
    project.run("status --recursive --check").exits(1);
}

#[test]
fn options_go_where_opencode_reads_them_after_the_ancestors() {
    let project = Sandbox::with(&[(".opencode/opencode.json", LEGACY), ("app/opencode.json", WITH_OPTIONS)]);
    project.succeed("update --recursive");
    assert_eq!(project.json("app/opencode.json"), json!({ "plugins": [] }));
    let entry = json!({ "package": "../../.opencode/toolkit", "options": { "rulesBeforeWrite": true } });
    assert_eq!(project.json("app/.opencode/opencode.json"), json!({ "plugins": [entry] }));
    project.leaves_alone("update --recursive", 0);
}

#[test]
fn an_entry_that_overrides_the_ancestors_options_is_pointed_out() {
    let project = Sandbox::with(&[(CONFIG, WITH_OPTIONS), ("app/opencode.json", LEGACY)]);
    project.succeed("update --recursive").says("replace those in `/project/opencode.json`");
}

#[test]
fn one_failure_does_not_stop_the_rest() {
    let project = Sandbox::with(&[
        ("a/opencode.json", LEGACY),
        ("b/opencode.json", "{ opencode-toolkit"),
        ("c/opencode.json", LEGACY),
    ]);
    project
        .run("update --recursive")
        .exits(1)
        .says("cannot parse `/project/b/opencode.json:1:3`")
        .says("2 changed, 1 failed");
    project.assert_current("a/.opencode/toolkit");
    project.assert_current("c/.opencode/toolkit");
    let report = project.run("update --recursive --json").exits(1).json();
    assert_eq!(report["summary"], json!({ "failed": 1, "unchanged": 2 }));
    assert_eq!(report["projects"][1]["error"]["code"], "invalid-syntax");
}

#[test]
fn an_ancestor_that_cannot_be_uninstalled_keeps_the_entries_below_it() {
    let project = Sandbox::installed();
    project.write("app/opencode.json", LEGACY).succeed("update --recursive");
    project.chmod(CONFIG, 0o444).refuse("uninstall --recursive");
}
