//! `check`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::flags::EngineArgs;
use super::json::{DiagnosticJson, ProjectJson};
use super::report::{Failure, Report};
use super::terminal::{BAD, GOOD, INFO, Terminal, WARN, count, printable};
use crate::check::{self, Budgets, Input, is_invisible};
use crate::diagnostic::{Diagnostic, Severity};
use crate::paths;
use crate::project::{Project, git};

/// How many characters of an offending line are shown.
const EXCERPT_WIDTH: usize = 160;

#[derive(Args)]
pub struct CheckArgs {
    /// Exit with 1 on a warning too
    #[arg(long)]
    strict: bool,
    /// Leave out the findings with this code (repeatable)
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = PossibleValuesParser::new(check::codes()))]
    ignore: Vec<String>,
    /// Write for people, or as annotations for GitHub Actions
    #[arg(long, default_value = "text", conflicts_with = "json")]
    format: Format,
    /// The tokens that every request may carry
    #[arg(long, value_name = "TOKENS", default_value_t = Budgets::DEFAULT.always)]
    always_budget: usize,
    /// The tokens that a request may carry once any one file is touched
    #[arg(long, value_name = "TOKENS", default_value_t = Budgets::DEFAULT.touch)]
    touch_budget: usize,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Github,
}

pub struct CheckReport<'a> {
    args: &'a CheckArgs,
    input: Input,
    findings: Vec<Diagnostic>,
}

impl<'a> CheckReport<'a> {
    pub fn run(project: &Project, args: &'a CheckArgs) -> Result<Self, Failure> {
        let budgets = Budgets { always: args.always_budget, touch: args.touch_budget };
        let input = (args.engine.start(project))
            .and_then(|engine| Input::read(project, &engine, budgets))
            .map_err(|error| Failure { project: Some(project.clone()), error: Box::new(error.explain()) })?;
        Ok(Self { args, findings: check::findings(&input, &args.ignore), input })
    }

    fn number_of(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// `finding` with its place and code in the message, over the offending line.
    fn for_people(&self, finding: &Diagnostic) -> Diagnostic {
        let mut shown = Diagnostic { message: format!("{} [{}]", finding.message, finding.code), ..finding.clone() };
        let Some(location) = &finding.location else { return shown };
        let number = location.line.map(|line| format!(":{line}")).unwrap_or_default();
        shown.message = format!("{}{number}: {}", self.input.project.relative(&location.path), shown.message);
        if let Some(line) = location.line
            && let Some(text) = self.input.sources.get(&location.path).and_then(|source| source.line(line))
        {
            shown.details.insert(0, format!("{line} | {}", excerpt(text.trim(), finding)));
        }
        shown
    }

    /// A workflow command, whose file counts from the root of the checkout.
    fn annotation(&self, finding: &Diagnostic) -> String {
        let data = |text: &str| printable(text).replace('%', "%25");
        let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
        let root = &self.input.project.root;
        let file = |path: &PathBuf| property(&paths::relative(git::root(root).unwrap_or(root), path));
        let location = finding.location.as_ref();
        let properties = [
            location.map(|location| format!("file={}", file(&location.path))),
            location.and_then(|location| location.line).map(|line| format!("line={line}")),
            Some(format!("title={}", finding.code)),
        ];
        let fix = format!("help: {}", finding.fix);
        let lines = std::iter::once(&finding.message).chain(&finding.details).chain([&fix]);
        format!(
            "::{} {}::{}\n",
            <&str>::from(finding.severity),
            properties.into_iter().flatten().collect::<Vec<_>>().join(","),
            lines.map(|line| data(line)).collect::<Vec<_>>().join("%0A"),
        )
    }
}

impl Report for CheckReport<'_> {
    fn is_ok(&self) -> bool {
        if self.args.strict { self.findings.is_empty() } else { self.number_of(Severity::Error) == 0 }
    }

    fn print(&self, terminal: &Terminal) {
        for finding in &self.findings {
            match self.args.format {
                Format::Text => terminal.finding(&self.for_people(finding)),
                Format::Github => terminal.data(&self.annotation(finding)),
            }
        }
        let (style, found) = match (self.number_of(Severity::Error), self.number_of(Severity::Warning)) {
            (0, 0) => (GOOD, "no problems".to_owned()),
            (0, warnings) => (WARN, count(warnings, "warning")),
            (errors, 0) => (BAD, count(errors, "error")),
            (errors, warnings) => (BAD, format!("{} and {}", count(errors, "error"), count(warnings, "warning"))),
        };
        terminal.step(style, "Checked", &format!("{}: {found}", count(self.input.file_count(), "file")));
        terminal.step(INFO, "Cost", &format!("about {} in a first request", count(self.input.first_request, "token")));
    }

    fn json(&self) -> impl Serialize {
        CheckJson {
            project: (&self.input.project).into(),
            files: self.input.file_count(),
            first_request_tokens: self.input.first_request,
            findings: self.findings.iter().map(Into::into).collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CheckJson<'a> {
    project: ProjectJson<'a>,
    files: usize,
    first_request_tokens: usize,
    findings: Vec<DiagnosticJson>,
}

/// The part of a long line around what `finding` quotes. Where that is hidden text, it is spelled out.
fn excerpt(line: &str, finding: &Diagnostic) -> String {
    let reveal = |character: char| {
        if is_invisible(character) { character.escape_unicode().to_string() } else { character.to_string() }
    };
    let (line, quoted) = match finding.code {
        "hidden-text" => (line.chars().map(reveal).collect(), Some(r"\u{")),
        _ => (line.to_owned(), finding.message.split('`').nth(1)),
    };
    let focus = line[..quoted.and_then(|quoted| line.find(quoted)).unwrap_or_default()].chars().count();
    let length = line.chars().count();
    let start = focus.saturating_sub(EXCERPT_WIDTH / 3).min(length.saturating_sub(EXCERPT_WIDTH));
    let dots = |is_cut| if is_cut { "..." } else { "" };
    let shown: String = line.chars().skip(start).take(EXCERPT_WIDTH).collect();
    format!("{}{shown}{}", dots(start > 0), dots(start + EXCERPT_WIDTH < length))
}
