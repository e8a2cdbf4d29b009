//! Finding the projects below a directory, and working through them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::plan::Plan;
use super::request::AncestorChanges;
use super::survey::concerns_us;
use super::{Notice, Operation, PluginCopy, Request};
use crate::project::config_paths::{self, DOT_DIRECTORY};
use crate::project::{Project, Scope, git};

const SKIPPED: [&str; 3] = [".git", "node_modules", DOT_DIRECTORY];

/// Projects mostly wait for the disk, so more run at once than there may be cores.
const MIN_THREADS: usize = 8;

/// The projects in and below `root` that `request` concerns, each before those below it, and a
/// notice for each directory that could not be searched. Links are not followed.
pub fn find(root: &Path, request: &Request) -> (Vec<Project>, Vec<Notice>) {
    let walk = git::walk(root)
        .filter_entry(|entry| {
            entry.file_type().is_some_and(|kind| kind.is_dir())
                && !SKIPPED.iter().any(|name| entry.file_name() == *name)
        })
        .build();
    let mut directories: Vec<PathBuf> = Vec::new();
    let mut notices = Vec::new();
    for entry in walk {
        match entry {
            Ok(entry) => directories.push(entry.into_path()),
            Err(error) => notices.push(Notice::Unsearchable(error.to_string())),
        }
    }
    directories.sort();
    let projects = directories.into_par_iter().map(Project::new);
    let wanted =
        |project: &Project| project.scope == Scope::Project && project.is_marked() && concerns_us(project, request);
    (projects.filter(wanted).collect(), notices)
}

/// Runs `work` on projects as [`find`] orders them, in parallel, but each after its ancestors.
/// `work` learns what happened above its project, and says what those below should learn.
pub fn run<T: Send>(
    projects: &[Project],
    work: &(impl Fn(&Project, &AncestorChanges) -> (T, AncestorChanges) + Sync),
) -> Vec<T> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from).max(MIN_THREADS);
    let all = || descend(projects, &AncestorChanges::default(), work);
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(all),
        Err(_) => all(),
    }
}

fn descend<T: Send>(
    mut projects: &[Project],
    ancestors: &AncestorChanges,
    work: &(impl Fn(&Project, &AncestorChanges) -> (T, AncestorChanges) + Sync),
) -> Vec<T> {
    let mut families = Vec::new();
    while let Some((head, rest)) = projects.split_first() {
        let descendants;
        (descendants, projects) = rest.split_at(rest.partition_point(|project| project.root.starts_with(&head.root)));
        families.push((head, descendants));
    }
    let family = |(head, descendants)| {
        let (result, for_descendants) = work(head, ancestors);
        std::iter::once(result).chain(descend(descendants, &for_descendants, work))
    };
    families.into_par_iter().flat_map_iter(family).collect()
}

impl AncestorChanges {
    /// What the projects below `project` find above them once `plan` is carried out.
    pub fn below(&self, project: &Project, operation: Operation, plan: &Plan) -> Self {
        let mut below = self.clone();
        if operation == Operation::Uninstall {
            below.uninstalled.push(project.package());
        } else if let Some(entry) = &plan.entry {
            below.migrated.extend(project.configs());
            if entry.package == project.package() {
                let (package, config) = (entry.package.clone(), entry.config.clone());
                below.installed.push(PluginCopy {
                    package,
                    config,
                    version: plan.version.clone(),
                    loads_late: false,
                    must_inherit: true,
                });
            }
            if let Some(copy) = below.installed.iter_mut().find(|copy| copy.package == entry.package) {
                copy.loads_late |= config_paths::is_in_dot_directory(&entry.config);
            }
        }
        below
    }
}
