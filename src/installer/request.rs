use std::path::PathBuf;

use serde_json::Value;

use super::options::OptionEdit;
use super::plan::Plan;
use super::survey::Provider;
use super::{Project, host};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Goal {
    /// The bundled package, and an entry for it.
    #[default]
    Install,
    /// The same, where the plugin is in use already.
    Update,
    /// The entry that is there, and the package as it is.
    Configure,
    /// Neither.
    Uninstall,
}

/// The state that the user wants one project in.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub goal: Goal,
    pub dry_run: bool,
    /// Back up edited files instead of refusing, and allow a downgrade.
    pub force: bool,
    /// The absolute path of the config to use, in place of the usual choice.
    pub config: Option<PathBuf>,
    /// Other npm names to treat as legacy entries.
    pub adopt: Vec<String>,
    pub options: Vec<OptionEdit>,
    pub amendments: Vec<Amendment>,
    pub upstream: Upstream,
}

/// A change to OpenCode's own settings in one of the project's configs.
#[derive(Clone, Debug)]
pub struct Amendment {
    pub config: PathBuf,
    pub edit: SettingEdit,
}

/// Keys are those of the config's top level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SettingEdit {
    /// Takes entries out of `instructions`, for `uninstall` to put back.
    Withdraw(Vec<String>),
    Nest {
        key: &'static str,
        under: &'static str,
    },
    Push {
        list: &'static str,
        value: Value,
    },
    /// Removes a member of `object`, and the object if that empties it.
    Remove {
        object: &'static str,
        key: String,
    },
}

impl Request {
    /// For looking at a project: whatever an update would change is out of order.
    pub fn inquiry() -> Self {
        Self { goal: Goal::Update, dry_run: true, ..Self::default() }
    }
}

/// What the same recursive run has done above this project. After a dry run the disk cannot tell.
#[derive(Clone, Debug, Default)]
pub struct Upstream {
    /// The ancestors' copies, which are the bundled one now.
    pub providers: Vec<Provider>,
    /// The configs that have no legacy entry any more.
    pub migrated: Vec<PathBuf>,
    /// The packages that were uninstalled.
    pub vacated: Vec<PathBuf>,
}

impl Upstream {
    /// What the projects below `project` find above them once `plan` is carried out.
    pub fn below(&self, project: &Project, goal: Goal, plan: &Plan) -> Self {
        let mut below = self.clone();
        if goal == Goal::Uninstall {
            below.vacated.push(project.package());
        } else if let Some(entry) = &plan.entry {
            below.migrated.extend(project.configs());
            if entry.package == project.package() {
                let (package, config) = (entry.package.clone(), entry.config.clone());
                below.providers.push(Provider {
                    package,
                    config,
                    version: plan.version.clone(),
                    loads_late: false,
                    is_kin: true,
                });
            }
            if let Some(provider) = below.providers.iter_mut().find(|provider| provider.package == entry.package) {
                provider.loads_late |= host::loads_late(&entry.config);
            }
        }
        below
    }
}
