//! `rules`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::args::OpenCodeArgs;
use super::json::{DiagnosticJson, ProjectJson};
use super::report::{Failure, Report};
use super::terminal::{BOLD, DIM, PLAIN, Terminal, count, padded, printable};
use crate::installer::survey::Survey;
use crate::installer::{Diagnostic, Project, Request, Severity, host};
use crate::opencode::{Directory, Inspection, Instructions, OpenCode, Question, Rule};

pub struct RulesReport {
    project: Project,
    /// Whether a file or a prompt was given, to see what applies to it.
    is_trial: bool,
    inspection: Inspection,
}

impl RulesReport {
    pub fn run(
        project: Project,
        files: &[PathBuf],
        prompt: Option<&str>,
        args: &OpenCodeArgs,
        terminal: &Terminal,
    ) -> Result<Self, Failure> {
        let question = Question {
            files: files.iter().map(|file| file.to_string_lossy().into_owned()).collect(),
            prompt: prompt.map(str::to_owned),
            additional_rule_directories: Survey::take(&project, &Request::inquiry()).tui_rule_directories(),
        };
        terminal.progress("Asking OpenCode...");
        let answer = OpenCode::find(&args.opencode, args.timeout)
            .and_then(|opencode| opencode.inspect(&project.root, &question));
        terminal.progress("");
        match answer {
            Ok(inspection) => Ok(Self { project, is_trial: !files.is_empty() || prompt.is_some(), inspection }),
            Err(error) => Err(Failure { error: Box::new(error.explain(&project)), project: Some(project) }),
        }
    }

    fn print_all(&self, terminal: &Terminal) {
        let Inspection { rules, directories, .. } = &self.inspection;
        if rules.is_empty() {
            terminal.line(&[(PLAIN, "No rules were found in:")]);
            for directory in directories {
                terminal.line(&[(PLAIN, "  "), (PLAIN, &self.shown(&directory.path))]);
            }
            return;
        }
        let condition = |rule: &Rule| {
            if rule.deliverable {
                rule.summary.clone()
            } else {
                format!("{} (not delivered: only cli.json names it)", rule.summary)
            }
        };
        let rows: Vec<_> = rules.iter().map(|rule| self.row(rule, condition(rule))).collect();
        print_table("CONDITION", &rows, terminal);
        let tokens = rules.iter().map(|rule| rule.tokens).fold(0, usize::saturating_add);
        terminal.line(&[(DIM, &format!("{}, about {}", count(rules.len(), "rule"), count(tokens, "token")))]);
    }

    fn print_applying(&self, terminal: &Terminal) {
        let Inspection { rules, instructions, .. } = &self.inspection;
        let (active, idle): (Vec<_>, Vec<_>) = rules.iter().partition(|rule| rule.active);
        let mut rows: Vec<_> =
            active.iter().map(|rule| self.row(rule, rule.reason.clone().unwrap_or_default())).collect();
        rows.extend(instructions.iter().map(|file| {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            [name, "nested".to_owned(), file.tokens.to_string(), self.shown(&file.path), file.reason.clone()]
        }));
        if !rows.is_empty() {
            print_table("WHY", &rows, terminal);
        }
        let tokens = active
            .iter()
            .map(|rule| rule.tokens)
            .chain(instructions.iter().map(|file| file.tokens))
            .fold(0, usize::saturating_add);
        let (applying, files) = (count(active.len(), "rule"), count(instructions.len(), "instruction file"));
        let others = if idle.is_empty() { String::new() } else { format!("; {} would not", count(idle.len(), "rule")) };
        terminal
            .line(&[(DIM, &format!("{applying} and {files} would apply, about {}{others}", count(tokens, "token")))]);
    }

    fn row(&self, rule: &Rule, last: String) -> [String; 5] {
        [printable(&rule.name), rule.scope.clone(), rule.tokens.to_string(), printable(&self.shown(&rule.path)), last]
    }

    fn shown(&self, path: &Path) -> String {
        match host::home().and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?))) {
            Some(from_home) if !path.starts_with(&self.project.root) => from_home.display().to_string(),
            _ => self.project.relative(path),
        }
    }

    fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        self.inspection.problems.iter().map(|problem| problem.explain(Severity::Warning))
    }
}

impl Report for RulesReport {
    fn print(&self, terminal: &Terminal) {
        if self.is_trial {
            self.print_applying(terminal);
        } else {
            self.print_all(terminal);
        }
        self.problems().for_each(|problem| terminal.finding(&problem));
    }

    fn json(&self) -> impl Serialize {
        let Inspection { directories, rules, instructions, .. } = &self.inspection;
        let problems = self.problems().map(|problem| (&problem).into()).collect();
        RulesJson { project: (&self.project).into(), directories, rules, instructions, problems }
    }
}

#[derive(Serialize)]
struct RulesJson<'a> {
    project: ProjectJson<'a>,
    directories: &'a [Directory],
    rules: &'a [Rule],
    instructions: &'a [Instructions],
    problems: Vec<DiagnosticJson>,
}

fn print_table(last_heading: &str, rows: &[[String; 5]], terminal: &Terminal) {
    let heading = ["NAME", "SCOPE", "TOKENS", "SOURCE", last_heading].map(str::to_owned);
    // One long name pushes its own row along, not every row.
    let width =
        |column: usize| rows.iter().chain([&heading]).map(|row| row[column].width()).max().unwrap_or_default().min(60);
    let [names, scopes, sizes, sources] = [0, 1, 2, 3].map(width);
    for (style, [name, scope, tokens, source, last]) in
        std::iter::once((BOLD, &heading)).chain(rows.iter().map(|row| (PLAIN, row)))
    {
        let (name, source) = (padded(name, names), padded(source, sources));
        terminal.line(&[(style, &format!("{name}  {scope:scopes$}  {tokens:>sizes$}  {source}  {last}"))]);
    }
}
