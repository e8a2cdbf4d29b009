//! What a user should know, though it stops no command. Variant names are the `code`s of `--json`.

use std::path::PathBuf;

use thiserror::Error;

use super::options::RULE_DIRECTORIES;
use super::paths::with_slashes;
use super::status::State;
use super::survey::{Provider, RULES_PLUGIN};
use super::{Diagnostic, NAME, Place, Project, Severity, shell_word};

/// The hex is the plugin's id, as OpenCode stores it.
const ERASE_MEMORY: &str = "DELETE FROM kv WHERE key GLOB 'plugin:006f00700065006e0063006f00640065002d0074006f006f006c006b00690074:memory/*'; VACUUM";

#[derive(Clone, Debug, Error, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "kebab-case")]
pub enum Notice {
    #[error("`{place}` repeats the key `{key}`; of duplicate keys only the last counts")]
    DuplicateKey { place: Place, key: &'static str },
    /// An error that is not in this command's way. It keeps its own code.
    #[error(transparent)]
    Tolerated(super::Error),
    #[error("`{0}` has other hard links, which keep the old contents")]
    HardLinked(PathBuf),
    #[error("no config of this project names `{0}`, so OpenCode does not load it")]
    NoEntry(PathBuf),
    #[error("`{0}` has no receipt, so its files are left alone")]
    NoReceipt(PathBuf),
    #[error("`{0}` still names the removed package")]
    StillNamed(Place),
    #[error("cannot delete the temporary `{0}`")]
    Leftover(PathBuf),
    #[error("git ignores `{path}` because of `{pattern}` at `{place}`, so teammates would not get a working install")]
    GitIgnored { path: PathBuf, place: Place, pattern: String },
    #[error("what the memory tools have saved, if anything, stays in OpenCode's database")]
    MemoryKept,

    #[error("this project's copy is shadowed: `{}` loads the one in `{}`, and OpenCode loads only the first copy of a plugin", .0.config.display(), .0.package.display())]
    Shadowed(Provider),
    #[error("the plugin still runs here: `{}` loads the copy in `{}`", .0.config.display(), .0.package.display())]
    StillProvided(Provider),
    #[error("the global copy runs in place of every project's own, and lays a project's options over the global ones")]
    GlobalPrecedence,
    #[error("`{place}` has the legacy npm entry `{spec}`, which OpenCode may load in place of the local copy")]
    LegacyEntry { place: Place, spec: String },
    #[error("the npm entry `{spec}` in `{place}` is left as it is")]
    LegacyEntryKept { place: Place, spec: String },
    #[error("`{place}` disables the plugin with `{spec}`")]
    Disabled { place: Place, spec: String },

    #[error("`{0}` lists the plugin a second time, and only one of the entries counts")]
    DuplicateEntry(Place),
    #[error("OpenCode skips the entry at `{0}`: `plugins` takes no tuples, and `plugin` no objects")]
    SkippedEntry(Place),
    #[error("the entry `{spec}` at `{place}` stops OpenCode from loading any plugin")]
    FatalEntry { place: Place, spec: String },
    #[error("the entry `{spec}` at `{place}` leads to a package that is not there")]
    DanglingEntry { place: Place, spec: String },
    #[error("OpenCode takes `{spec}` at `{place}` for an npm name, not a path")]
    MisspelledPath { place: Place, spec: String, correct: String },
    #[error("`{0}` loads the sidebar from another copy of the plugin")]
    OtherSidebar(Place),
    #[error("`{0}` lists `{RULES_PLUGIN}`, which reads the same rule files, so rules would be sent twice")]
    RulesSentTwice(Place),
    #[error("OpenCode ignores `{0}`, which holds no value")]
    EmptyConfig(Place),
    #[error("the plugin is {state}")]
    NotCurrent { state: State, next: Option<String> },
    #[error("a directory was not searched: {0}")]
    Unsearchable(String),

    #[error("found other editors' rules in `{}`", .0.join("`, `"))]
    OtherRules(Vec<&'static str>),
    #[error("`migrate` would make this set-up leaner or more complete")]
    NotMigrated,
    #[error("`migrate` took `{}` out of `instructions`, and there is no such list to put that back in", .0.join("`, `"))]
    NotRestored(Vec<String>),
    #[error("`{0}` does not exist, so it gives no rules yet")]
    NoRulesDirectory(PathBuf),
    #[error("in this project, the new entry's options replace those in `{0}`, and do not add to them")]
    OptionsReplaced(PathBuf),
    #[error("the `run` commands of rules' hooks stay off until you allow them")]
    RuleCommandsOff,
}

impl Notice {
    pub fn explain(&self, project: &Project) -> Diagnostic {
        let (severity, place) = match self {
            Self::Tolerated(error) => {
                return Diagnostic { severity: Severity::Warning, ..error.explain(Some(project)) };
            }
            Self::DuplicateKey { place, .. }
            | Self::StillNamed(place)
            | Self::DuplicateEntry(place)
            | Self::SkippedEntry(place)
            | Self::OtherSidebar(place)
            | Self::RulesSentTwice(place)
            | Self::EmptyConfig(place)
            | Self::FatalEntry { place, .. }
            | Self::DanglingEntry { place, .. }
            | Self::MisspelledPath { place, .. }
            | Self::LegacyEntry { place, .. }
            | Self::GitIgnored { place, .. }
            | Self::Disabled { place, .. } => (Severity::Warning, Some(place.clone())),
            Self::HardLinked(path) | Self::NoEntry(path) | Self::NoReceipt(path) | Self::Leftover(path) => {
                (Severity::Warning, Some(Place::file(path)))
            }
            Self::Shadowed(provider) => (Severity::Warning, Some(Place::file(&provider.config))),
            Self::NotCurrent { .. } | Self::Unsearchable(_) | Self::NotRestored(_) => (Severity::Warning, None),
            Self::StillProvided(provider) => (Severity::Note, Some(Place::file(&provider.config))),
            Self::LegacyEntryKept { place, .. } => (Severity::Note, Some(place.clone())),
            Self::NoRulesDirectory(path) | Self::OptionsReplaced(path) => (Severity::Note, Some(Place::file(path))),
            Self::OtherRules(_)
            | Self::NotMigrated
            | Self::RuleCommandsOff
            | Self::GlobalPrecedence
            | Self::MemoryKept => (Severity::Note, None),
        };
        Diagnostic { place, ..Diagnostic::new(severity, self.into(), self.to_string(), self.fix(project)) }
    }

    fn fix(&self, project: &Project) -> String {
        let run = |arguments: &str| format!("run `{}`", project.command(arguments));
        let uninstall_other = |provider: &Provider| match project.outer_owner(&provider.package) {
            Some(owner) => format!("run `{}`", owner.command("uninstall")),
            None => "delete that entry".to_owned(),
        };
        let update_or_delete = |place: &Place, arguments: &str| match project.config_owner(&place.path) {
            Some(owner) => format!("run `{}`, or delete that entry", owner.command(arguments)),
            None => "delete that entry".to_owned(),
        };
        match self {
            Self::DuplicateKey { .. } => "merge the lists under one key".into(),
            Self::Tolerated(error) => error.explain(Some(project)).fix,
            Self::HardLinked(_) => "link them again, or use symbolic links, which are kept".into(),
            Self::NoEntry(_) => format!("to add the entry, {}", run("install")),
            Self::NoReceipt(_) => "delete the directory if it holds nothing of yours".into(),
            Self::StillNamed(_) | Self::Disabled { .. } | Self::FatalEntry { .. } => "delete that entry".into(),
            Self::LegacyEntryKept { .. } => "delete it by hand if the plugin should not load from npm either".into(),
            Self::Leftover(_) => "the change is complete; run the command again or delete it by hand".into(),
            Self::GitIgnored { .. } => format!(
                "narrow that line, or run `git add --force {}` once the files are written",
                shell_word(&with_slashes(&project.package()))
            ),
            Self::MemoryKept => format!(
                "to delete that of all projects, stop OpenCode and run `sqlite3 DB \"{ERASE_MEMORY}\"`, where `opencode debug paths` shows DB as `db`"
            ),
            Self::Shadowed(provider) => match project.update_of(provider) {
                Some(update) => format!("run `{update}`; that copy then serves this project's own install"),
                None => format!("keep one copy: {} here, or {}", run("uninstall"), uninstall_other(provider)),
            },
            Self::StillProvided(provider) => format!("to remove that copy, {}", uninstall_other(provider)),
            Self::GlobalPrecedence => format!("`{NAME} status` in a project shows which copy runs there"),
            Self::LegacyEntry { place, .. } => update_or_delete(place, "update"),
            Self::RulesSentTwice(place) => update_or_delete(place, &format!("update --from {RULES_PLUGIN}")),
            Self::DuplicateEntry(_) => {
                "keep one entry, with all the options that you want, and delete the other".into()
            }
            Self::SkippedEntry(_) => r#"write it under `plugins` as {"package": PATH, "options": {...}}"#.into(),
            Self::DanglingEntry { .. } => "install the plugin where the entry leads, or delete the entry".into(),
            Self::MisspelledPath { correct, .. } => format!("spell it {}", serde_json::json!(correct)),
            Self::OtherSidebar(_) => "keep both copies at the same version, or delete that entry".into(),
            Self::EmptyConfig(_) => "write `{}` into it, or delete it".into(),
            Self::NotCurrent { next: Some(command), .. } => format!("run `{command}`"),
            Self::NotCurrent { next: None, .. } => format!("upgrade {NAME}"),
            Self::Unsearchable(_) => "check its permissions, or list it in an ignore file".into(),
            Self::OtherRules(_) => format!("to load each rule once, {}", run("migrate")),
            Self::NotMigrated => format!("{}, first with `--dry-run` if you like", run("migrate")),
            Self::NotRestored(_) => "add that to your config by hand".into(),
            Self::NoRulesDirectory(_) => format!("create it, or correct it under `{RULE_DIRECTORIES}` in the config"),
            Self::OptionsReplaced(_) => {
                "repeat the ones that you need here, or delete the entry to use them as they are".into()
            }
            Self::RuleCommandsOff => format!("if your rules need them, {}", run("update --allow-rule-commands")),
        }
    }
}
