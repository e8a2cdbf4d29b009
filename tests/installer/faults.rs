//! The third promise, at every write step in turn. Only a debug build can be made to fail.

use std::process::Command;

use pretty_assertions::assert_eq;

use crate::sandbox::{CONFIG, INDEX, Run, Sandbox, Snapshot, write_steps};

const KILLED: i32 = 137;

fn prepared(project: &Sandbox, command: &str) -> Command {
    if command == "migrate" { project.command_on_node(command) } else { project.command(command) }
}

#[track_caller]
fn succeed(project: &Sandbox, command: &str) {
    project.finish(&mut prepared(project, command)).exits(0);
}

fn run_with_fault(project: &Sandbox, command: &str, action: &str, step: usize) -> Run {
    let finished = project.finish(prepared(project, command).env("OPENCODE_TOOLKIT_FAULT", format!("{action}:{step}")));
    finished.exits_as(|run| match action {
        "kill" if !has_finished(run) => KILLED,
        _ => run.stderr.contains("error: ").into(),
    })
}

/// A command prints its report only after the last write step.
fn has_finished(run: &Run) -> bool {
    !run.stdout.is_empty()
}

fn configs(snapshot: &Snapshot) -> impl Iterator<Item = &std::path::PathBuf> {
    snapshot.keys().filter(|path| path.file_stem().is_some_and(|stem| stem == "opencode") && path.extension().is_some())
}

/// Fails and kills `command` at each step, on a new project from `prepare` each time.
fn assert_all_or_nothing(command: &str, prepare: impl Fn() -> Sandbox) {
    let reference = prepare();
    let before = reference.snapshot();
    succeed(&reference, command);
    let after = reference.snapshot();
    assert_ne!(before, after);

    let mut rollbacks = 0;
    for step in write_steps() {
        let project = prepare();
        let killed = run_with_fault(&project, command, "kill", step);
        if has_finished(&killed) {
            break;
        }
        let interrupted = project.snapshot();
        for path in configs(&before).chain(configs(&after)) {
            assert!(
                [before.get(path), after.get(path)].contains(&interrupted.get(path)),
                "{} at step {step}",
                path.display()
            );
        }
        if project.exists(CONFIG) && project.read(CONFIG).contains("./.opencode/toolkit") {
            assert!(project.exists(INDEX), "the entry leads nowhere at step {step}");
        }
        succeed(&project, command);
        assert_eq!(project.snapshot(), after, "after a kill at step {step}");

        let project = prepare();
        let failed = run_with_fault(&project, command, "fail", step);
        if has_finished(&failed) {
            // Every change is made by now, and only tidying up has failed.
            failed.says("cannot delete the temporary");
            succeed(&project, command);
            assert_eq!(project.snapshot(), after, "after a failure at step {step}");
        } else {
            failed.says("cannot write").says("nothing was changed");
            assert_eq!(project.snapshot(), before, "after a failure at step {step}");
            rollbacks += 1;
        }
    }
    // On Windows a flush is no step of its own.
    assert!(rollbacks >= if cfg!(unix) { 4 } else { 2 }, "only {rollbacks} steps failed");
}

macro_rules! all_or_nothing {
    ($($(#[$attribute:meta])* $name:ident: $command:literal, $prepare:expr;)*) => {$(
        #[test]
        $(#[$attribute])*
        #[cfg_attr(not(debug_assertions), ignore = "a release build has no fault injection")]
        fn $name() {
            assert_all_or_nothing($command, $prepare);
        }
    )*};
}

all_or_nothing! {
    install: "install", || Sandbox::with_config("{}");
    update: "update --memory session", Sandbox::outdated;
    uninstall: "uninstall", Sandbox::outdated;
    migrate: "migrate", with_instructions;
    uninstall_after_migrate: "uninstall", || {
        let project = with_instructions();
        project.run_on_node("migrate").exits(0).says("Took out");
        project
    };
    uninstall_of_all_that_was_created: "uninstall", || installed_with("install");
    global_uninstall: "uninstall --global", || installed_with("install --global");
    forced_uninstall_among_the_users_files: "uninstall --force", || {
        let project = Sandbox::outdated();
        project.write(INDEX, "mine").write(".opencode/toolkit/notes.md", "mine");
        project
    };
    #[cfg_attr(windows, ignore = "needs symbolic links")]
    migration_across_configs: "update --config opencode.jsonc --rules-dir docs", || {
        let project = Sandbox::installed();
        project.write("../dotfiles/opencode.json", r#"{"plugin": [["opencode-toolkit", {"a": 1}]]}"#);
        project.link(".opencode/opencode.json", "../../dotfiles/opencode.json");
        project.write(CONFIG, r#"{"plugins": ["other", "./.opencode/toolkit"]}"#);
        project
    };
}

fn with_instructions() -> Sandbox {
    let project = Sandbox::installed();
    project.write("web/AGENTS.md", "Be brief.").write("web/app.ts", "");
    project.write(".cursor/rules/a.mdc", "---\nalwaysApply: true\n---\nUse tabs.");
    project.write(CONFIG, r#"{"instructions": ["web/AGENTS.md"], "plugins": ["./.opencode/toolkit"]}"#);
    project.write(".opencode/opencode.json", r#"{"subagent_depth": 2, "instructions": [".cursor/rules/*"]}"#);
    project
}

fn installed_with(command: &str) -> Sandbox {
    let project = Sandbox::new();
    project.succeed(command);
    project
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "a release build has no fault injection")]
fn a_rollback_that_fails_too_is_reported_and_the_next_run_finishes() {
    let reference = Sandbox::outdated();
    reference.succeed("uninstall");
    let mut stuck = 0;
    for step in write_steps() {
        let project = Sandbox::outdated();
        let run = run_with_fault(&project, "uninstall", "fail-from", step);
        stuck += usize::from(run.stderr.contains("could not be put back"));
        project.succeed("uninstall");
        assert_eq!(project.snapshot(), reference.snapshot(), "from step {step}");
        if has_finished(&run) && !run.stderr.contains("cannot delete the temporary") {
            break;
        }
    }
    assert!(stuck > 0);
}
