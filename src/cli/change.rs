//! `install`, `update` and `uninstall`: running one, and telling what it did.

use anstyle::Style;
use serde_json::{Value, json};

use super::diff;
use super::recursive::Row;
use super::report::{Failure, Report, entry_json, notices_json, path_json, project_json};
use super::terminal::{DIM, GOOD, INFO, Terminal, count};
use crate::installer::plan::{Action, Change, OldEntry, Plan, Subject};
use crate::installer::{self, Goal, NAME, Project, Request, Upstream, bundle};

pub struct ChangeReport {
    project: Project,
    goal: Goal,
    dry_run: bool,
    plan: Plan,
}

impl ChangeReport {
    pub fn run(project: &Project, request: &Request, terminal: &Terminal) -> Result<Self, Failure> {
        let on_wait = || terminal.aside("Waiting", &format!("for another run in {}", project.root.display()));
        let plan = installer::run(project, request, &on_wait).map_err(|error| Failure::in_project(project, &error))?;
        Ok(Self { project: project.clone(), goal: request.goal, dry_run: request.dry_run, plan })
    }

    /// Prints what a dry run would do to each config and, if `with_files`, to each file.
    fn print_preview(&self, terminal: &Terminal, with_files: bool) {
        for change in self.files() {
            match self.diff(change) {
                Some(diff) => diff::print(&diff, terminal),
                None if with_files => {
                    terminal.step(INFO, &format!("Would {}", verb(change)), &self.project.relative(&change.path));
                }
                None => {}
            }
        }
    }

    /// Prints what the user may want back, and the notices.
    fn print_keepsakes(&self, terminal: &Terminal) {
        for (original, copy) in &self.plan.backups {
            let text = format!("{} to {}", self.project.relative(original), copy.display());
            terminal.record(self.tense("Backed up", "Would copy"), &text);
        }
        for old in self.plan.removed_entries.iter().filter(|old| !old.source.starts_with('"')) {
            let text = format!("this entry from {}:\n{}", old.config.display(), old.source);
            terminal.record(self.tense("Removed", "Would remove"), &text);
        }
        for notice in &self.plan.notices {
            terminal.diagnostic(&notice.explain(&self.project));
        }
    }

    fn print_steps(&self, terminal: &Terminal) {
        let package = format!("{}/", self.project.relative(&self.project.package()));
        let (removed, written): (Vec<_>, Vec<_>) = (self.files())
            .filter(|change| change.subject == Subject::Package)
            .partition(|change| matches!(change.action, Action::Remove { .. }));
        for (verb, preposition, changes) in [("Wrote", "to", written), ("Removed", "from", removed)] {
            if !changes.is_empty() {
                terminal.step(GOOD, verb, &format!("{} {preposition} {package}", count(changes.len(), "file")));
            }
        }
        for change in self.files() {
            let Subject::Config(config) = &change.subject else { continue };
            let verb = match change.action {
                Action::Write { old: None, .. } => "Created",
                Action::Write { .. } => "Edited",
                Action::Remove { .. } | Action::Prune => "Removed",
            };
            let link = change.link().map(|_| format!(" (a link to {})", change.path.display()));
            terminal.step(GOOD, verb, &(self.project.relative(config) + &link.unwrap_or_default()));
        }
    }

    fn print_entry(&self, terminal: &Terminal) {
        let Some(entry) = &self.plan.entry else { return };
        for old in &self.plan.migrated_entries {
            terminal.step(GOOD, self.tense("Migrated", "Would move"), &format!("`{}` to `{}`", old.spec, entry.spec));
        }
        terminal.step(GOOD, "Entry", &format!("`{}` in {}", entry.spec, self.project.relative(&entry.config)));
    }

    /// The outcome as a verb and the rest of the sentence, which goes on with "in DIRECTORY".
    fn outcome(&self) -> (&'static str, String) {
        let version = bundle::version();
        let inherited = self.plan.inherited(&self.project.package());
        let verb = match self.goal {
            _ if self.plan.is_empty() => "Unchanged",
            Goal::Uninstall => self.tense("Uninstalled", "Would remove"),
            Goal::Install if self.plan.previous_version.is_none() => self.tense("Installed", "Would add"),
            Goal::Install | Goal::Update => self.tense("Updated", "Would update"),
        };
        let rest = match (&self.plan.previous_version, inherited) {
            _ if self.goal == Goal::Uninstall && self.plan.is_empty() => format!("{NAME} is not installed"),
            _ if self.goal == Goal::Uninstall => NAME.to_owned(),
            (_, Some(package)) => format!("the entry for the copy at {}", package.display()),
            _ if self.plan.is_empty() => format!("{NAME} {version} is up to date"),
            (Some(previous), _) if *previous != version => format!("{NAME} {previous} -> {version}"),
            _ => format!("{NAME} {version}"),
        };
        (verb, rest)
    }

