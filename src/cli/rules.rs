//! `rules`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::flags::EngineArgs;
use super::json::{DiagnosticJson, ProjectJson};
use super::report::{Failure, Report};
use super::terminal::{BOLD, DIM, PLAIN, Terminal, count, padded, printable};
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::{Directory, InspectRequest, Inspection, Instructions, Rule};
use crate::opencode;
use crate::paths;
use crate::project::Project;
use crate::project::configs::Configs;
use crate::project::repository::Repository;

#[derive(Args)]
pub struct RulesArgs {
    /// Suppose that this file has been read (repeatable)
    #[arg(long, value_name = "PATH")]
    file: Vec<PathBuf>,
    /// Suppose that this is the prompt
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    prompt: Option<String>,
    /// Also say why each other rule would not apply
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub struct RulesReport<'a> {
    args: &'a RulesArgs,
    project: Project,
    inspection: Inspection,
}

/// A rule or an instruction file in a table.
struct Row {
    /// The name, scope and source, ready to print.
    cells: [String; 3],
    tokens: usize,
    remark: String,
}

impl<'a> RulesReport<'a> {
    /// The paths in `args` count from `start`.
    pub fn run(project: Project, start: &Path, args: &'a RulesArgs) -> Result<Self, Failure> {
        let configs = Configs::read(&project, None, &[]);
        let absolute = |file| paths::resolve_parent(&start.join(file)).to_string_lossy().into_owned();
        let question = InspectRequest {
            files: args.file.iter().map(absolute).collect(),
            prompt: args.prompt.clone(),
            additional_rule_directories: configs.tui_rule_directories(),
            repository_files: Repository::walk(&project.root).working_files(),
        };
        let failure = |error| Failure { error: Box::new(error), project: Some(project.clone()) };
        let engine = args.engine.start(&project).map_err(|error| failure(error.explain()))?;
        if let Some(config) = configs.own.unreadable.first().filter(|_| configs.option_entries().is_empty()) {
            return Err(failure(config.error.explain(&project)));
        }
        if configs.option_entries().is_empty() || configs.disabling_entry().is_some() {
            return Err(failure(opencode::Error::PluginInactive.explain(&project)));
        }
        let inspection = engine.inspect(&question).map_err(|error| failure(error.explain()))?;
        Ok(Self { args, project, inspection })
    }

    fn print_listing(&self, terminal: &Terminal) {
        let Inspection { rules, directories, instructions, .. } = &self.inspection;
        let condition = |rule: &Rule| match rule {
            Rule { deliverable: false, .. } => format!("{} (not delivered: only cli.json names it)", rule.summary),
            Rule { left_out, .. } if left_out.excluded => format!("{} (excluded by `excludeRules`)", rule.summary),
            Rule { not_sent: Some(reason), .. } => format!("not sent: {reason}"),
            _ => rule.summary.clone(),
        };
        let excluded_files = instructions.iter().filter(|file| file.left_out.excluded).map(|file| self.file_row(file));
        let rows: Vec<_> =
            rules.iter().map(|rule| self.rule_row(rule, condition(rule))).chain(excluded_files).collect();
        print_table("CONDITION", &rows, terminal);
        if rules.is_empty() {
            terminal.line(&[(PLAIN, "No rules were found in:")]);
            for directory in directories {
                terminal.line(&[(PLAIN, "  "), (PLAIN, &self.shown(&directory.path))]);
            }
            return;
        }
        let loaded: Vec<_> = rules.iter().filter(|rule| !rule.left_out.excluded).map(|rule| rule.tokens).collect();
        let excluded = rows.len() - loaded.len();
        let rest = if excluded == 0 { String::new() } else { format!("; {excluded} excluded") };
        terminal.line(&[(DIM, &format!("{}, {}{rest}", count(loaded.len(), "rule"), about(loaded.iter().sum())))]);
    }

    fn print_trial(&self, terminal: &Terminal) {
        let Inspection { rules, instructions, .. } = &self.inspection;
        let (active, idle): (Vec<_>, Vec<_>) = rules.iter().partition(|rule| rule.active);
        let (sent, left_out): (Vec<_>, Vec<_>) = instructions.iter().partition(|file| is_sent(file));
        let rows = |rules: &[&Rule], files: &[&Instructions]| -> Vec<_> {
            let rules = rules.iter().map(|rule| self.rule_row(rule, rule.reason.clone().unwrap_or_default()));
            rules.chain(files.iter().map(|file| self.file_row(file))).collect()
        };
        print_table("WHY", &rows(&active, &sent), terminal);
        // What applies and is left out all the same would be a surprise, so that is always shown.
        let shown: Vec<_> = idle.iter().copied().filter(|rule| self.args.all || rule.left_out.over_budget).collect();
        print_table("WHY NOT", &rows(&shown, &left_out), terminal);

        let (applying, files) = (count(active.len(), "rule"), count(sent.len(), "instruction file"));
        let others = match idle.len() {
            0 => String::new(),
            number if self.args.all => {
                format!("; {} would not, {}", count(number, "rule"), about(idle.iter().map(|rule| rule.tokens).sum()))
            }
            number => format!("; {} would not (`--all` says why)", count(number, "rule")),
        };
        terminal.line(&[(DIM, &format!("{applying} and {files} would apply, {}{others}", about(self.tokens())))]);
    }

