//! `--recursive`: one line for each project, and a summary.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anstyle::Style;
use serde_json::{Value, json};

use super::report::{Failure, Report, envelope, notices_json, path_json};
use super::terminal::{BAD, GOOD, Terminal, count};
use crate::installer::{Notice, Project, Request, Upstream, paths, recursive};

/// The report on one project among many.
pub trait Row: Report + Send {
    /// The key under which the summary counts this project.
    fn tally(&self) -> &'static str;

    /// The line's style, its first word, and what follows the project's name.
    fn headline(&self) -> (Style, String, String);

    /// Prints what belongs under the line.
    fn print_details(&self, terminal: &Terminal);

    /// What the projects below this one have to know.
    fn downstream(&self, upstream: &Upstream) -> Upstream {
        upstream.clone()
    }
}

pub struct RecursiveReport<R> {
    command: &'static str,
    root: PathBuf,
    rows: Vec<(Project, Result<R, Failure>)>,
    notices: Vec<Notice>,
    /// Whether it is a failure to find no project.
    pub needs_projects: bool,
}

impl<R: Row> RecursiveReport<R> {
    pub fn run(
        command: &'static str,
        root: PathBuf,
        request: &Request,
        terminal: &Terminal,
        work: impl Fn(&Project, &Request) -> Result<R, Failure> + Sync,
    ) -> Self {
        terminal.progress("Searching...");
        let (projects, notices) = recursive::find(&root, request);
        let finished = AtomicUsize::new(1);
        let rows = recursive::run(&projects, &|project, upstream| {
            let result = work(project, &Request { upstream: upstream.clone(), ..request.clone() });
            terminal.progress(&format!("{}/{} projects", finished.fetch_add(1, Ordering::Relaxed), projects.len()));
            let downstream = result.as_ref().map_or_else(|_| upstream.clone(), |row| row.downstream(upstream));
            ((project.clone(), result), downstream)
        });
        terminal.progress("");
        Self { command, root, rows, notices, needs_projects: false }
    }

    fn summary(&self) -> BTreeMap<&'static str, usize> {
        let mut summary = BTreeMap::new();
        for (_, result) in &self.rows {
            *summary.entry(result.as_ref().map_or("failed", Row::tally)).or_default() += 1;
        }
        summary
    }

    fn reports(&self) -> impl Iterator<Item = &dyn Report> {
        self.rows.iter().map(|(_, result)| match result {
            Ok(row) => row as &dyn Report,
            Err(failure) => failure,
        })
    }
}

impl<R: Row> Report for RecursiveReport<R> {
    fn is_ok(&self) -> bool {
        self.reports().all(Report::is_ok) && !(self.needs_projects && self.rows.is_empty())
    }

    fn print(&self, terminal: &Terminal) {
        for (project, result) in &self.rows {
            let name = paths::relative(&self.root, &project.root);
            match result {
                Ok(row) => {
                    let (style, verb, rest) = row.headline();
                    terminal.step(style, &verb, &format!("{name}: {rest}"));
                    row.print_details(terminal);
                }
                Err(failure) => {
                    terminal.step(BAD, "Failed", &name);
                    failure.print(terminal);
                }
            }
        }
        self.notices.iter().for_each(|notice| terminal.diagnostic(&notice.explain(&Project::anywhere())));
        let counts: Vec<_> = self.summary().iter().map(|(tally, number)| format!("{number} {tally}")).collect();
        let separator = if counts.is_empty() { "" } else { ": " };
        let text =
            format!("{} in {}{separator}{}", count(self.rows.len(), "project"), self.root.display(), counts.join(", "));
        terminal.step(if self.is_ok() { GOOD } else { BAD }, "Summary", &text);
    }

    fn json(&self) -> Value {
        json!({
            "root": path_json(&self.root),
            "projects": self.reports().map(|report| envelope(Some(self.command), report)).collect::<Value>(),
            "summary": self.summary(),
            "notices": notices_json(&self.notices, &Project::anywhere()),
        })
    }
}
