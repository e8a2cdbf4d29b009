//! The other copies of the plugin that OpenCode finds here, and which of them a project must yield to.
//!
//! OpenCode loads only the first copy. Since 0.2.0 that copy serves whichever install is nearest to a
//! session, so a project may have its own under a global copy, and a worktree under its checkout's.

use std::path::{Path, PathBuf};

use semver::Version;

use super::entry::manifest_field;
use super::{Configs, Role, Survey};
use crate::installer::{Project, Scope, Upstream, bundle, host};

const FIRST_TO_SERVE_OTHERS: Version = Version::new(0, 2, 0);

/// A copy of the plugin, and the first entry that names it.
#[derive(Clone, Debug)]
pub struct Provider {
    pub package: PathBuf,
    pub config: PathBuf,
    pub version: Option<Version>,
    /// Whether an entry for it is in an ancestor's `.opencode` directory. Its options then replace
    /// those in this project's `opencode.json`, which OpenCode loads earlier.
    pub loads_late: bool,
    /// Whether it is an ancestor's in the same working tree, or the project's own config names it.
    pub is_kin: bool,
}

impl Provider {
    pub fn serves_other_installs(&self) -> bool {
        self.version.as_ref().is_some_and(|version| *version >= FIRST_TO_SERVE_OTHERS)
    }
}

impl Survey {
    /// The copy that OpenCode loads here, unless it loads none or one from npm.
    pub fn running_copy(&self) -> Option<Provider> {
        let own = self.package.as_ref().ok().filter(|package| package.missing_directories == 0);
        let first = self.entries_in_load_order().into_iter().find_map(|(config, entry)| match &entry.role {
            Role::Own => own.map(|own| {
                let version = own.receipt.as_ref().map(|receipt| receipt.version.clone());
                let (package, config) = (own.directory.clone(), config.path.clone());
                Some(Provider { package, config, version, loads_late: false, is_kin: true })
            }),
            Role::OtherCopy(package) => Some(self.copies.iter().find(|copy| copy.package == *package).cloned()),
            Role::Legacy => Some(None),
            _ => None,
        });
        first.flatten().filter(|_| self.disabler().is_none())
    }
}

/// Each copy that `levels` name, once. The levels are the outer configs, the project's and the last ones.
pub fn find(project: &Project, levels @ [outer, own, _]: [&Configs; 3], upstream: &Upstream) -> Vec<Provider> {
    let mut copies: Vec<Provider> = Vec::new();
    for (config, entry) in levels.into_iter().flat_map(Configs::entries) {
        let Role::OtherCopy(package) = &entry.role else { continue };
        if upstream.vacated.contains(package) || copies.iter().any(|copy| copy.package == *package) {
            continue;
        }
        let names_it = |role: &Role| role.other_package() == Some(package);
        let is_updated = upstream.providers.iter().any(|provider| provider.package == *package);
        copies.push(Provider {
            package: package.clone(),
            config: config.path.clone(),
            version: if is_updated { Some(bundle::version()) } else { version_of(package) },
            loads_late: outer.entries().any(|(config, entry)| names_it(&entry.role) && host::loads_late(&config.path)),
            is_kin: shares_tree(project, package) || own.entries().any(|(_, entry)| names_it(&entry.role)),
        });
    }
    copies
}

/// The copy that keeps `project` from having one of its own. One that only the `last` configs name never does.
pub fn provider(project: &Project, copies: &[Provider], last: &Configs, upstream: &Upstream) -> Option<Provider> {
    let mut earlier = copies.iter().filter(|copy| last.find(&copy.config).is_none());
    let too_old = earlier.clone().next().filter(|first| !first.serves_other_installs());
    let just_installed = upstream.providers.iter().find(|provider| shares_tree(project, &provider.package));
    just_installed.or(too_old).or_else(|| earlier.find(|copy| copy.is_kin)).cloned()
}

/// Whether `package` is an ancestor's, with no worktree or other repository starting in between.
fn shares_tree(project: &Project, package: &Path) -> bool {
    project.outer_owner(package).filter(|owner| owner.scope == Scope::Project).is_some_and(|owner| {
        let mut between = project.root.ancestors().take_while(|directory| *directory != owner.root);
        !between.any(|directory| directory.join(".git").exists())
    })
}

fn version_of(package: &Path) -> Option<Version> {
    manifest_field(package, "version")?.parse().ok()
}
