//! Commands that run a script, a target or a recipe which nothing defines.

use std::cell::OnceCell;

use crate::check::commands::{ShellCommand, is_discouraged};
use crate::check::finding::Finding;
use crate::check::input::Input;
use crate::check::markdown::{Form, Mention};
use crate::check::metadata::Check;
use crate::check::task_names::{Runner, TaskNames};
use crate::diagnostic::Severity;
use crate::project::repository::split;

pub const CHECK: Check = Check {
    code: "missing-script",
    severity: Severity::Warning,
    summary: "A command runs a package script, a Make target or a just recipe that nothing defines.",
    find,
};

/// These words stand for any task, or follow "make" and "just" in English.
const NOT_TASKS: [&str; 15] = [
    "x",
    "foo",
    "bar",
    "script",
    "script-name",
    "target",
    "command",
    "recipe",
    "sure",
    "changes",
    "a",
    "the",
    "it",
    "do",
    "use",
];

fn find(input: &Input) -> Vec<Finding> {
    let defined: [OnceCell<TaskNames>; 3] = Default::default();
    let mut findings = Vec::new();
    for document in &input.documents {
        for mention in &document.prose.mentions {
            for command in ShellCommand::all_in(mention) {
                let Some((runner, task)) = task_of(&command) else { continue };
                let tasks = defined[runner as usize].get_or_init(|| TaskNames::of(runner, &input.repository));
                let is_program =
                    ["yarn", "bun"].contains(&command.program) && (task == "tsc" || tasks.programs.contains(task));
                // In a block, a line that starts with "make" or "just" may be English.
                let is_prose = mention.form == Form::ShellLine && runner != Runner::Package && tasks.names.is_empty();
                if tasks.has(task)
                    || is_program
                    || is_prose
                    || is_discouraged(mention)
                    || mention.words_before().has_any(&["e g", "such as"])
                    || names_absent_submodule(input, mention)
                {
                    continue;
                }
                let message = match runner {
                    Runner::Package => format!("no package.json has a script `{task}`"),
                    Runner::Make => format!("no Makefile has a target `{task}`"),
                    Runner::Just => format!("no justfile has a recipe `{task}`"),
                };
                let fix = match closest(task, tasks) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => "correct the command, or take it out".to_owned(),
                };
                findings.push(Finding::new(&document.path, Some(mention.line), message, fix).about(task));
            }
        }
    }
    findings
}

fn task_of<'a>(command: &ShellCommand<'a>) -> Option<(Runner, &'a str)> {
    let (runner, task) = match (command.program, &command.operands[..]) {
        ("make", [target, ..]) => (Runner::Make, *target),
        ("just", [recipe, ..]) => (Runner::Just, recipe.split("::").next()?),
        ("npm" | "pnpm" | "yarn" | "bun", ["run" | "run-script", script, ..]) => (Runner::Package, *script),
        // Without `run`, only a colon tells a script from a subcommand or a program.
        ("pnpm" | "yarn" | "bun", [script, ..]) if script.contains(':') => (Runner::Package, *script),
        _ => return None,
    };
    let is_name = task.starts_with(|first: char| first.is_ascii_lowercase())
        && task.chars().all(|character| character.is_ascii_alphanumeric() || ":_-".contains(character))
        && !task.ends_with([':', '-']);
    (is_name && !NOT_TASKS.contains(&task) && !command.has_flag("--if-present")).then_some((runner, task))
}

/// The command may then be run in that submodule, whose tasks are not known.
fn names_absent_submodule(input: &Input, mention: &Mention) -> bool {
    input.repository.absent_submodules.iter().any(|submodule| mention.block.contains(split(submodule).1))
}

fn closest<'a>(task: &str, tasks: &'a TaskNames) -> Option<&'a String> {
    let distances = tasks.names.iter().map(|name| (strsim::osa_distance(task, name), name));
    distances.min().filter(|(distance, _)| *distance <= task.len().div_ceil(4).min(2)).map(|(_, name)| name)
}
