//! Turns flags into the project and the request that they mean.

use std::path::{Path, PathBuf};

use super::flags::{MemoryArg, OptionArgs, TargetArgs};
use crate::installer::Request;
use crate::paths;
use crate::project::options::{OptionEdit, RULE_COMMANDS, RULE_DIRECTORIES};
use crate::project::{Error, Project, Scope};

/// Where a command starts from: `-C DIR`, or the current directory.
pub struct StartDirectory {
    directory: Option<PathBuf>,
}

impl StartDirectory {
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

    /// Finds the project that `target` names, and adds the config that it names to `request`.
    pub fn resolve_target(&self, target: &TargetArgs, request: Request) -> Result<(Project, Request), Error> {
        let project = self.project(target.global)?;
        let config = target.config.as_ref().map(|config| project.config_at(&self.directory()?.join(config)));
        let config = config.transpose()?;
        Ok((project, Request { config, ..request }))
    }

    /// Turns the option flags into edits. `project` is `None` in a recursive run, where they apply to every project.
    pub fn option_edits(&self, flags: &OptionArgs, project: Option<&Project>) -> Result<Vec<OptionEdit>, Error> {
        let mut edits = Vec::new();
        for typed in &flags.rules_dir {
            edits.push(OptionEdit::Add(RULE_DIRECTORIES.into(), self.rule_source(typed, project)?));
        }
        if let Some(memory) = flags.memory {
            edits.push(OptionEdit::Set("memory.enabled".into(), (memory != MemoryArg::Off).into()));
            edits.push(match memory {
                MemoryArg::Project => OptionEdit::Set("memory.project".into(), true.into()),
                MemoryArg::Off | MemoryArg::Session => OptionEdit::SetIfPresent("memory.project".into(), false.into()),
            });
        }
        edits.extend(flags.allow_rule_commands.then(|| OptionEdit::Set(RULE_COMMANDS.into(), true.into())));
        Ok(edits)
    }

    /// Converts a rule folder, file or glob as it was typed into the form that the option needs.
    pub fn rule_source(&self, typed: &str, project: Option<&Project>) -> Result<String, Error> {
        Ok(match project {
            Some(project) if project.scope == Scope::Project => from_root(typed, &self.directory()?, project),
            _ => typed.to_owned(),
        })
    }
}

/// The option is relative to the project's root, while a shell completes paths relative to the current directory.
fn from_root(typed: &str, start: &Path, project: &Project) -> String {
    let from_start = paths::resolve_parent(&start.join(typed));
    let is_shell_path =
        Path::new(typed).is_absolute() || (start != project.root && paths::matches_any_path(start, typed.as_ref()));
    match from_start.strip_prefix(&project.root) {
        Ok(inside) if is_shell_path && inside != Path::new("") => paths::with_slashes(inside),
        _ if is_shell_path && Path::new(typed).is_relative() => paths::relative(&project.root, &from_start),
        _ => typed.to_owned(),
    }
}
