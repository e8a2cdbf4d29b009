//! The end of `migrate`'s report: what becomes of each command, subagent, skill, MCP server and hook.

use std::path::Path;

use serde::Serialize;

use crate::cli::terminal::{BOLD, DIM, INFO, PLAIN, Terminal, WARN};
use crate::engine::{Definition, DefinitionKind, Loss, Status, Summary};
use crate::paths;
use crate::project::Project;

/// One row of the table.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Counts<'a> {
    editor: &'a str,
    kind: DefinitionKind,
    works: usize,
    waiting: usize,
    left_behind: usize,
    duplicate: usize,
}

/// Counts the definitions of each editor and kind, with the editors in their order.
pub fn counts(definitions: &[Definition]) -> Vec<Counts<'_>> {
    let position = |editor: &str| definitions.iter().position(|definition| definition.editor == editor);
    let mut sorted: Vec<_> = definitions.iter().collect();
    sorted.sort_by_cached_key(|definition| (position(&definition.editor), definition.kind));
    let rows = sorted.chunk_by(|first, second| first.editor == second.editor && first.kind == second.kind);
    rows.filter_map(|row| {
        let Definition { editor, kind, .. } = row.first()?;
        let with = |status| row.iter().filter(|definition| definition.status == status).count();
        Some(Counts {
            editor,
            kind: *kind,
            works: with(Status::Works),
            waiting: with(Status::Waiting),
            left_behind: with(Status::LeftBehind),
            duplicate: with(Status::Duplicate),
        })
    })
    .collect()
}

/// Names each definition that does not simply work, and then prints the table.
pub fn print(Summary { definitions, unreadable, .. }: &Summary, project: &Project, terminal: &Terminal) {
    if definitions.is_empty() && unreadable.is_empty() {
        return;
    }
    terminal.line(&[(BOLD, "commands, subagents, skills, servers and hooks")]);
    for problem in unreadable {
        let path = problem.path.as_deref().map(|path| shown(path, project)).unwrap_or_default();
        terminal.step(WARN, "Not read", &format!("{path}: {}; {}", problem.message, problem.fix));
    }
    for definition in definitions.iter().filter(|definition| definition.status == Status::Waiting) {
        let runs = definition.runs.as_deref().unwrap_or_default();
        terminal.step(INFO, "Waiting", &format!("{}: {runs}", describe(&[definition], project)));
    }
    for (loss, group) in grouped_by_loss(definitions) {
        let verb = match group.first().map(|definition| definition.status) {
            Some(Status::LeftBehind) => "Left behind",
            Some(Status::Duplicate) => "Duplicate",
            _ => "Differs",
        };
        terminal.step(WARN, verb, &format!("{}: {}", describe(&group, project), loss.message));
        terminal.line(&[(DIM, &format!("{:12} help: {}", "", loss.fix))]);
    }
    if !definitions.is_empty() {
        print_table(&counts(definitions), terminal);
    }
}

fn print_table(rows: &[Counts], terminal: &Terminal) {
    let columns = |[works, waiting, left_behind, duplicate]: [String; 4]| {
        format!("{works:>5}{waiting:>9}{left_behind:>13}{duplicate:>11}")
    };
    let heading = columns(["works", "waiting", "left behind", "duplicate"].map(str::to_owned));
    terminal.line(&[(DIM, &format!("{:23}{heading}", ""))]);
    for Counts { editor, kind, works, waiting, left_behind, duplicate } in rows {
        let kinds = format!("{}s", <&str>::from(kind));
        let numbers = columns([works, waiting, left_behind, duplicate].map(usize::to_string));
        terminal.line(&[(BOLD, &format!("{editor:>12} ")), (PLAIN, &format!("{kinds:10}{numbers}"))]);
    }
}

/// Gathers the definitions of one editor and kind that have the same loss, so that it is explained once.
fn grouped_by_loss(definitions: &[Definition]) -> Vec<(&Loss, Vec<&Definition>)> {
    let mut groups: Vec<(&Loss, Vec<&Definition>)> = Vec::new();
    for definition in definitions {
        let is_alike = |other: &&Definition| {
            other.editor == definition.editor && other.kind == definition.kind && other.status == definition.status
        };
        for loss in &definition.losses {
            match groups.iter_mut().find(|(other, group)| *other == loss && group.first().is_some_and(is_alike)) {
                Some((_, group)) => group.push(definition),
                None => groups.push((loss, vec![definition])),
            }
        }
    }
    groups
}

/// Names definitions of one kind, and the line, file or folder that holds them all.
fn describe(group: &[&Definition], project: &Project) -> String {
    let Some(first) = group.first() else { return String::new() };
    let mut names: Vec<_> = group.iter().map(|definition| definition.name.as_str()).collect();
    // The hooks of one event share a name.
    names.dedup();
    let (kind, names) = (<&str>::from(first.kind), names.join("`, `"));
    let holds_all = |path: &&Path| group.iter().all(|definition| definition.path.starts_with(path));
    let place = shown(first.path.ancestors().find(holds_all).unwrap_or(&first.path), project);
    match (group.len(), first.line) {
        (1, 1) => format!("{kind} `{names}` in {place}"),
        (1, line) => format!("{kind} `{names}` in {place}:{line}"),
        _ => format!("{kind}s `{names}` in {place}"),
    }
}

/// Returns a path from the project's root, or else from the home folder.
fn shown(path: &Path, project: &Project) -> String {
    let home = paths::home().map(|home| paths::resolve(&home)).filter(|_| !path.starts_with(&project.root));
    match home.as_ref().and_then(|home| path.strip_prefix(home).ok()) {
        Some(personal) => format!("~/{}", paths::with_slashes(personal)),
        None => project.relative(path),
    }
}
