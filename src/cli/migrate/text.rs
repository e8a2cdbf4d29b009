//! `migrate`'s report, as a person reads it.

use anstyle::Style;
use serde::Serialize;

use super::definitions;
use super::json::MigrateJson;
use crate::cli::change::ChangeReport;
use crate::cli::recursive::ProjectReport;
use crate::cli::report::Report;
use crate::cli::terminal::{BOLD, DIM, GOOD, Terminal, WARN};
use crate::diagnostic::Diagnostic;
use crate::engine::{Effect, GuardFile};
use crate::installer::AncestorChanges;
use crate::migrate::{Action, Decision, Migration, decisions_of};
use crate::wording::count;

pub struct MigrateReport {
    pub change: ChangeReport,
    pub migration: Migration,
}

impl MigrateReport {
    fn print_decisions(&self, terminal: &Terminal) {
        for (name, outcome) in &self.migration.steps {
            let decisions = decisions_of(outcome);
            if !decisions.is_empty() {
                terminal.line(&[(BOLD, name)]);
            }
            for Decision { action, subject, reason, .. } in decisions {
                let style = if action.is_change() { GOOD } else { DIM };
                terminal.step(style, self.verb(*action), &format!("{subject}: {reason}"));
            }
        }
        if !self.guards().is_empty() {
            terminal.line(&[(BOLD, "guards")]);
        }
        self.guards().iter().for_each(|file| print_guards(file, terminal));
    }

    fn guards(&self) -> &[GuardFile] {
        self.migration.summary.as_ref().map_or(&[], |summary| &summary.guards)
    }

    fn print_outcome(&self, terminal: &Terminal) {
        if let Some(summary) = &self.migration.summary {
            if let Some((before, after)) = summary.tokens_before.zip(summary.tokens_after) {
                terminal.step(GOOD, "Tokens", &format!("{before} -> {after} of instructions in a first request"));
            }
            definitions::print(summary, &self.change.project, terminal);
        }
        for (name, cause) in
            self.migration.steps.iter().filter_map(|(name, outcome)| Some((name, outcome.as_ref().err()?)))
        {
            terminal.diagnostic(&Diagnostic {
                message: format!("skipped `{name}`: {}", cause.message),
                ..(**cause).clone()
            });
        }
    }

    fn verb(&self, action: Action) -> &'static str {
        let (done, planned) = match action {
            Action::Rewrite => ("Rewrote", "Rewrite"),
            Action::List => ("Added", "Add"),
            Action::Allow => ("Allowed", "Allow"),
            Action::Remove => ("Took out", "Take out"),
            Action::Restore => ("Put back", "Put back"),
            Action::Omit => ("Not sent", "Not sent"),
            Action::Keep => ("Kept", "Keep"),
        };
        if self.change.dry_run { planned } else { done }
    }
}

fn print_guards(GuardFile { display_path, enforced, skipped, error, .. }: &GuardFile, terminal: &Terminal) {
    if let Some(error) = error {
        return terminal.step(WARN, "Not enforced", &format!("{display_path}: {error}"));
    }
    let effects = [(Effect::Deny, "deny"), (Effect::Ask, "ask"), (Effect::Hide, "only hide files from searches")];
    let numbers = effects.map(|(effect, verb)| (enforced.iter().filter(|entry| entry.effect == effect).count(), verb));
    let kinds: Vec<_> =
        numbers.iter().filter(|(number, _)| *number > 0).map(|(number, verb)| format!("{number} {verb}")).collect();
    let total = count(enforced.len() + skipped.len(), "guard");
    let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
    terminal.step(GOOD, "Enforced", &format!("{display_path}: {} of {total}{kinds}", enforced.len()));
    for entry in skipped {
        let line = entry.line.map(|line| format!(":{line}")).unwrap_or_default();
        terminal.step(WARN, "Not enforced", &format!("{display_path}{line}: `{}`: {}", entry.text, entry.reason));
    }
}

impl Report for MigrateReport {
    fn print(&self, terminal: &Terminal) {
        self.print_decisions(terminal);
        self.change.print_steps(terminal);
        self.change.print_outcome(terminal);
        self.print_outcome(terminal);
        self.change.print_backups_and_notices(terminal);
    }

    fn json(&self) -> impl Serialize {
        MigrateJson::new(self.change.json(), &self.migration)
    }
}

impl ProjectReport for MigrateReport {
    fn summary_key(&self) -> &'static str {
        self.change.summary_key()
    }

    fn headline(&self) -> (Style, String, String) {
        self.change.headline()
    }

    fn print_details(&self, terminal: &Terminal) {
        self.print_decisions(terminal);
        self.print_outcome(terminal);
        self.change.print_details(terminal);
    }

    fn for_descendants(&self, ancestors: &AncestorChanges) -> AncestorChanges {
        self.change.for_descendants(ancestors)
    }
}