    /// Of all that would apply.
    fn tokens(&self) -> usize {
        let Inspection { rules, instructions, .. } = &self.inspection;
        let files = instructions.iter().filter(|file| is_sent(file)).map(|file| file.tokens);
        rules.iter().filter(|rule| rule.active).map(|rule| rule.tokens).chain(files).sum()
    }

    fn rule_row(&self, rule: &Rule, remark: String) -> Row {
        Row {
            cells: [&rule.name, &rule.scope, &self.shown(&rule.path)].map(|cell| printable(cell)),
            tokens: rule.tokens,
            remark: remark + &self.repeats_text(&rule.repeats),
        }
    }

    fn file_row(&self, file: &Instructions) -> Row {
        let name = file.path.file_name().unwrap_or_default().to_string_lossy();
        Row {
            cells: [&name, "folder", &self.shown(&file.path)].map(printable),
            tokens: file.tokens,
            remark: file.reason.clone() + &self.repeats_text(&file.repeats),
        }
    }

    fn repeats_text(&self, repeats: &[PathBuf]) -> String {
        match repeats {
            [] => String::new(),
            [path] => format!("; repeats {}", self.shown(path)),
            [path, others @ ..] => format!("; repeats {} and {}", self.shown(path), count(others.len(), "other file")),
        }
    }

    fn shown(&self, path: &Path) -> String {
        match paths::home().and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?))) {
            Some(from_home) if !path.starts_with(&self.project.root) => paths::with_slashes(&from_home),
            _ => self.project.relative(path),
        }
    }

    fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        self.inspection.problems.iter().map(|problem| problem.explain(Severity::Error))
    }
}

impl Report for RulesReport<'_> {
    fn print(&self, terminal: &Terminal) {
        let RulesArgs { file, prompt, all, .. } = self.args;
        if *all || prompt.is_some() || !file.is_empty() {
            self.print_trial(terminal);
        } else {
            self.print_listing(terminal);
        }
        self.problems().for_each(|problem| terminal.finding(&problem));
    }

    fn json(&self) -> impl Serialize {
        let Inspection { directories, rules, instructions, .. } = &self.inspection;
        let problems = self.problems().map(|problem| (&problem).into()).collect();
        RulesJson { project: (&self.project).into(), directories, rules, instructions, problems, tokens: self.tokens() }
    }
}

#[derive(Serialize)]
struct RulesJson<'a> {
    project: ProjectJson<'a>,
    directories: &'a [Directory],
    rules: &'a [Rule],
    instructions: &'a [Instructions],
    problems: Vec<DiagnosticJson>,
    tokens: usize,
}

fn is_sent(file: &Instructions) -> bool {
    !file.left_out.excluded && !file.left_out.over_budget
}

fn about(tokens: usize) -> String {
    format!("about {}", count(tokens, "token"))
}

fn print_table(last_heading: &str, rows: &[Row], terminal: &Terminal) {
    const HEADINGS: [&str; 3] = ["NAME", "SCOPE", "SOURCE"];

    // One long name pushes its own row along, not every row.
    let width = |column: usize| {
        rows.iter().map(|row| row.cells[column].width()).fold(HEADINGS[column].len(), usize::max).min(60)
    };
    let [names, scopes, sources] = [0, 1, 2].map(width);
    let print = |style, [name, scope, source]: [&str; 3], tokens: &str, remark: &str| {
        let (name, scope, source) = (padded(name, names), padded(scope, scopes), padded(source, sources));
        terminal.line(&[(style, &format!("{name}  {scope}  {tokens:>6}  {source}  {remark}"))]);
    };
    if !rows.is_empty() {
        print(BOLD, HEADINGS, "TOKENS", last_heading);
    }
    for Row { cells, tokens, remark } in rows {
        print(PLAIN, cells.each_ref().map(String::as_str), &tokens.to_string(), remark);
    }
}
