//! Finds the other copies of the plugin that the configs name, and the one that a project has to inherit.
//!
//! OpenCode loads only the first copy. That copy uses the options of the install nearest to a session, so a project may
//! have its own install under a global one, and a worktree may have its own inside a checkout.

use std::path::Path;

use semver::Version;

use crate::bundle;
use crate::installer::{AncestorChanges, PluginCopy};
use crate::project::configs::{ConfigGroup, Configs, Role, manifest_field};
use crate::project::{Project, Scope, config_paths, git};

/// Lists each other copy that the configs name, once.
pub fn find(project: &Project, configs: &Configs, ancestors: &AncestorChanges) -> Vec<PluginCopy> {
    let Configs { outer, own, last, .. } = configs;
    let mut copies: Vec<PluginCopy> = Vec::new();
    for (config, entry) in [outer, own, last].into_iter().flat_map(ConfigGroup::entries) {
        let Role::OtherCopy(package) = &entry.role else { continue };
        if ancestors.uninstalled.contains(package) || copies.iter().any(|copy| copy.package == *package) {
            continue;
        }
        let names_it = |role: &Role| role.other_package() == Some(package);
        let is_updated = ancestors.installed.iter().any(|copy| copy.package == *package);
        copies.push(PluginCopy {
            package: package.clone(),
            config: config.path.clone(),
            version: if is_updated { Some(bundle::version()) } else { version_of(package) },
            is_named_in_dot_directory: outer
                .entries()
                .any(|(config, entry)| names_it(&entry.role) && config_paths::is_in_dot_directory(&config.path)),
            must_inherit: shares_tree(project, package) || own.entries().any(|(_, entry)| names_it(&entry.role)),
        });
    }
    copies
}

/// Finds the copy that keeps `project` from having its own. A copy that only the `last` configs name never does, since
/// OpenCode loads those after the project's.
pub fn overriding_copy(
    project: &Project,
    copies: &[PluginCopy],
    last: &ConfigGroup,
    ancestors: &AncestorChanges,
) -> Option<PluginCopy> {
    let mut earlier = copies.iter().filter(|copy| last.find(&copy.config).is_none());
    let just_installed = ancestors.installed.iter().find(|copy| shares_tree(project, &copy.package));
    just_installed.or_else(|| earlier.find(|copy| copy.must_inherit)).cloned()
}

/// Tells whether `package` belongs to an ancestor in the same git working tree.
fn shares_tree(project: &Project, package: &Path) -> bool {
    project.outer_package_owner(package).filter(|owner| owner.scope == Scope::Project).is_some_and(|owner| {
        let mut between = project.root.ancestors().take_while(|directory| *directory != owner.root);
        !between.any(git::is_root)
    })
}

pub fn version_of(package: &Path) -> Option<Version> {
    manifest_field(package, "version")?.parse().ok()
}
