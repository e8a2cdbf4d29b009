//! All that the steps go by, read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::library::{Library, NATIVE_NAME, Surveyor};
use crate::engine::{self, Delivery, Engine, Loaded};
use crate::installer::plan::Plan;
use crate::installer::survey::{Config, Survey};
use crate::installer::withdrawal::INSTRUCTIONS;
use crate::installer::{Diagnostic, Error, Notice, Request, Scope, Severity};
use crate::repository::instructions::expand;

const BYTES_IN_A_TOKEN: u64 = 4;

/// Starts the rule engine for a root.
pub type Start<'a> = dyn Fn(&Path) -> Result<Engine, engine::Error> + 'a;

pub struct Facts {
    /// The directory from which the plugin counts paths: the project's, or that of the one whose package it inherits.
    pub root: PathBuf,
    /// The entry's path and options once the plugin is installed, before any step.
    pub spec: String,
    pub options: Value,
    /// The npm entries that this entry replaces.
    pub replaced: Vec<String>,
    /// Why nothing may be taken out of `instructions`.
    pub hindrance: Option<Hindrance>,
    /// Every config that OpenCode loads, in its order.
    pub configs: Vec<Settings>,
    /// The files that each entry of `instructions` names, with their sizes.
    pub instructions: BTreeMap<String, Vec<(PathBuf, u64)>>,
    /// Or why the rule engine could not tell.
    pub library: Result<Library, Box<Diagnostic>>,
    pub tokens: Option<Tokens>,
}

/// What a first request costs without OpenCode's `instructions`: today, and after a plain install.
#[derive(Clone, Copy)]
pub struct Tokens {
    pub today: usize,
    pub installed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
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
        let owner = project.outer_owner(&entry.package).filter(|owner| owner.scope == Scope::Project);
        let root = owner.map_or_else(|| project.root.clone(), |owner| owner.root);
        // What only `--config` names is loaded on some days, so it cannot speak for the usual configs.
        let is_custom = !project.configs().contains(&entry.config);
        let settings = |config: &Config| Settings {
            path: config.path.clone(),
            name: project.relative(&config.path),
            is_own: survey.configs.find(&config.path).is_some() && (!is_custom || config.path == entry.config),
            value: config.document.root().map_or(Value::Null, crate::jsonc::Node::to_value),
        };
        let configs: Vec<_> = survey.configs_in_load_order().into_iter().map(settings).collect();
        let sized = |entry: &str| {
            let size = |path: &Path| path.metadata().map_or(0, |metadata| metadata.len());
            (
                entry.to_owned(),
                expand(entry, &project.root).into_iter().map(|path| (path.clone(), size(&path))).collect(),
            )
        };
        let instructions: BTreeMap<_, Vec<_>> = configs.iter().flat_map(Settings::instructions).map(sized).collect();

        let named = instructions.values().flatten().map(|(path, _)| path);
        let engine = start(&root);
        let surveyed = engine.as_ref().map_err(warning).and_then(|engine| {
            let surveyor = Surveyor { engine, root: &root, project: &project.root, options: &entry.options };
            surveyor.survey(named).map_err(|error| warning(&error))
        });
        let is_running = survey.has_entry() || !survey.copies.is_empty();
        let tokens = surveyed.as_ref().ok().map(|(_, loaded)| Tokens {
            today: if is_running { loaded.first_request } else { unaided(loaded) },
            installed: loaded.first_request,
        });
        let is_inactive =
            plan.notices.iter().any(|notice| matches!(notice, Notice::Disabled { .. } | Notice::Shadowed(_)));
        let facts = Self {
            spec: entry.spec.clone(),
            options: entry.options.clone(),
            replaced: plan.migrated_entries.iter().chain(&plan.removed_entries).map(|old| old.spec.clone()).collect(),
            hindrance: (entry.package != project.package())
                .then_some(Hindrance::Inherited)
                .or(is_inactive.then_some(Hindrance::Inactive)),
            library: surveyed.map(|(library, _)| library),
            tokens,
            root,
            configs,
            instructions,
        };
        Ok((facts, engine.ok()))
    }

    /// What the entries of `instructions` that `stay` in their config add to every request.
    pub fn instruction_tokens(&self, stays: impl Fn(&Settings, &str) -> bool) -> usize {
        let stays = &stays;
        let entries =
            self.configs.iter().flat_map(|config| config.instructions().filter(move |entry| stays(config, entry)));
        let files: BTreeMap<_, _> = entries.flat_map(|entry| &self.instructions[entry]).cloned().collect();
        let native = self.root.join(NATIVE_NAME);
        let bytes: u64 = files.into_iter().filter(|(path, _)| *path != native).map(|(_, size)| size).sum();
        usize::try_from(bytes.div_ceil(BYTES_IN_A_TOKEN)).unwrap_or(usize::MAX)
    }
}

/// Without the rule engine the other steps still run, so its failure is no error.
fn warning(error: &engine::Error) -> Box<Diagnostic> {
    Box::new(Diagnostic { severity: Severity::Warning, ..error.explain() })
}

/// The tokens that OpenCode sends without the plugin.
fn unaided(loaded: &Loaded) -> usize {
    let native =
        loaded.texts.iter().filter(|text| text.delivery == Delivery::Always && text.path.ends_with(NATIVE_NAME));
    native.map(|text| text.tokens).sum()
}