    fn tense(&self, done: &'static str, planned: &'static str) -> &'static str {
        if self.dry_run { planned } else { done }
    }

    fn files(&self) -> impl Iterator<Item = &Change> {
        self.plan.changes().filter(|change| !matches!(change.action, Action::Prune))
    }

    /// Only a dry run shows a diff, for a config may hold secrets and other runs' output gets logged.
    fn diff(&self, change: &Change) -> Option<String> {
        let (old, new) = match &change.action {
            _ if !self.dry_run || !matches!(change.subject, Subject::Config(_)) => return None,
            Action::Write { old, new } => (old.as_deref(), Some(&**new)),
            Action::Remove { old } => (Some(&**old), None),
            Action::Prune => return None,
        };
        Some(diff::unified(self.project.relative(&change.path).trim_start_matches('/'), old, new))
    }
}

impl Report for ChangeReport {
    fn print(&self, terminal: &Terminal) {
        if self.dry_run {
            self.print_preview(terminal, true);
        } else {
            self.print_steps(terminal);
        }
        self.print_entry(terminal);
        let (verb, rest) = self.outcome();
        let suffix = if self.dry_run { " (dry run, nothing written)" } else { "" };
        terminal.step(GOOD, verb, &format!("{rest} in {}{suffix}", self.project.root.display()));
        self.print_keepsakes(terminal);
    }

    fn json(&self) -> Value {
        let old_entries = |entries: &[OldEntry]| -> Value {
            entries
                .iter()
                .map(|old| json!({ "config": path_json(&old.config), "spec": old.spec, "source": old.source }))
                .collect()
        };
        let change_json = |change: &Change| {
            let kind = match change.subject {
                Subject::Config(_) => "config",
                Subject::Package => "package",
                Subject::Backup(_) => "backup",
            };
            let (path, link) = (path_json(&change.path), change.link().map(path_json));
            json!({ "action": verb(change), "kind": kind, "path": path, "link": link, "diff": self.diff(change) })
        };
        let plan = &self.plan;
        let has_own_copy = self.goal != Goal::Uninstall && plan.inherited(&self.project.package()).is_none();
        json!({
            "project": project_json(&self.project),
            "dryRun": self.dry_run,
            "changed": !plan.is_empty(),
            "previousVersion": plan.previous_version,
            "version": has_own_copy.then(bundle::version),
            "entry": plan.entry.as_ref().map(entry_json),
            "changes": self.files().map(change_json).collect::<Value>(),
            "migratedEntries": old_entries(&plan.migrated_entries),
            "removedEntries": old_entries(&plan.removed_entries),
            "backups": plan.backups.iter().map(|(original, copy)| json!({ "path": path_json(original), "backup": path_json(copy) })).collect::<Value>(),
            "notices": notices_json(&plan.notices, &self.project),
        })
    }
}

impl Row for ChangeReport {
    fn tally(&self) -> &'static str {
        if self.plan.is_empty() { "unchanged" } else { "changed" }
    }

    fn headline(&self) -> (Style, String, String) {
        let (verb, rest) = self.outcome();
        (if self.plan.is_empty() { DIM } else { GOOD }, verb.to_owned(), rest)
    }

    fn print_details(&self, terminal: &Terminal) {
        self.print_preview(terminal, false);
        for change in self.files().filter(|change| !self.dry_run && change.link().is_some()) {
            terminal.step(GOOD, "Edited", &format!("{}, through a link", change.path.display()));
        }
        self.print_keepsakes(terminal);
    }

    fn downstream(&self, upstream: &Upstream) -> Upstream {
        upstream.below(&self.project, self.goal, &self.plan)
    }
}

fn verb(change: &Change) -> &'static str {
    match change.action {
        Action::Write { old: None, .. } => "create",
        Action::Write { .. } => "modify",
        Action::Remove { .. } | Action::Prune => "remove",
    }
}
