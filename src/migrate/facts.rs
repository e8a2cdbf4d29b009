//! All that the steps go by, read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::baseline::Baseline;
use super::library::{Library, Surveyor};
use crate::bundle::NAME;
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::{self, Engine};
use crate::installer::plan::Plan;
use crate::installer::removed_instructions::INSTRUCTIONS;
use crate::installer::survey::Survey;
use crate::installer::{Error, Notice, Request};
use crate::jsonc::Node;
use crate::project::configs::Config;
use crate::project::repository::instructions::expand;
use crate::project::{Project, Scope};

/// Starts the rule engine for a root.
pub type Start<'a> = dyn Fn(&Path) -> Result<Engine, engine::Error> + 'a;

pub struct Facts {
    /// The directory from which the plugin counts paths: the project's, or that of the one whose package it inherits.
    pub root: PathBuf,
    pub is_global: bool,
    /// The entry's path and options once the plugin is installed, before any step.
    pub spec: String,
    pub options: Value,
    /// The npm entries that this entry replaces.
    pub replaced: Vec<String>,
    /// Why nothing may be taken out of `instructions`.
    pub skip_reason: Option<SkipReason>,
    /// Every config that OpenCode loads, in its order.
    pub configs: Vec<Settings>,
    /// The files that each entry of `instructions` names, with their sizes.
    pub instructions: BTreeMap<String, Vec<(PathBuf, usize)>>,
    /// Or why the rule engine could not tell.
    pub library: Result<Library, Box<Diagnostic>>,
    /// A first request today, and after a plain install.
    pub today: Option<Baseline>,
    pub installed: Option<Baseline>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipReason {
    /// The package is another project's, so there is no receipt to keep a record in.
    Inherited,
    /// OpenCode would not load this entry, so the plugin would deliver nothing.
    Inactive,
}

pub struct Settings {
    pub path: PathBuf,
    /// As it is shown.
    pub name: String,
    /// Whether it may be edited.
    pub is_own: bool,
    pub value: Value,
}

impl Settings {
    pub fn instructions(&self) -> impl Iterator<Item = &str> {
        self.value[INSTRUCTIONS].as_array().into_iter().flatten().filter_map(Value::as_str)
    }
}

impl Facts {
    /// The facts, and the rule engine if it could be started. Fails where a plain install would.
    pub fn gather(survey: &Survey, request: &Request, start: &Start) -> Result<(Self, Option<Engine>), Error> {
        let (project, plan) = (&survey.project, Plan::new(survey, request)?);
        let entry = plan.entry.as_ref().ok_or_else(|| Error::NotInstalled(project.root.clone()))?;
        let owner = project.outer_package_owner(&entry.package).filter(|owner| owner.scope == Scope::Project);
        let root = owner.map_or_else(|| project.root.clone(), |owner| owner.root);
        let configs = settings(survey, &entry.config);
        let named = |entry: &str| (entry.to_owned(), expand(entry, &project.root).into_iter().map(sized).collect());
        let instructions: BTreeMap<_, Vec<_>> = configs.iter().flat_map(Settings::instructions).map(named).collect();

        let is_global = project.scope == Scope::Global;
        let engine = if is_global { Err(not_a_project()) } else { start(&root).map_err(warning) };
        let surveyed = engine.as_ref().map_err(Box::clone).and_then(|engine| {
            let surveyor = Surveyor { engine, root: &root, project: &project.root, options: &entry.options };
            surveyor.survey(instructions.values().flatten().map(|(path, _)| path)).map_err(warning)
        });
        let is_running = survey.configs.has_entry() || !survey.copies.is_empty();
        let loaded = surveyed.as_ref().ok().map(|(_, loaded)| loaded);
        let facts = Self {
            spec: entry.spec.clone(),
            options: entry.options.clone(),
            replaced: plan.migrated_entries.iter().chain(&plan.removed_entries).map(|old| old.spec.clone()).collect(),
            skip_reason: skip_reason(&plan, project),
            today: loaded.map(if is_running { Baseline::of } else { Baseline::unaided }),
            installed: loaded.map(Baseline::of),
            library: surveyed.map(|(library, _)| library),
            is_global,
            root,
            configs,
            instructions,
        };
        Ok((facts, engine.ok()))
    }

    /// The files of the entries of `instructions` that `stay` in their config.
    pub fn listed_files(&self, stays: &dyn Fn(&Settings, &str) -> bool) -> impl Iterator<Item = &(PathBuf, usize)> {
        let entries = self.configs.iter().flat_map(|config| config.instructions().filter(|entry| stays(config, entry)));
        entries.flat_map(|entry| &self.instructions[entry])
    }
}

/// Every config, given the one that has the plugin's entry.
fn settings(survey: &Survey, home: &Path) -> Vec<Settings> {
    // What only `--config` names is loaded on some days, so it cannot speak for the usual configs.
    let is_custom = !survey.project.configs().iter().any(|config| config == home);
    let settings = |config: &Config| Settings {
        path: config.path.clone(),
        name: survey.project.relative(&config.path),
        is_own: survey.configs.own.find(&config.path).is_some() && (!is_custom || config.path == home),
        value: config.document.root().map_or(Value::Null, Node::to_value),
    };
    survey.configs.in_load_order().into_iter().map(settings).collect()
}

fn sized(path: PathBuf) -> (PathBuf, usize) {
    let size = path.metadata().ok().and_then(|metadata| metadata.len().try_into().ok()).unwrap_or_default();
    (path, size)
}

fn skip_reason(install: &Plan, project: &Project) -> Option<SkipReason> {
    let is_obstacle = |notice: &Notice| matches!(notice, Notice::Disabled { .. } | Notice::Shadowed(_));
    let inherited = install.inherited(&project.package()).map(|_| SkipReason::Inherited);
    inherited.or(install.notices.iter().any(is_obstacle).then_some(SkipReason::Inactive))
}

/// Without the rule engine the other steps still run, so its failure is no error.
#[allow(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn warning(error: engine::Error) -> Box<Diagnostic> {
    Box::new(Diagnostic { severity: Severity::Warning, ..error.explain() })
}

fn not_a_project() -> Box<Diagnostic> {
    let message = "the global config serves every project, and each has its own files".to_owned();
    Box::new(Diagnostic::new(Severity::Note, "outside-project", message, format!("run `{NAME} migrate` in a project")))
}
