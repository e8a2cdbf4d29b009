//! From flags to the project and the request that they mean.

use std::path::{Path, PathBuf};

use super::args::{MemoryArg, OptionArgs, TargetArgs};
use crate::installer::{Error, Memory, Project, Request, Scope, Settings, paths};

/// Where a command starts from: `-C DIR`, or the current directory.
pub struct Origin {
    directory: Option<PathBuf>,
}

impl Origin {
    pub fn new(directory: Option<PathBuf>) -> Self {
        Self { directory }
    }

    pub fn directory(&self) -> Result<PathBuf, Error> {
        Ok(Project::at(self.directory.as_deref().unwrap_or(Path::new(".")))?.root)
    }

    pub fn project(&self, global: bool) -> Result<Project, Error> {
        match &self.directory {
            _ if global => Project::global(),
            Some(directory) => Project::at(directory),
            None => Project::discover(),
        }
    }

    /// The project that `target` names, and `request` with the config that it names.
    pub fn aim(&self, target: &TargetArgs, request: Request) -> Result<(Project, Request), Error> {
        let project = self.project(target.global)?;
        let config = target.config.as_ref().map(|config| project.config_at(&self.directory()?.join(config)));
        let config = config.transpose()?;
        Ok((project, Request { config, ..request }))
    }

    /// The settings for `project`, or with `None` for every project of a recursive run.
    pub fn settings(&self, options: &OptionArgs, project: Option<&Project>) -> Result<Settings, Error> {
        let start = self.directory()?;
        let spell = |typed: &String| match project {
            Some(project) if project.scope == Scope::Project => rule_directory(typed, &start, project),
            _ => typed.clone(),
        };
        let memory = options.memory.map(|memory| match memory {
            MemoryArg::Off => Memory::Off,
            MemoryArg::Session => Memory::Session,
            MemoryArg::Project => Memory::Project,
        });
        let rule_directories = options.rules_dir.iter().map(spell).collect();
        Ok(Settings { rule_directories, memory, allow_rule_commands: options.allow_rule_commands })
    }
}

/// The option counts from the project's root, while a shell completes paths from where it is.
fn rule_directory(typed: &str, start: &Path, project: &Project) -> String {
    let from_start = paths::resolve(&start.join(typed));
    let is_shell_path = Path::new(typed).is_absolute() || (start != project.root && from_start.is_dir());
    match from_start.strip_prefix(&project.root) {
        Ok(inside) if is_shell_path && inside != Path::new("") => paths::with_slashes(inside),
        _ if is_shell_path && Path::new(typed).is_relative() => paths::relative(&project.root, &from_start),
        _ => typed.to_owned(),
    }
}
