use crate::sandbox::{CONFIG, Sandbox};

#[track_caller]
fn assert_finds(project: &Sandbox, from: &str, flags: &str, expected: &str) {
    assert_eq!(project.succeed_in(from, &format!("status --json {flags}")).json()["project"]["root"], expected);
}

#[test]
fn the_nearest_config_or_install_marks_the_project() {
    let project = Sandbox::with(&[(CONFIG, "{}"), ("app/.opencode/opencode.jsonc", "{}")]);
    assert_finds(&project, "app/src/deep", "", "/project/app");
    assert_finds(&project, "app/.opencode", "", "/project/app");
    assert_finds(&project, "lib", "", "/project");

    project.succeed("install -C lib");
    assert_finds(project.remove("lib/opencode.json"), "lib/src", "", "/project/lib");
}

#[test]
fn the_search_ends_at_the_git_root() {
    let project = Sandbox::with(&[("../opencode.json", "{}"), ("worktree/.git", "gitdir: elsewhere")]);
    assert_finds(&project, "src", "", "/project");
    assert_finds(&project, "worktree/src", "", "/project/worktree");
}

#[test]
fn outside_git_it_is_the_current_directory_and_never_home() {
    let project = Sandbox::with(&[("../home/.opencode/opencode.json", "{}"), ("../home/app/opencode.json", "{}")]);
    assert_finds(&project, "../home/notes/src", "", "/home/notes/src");
    assert_finds(&project, "../home/app/src", "", "/home/app");
}

#[test]
fn a_named_directory_is_taken_as_it_is() {
    let project = Sandbox::with_config("{}");
    assert_finds(project.mkdir("src"), ".", "-C src", "/project/src");
    project.refuse("-C absent install").says("`absent`");
    project.refuse("install -C opencode.json").says("is not a directory");
}
