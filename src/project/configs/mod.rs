//! OpenCode's configs, the entries in them that concern this plugin, and the options that those give.

mod all;
mod effective;
mod entry;
mod file;
mod group;
mod policies;

pub use all::Configs;
pub use entry::{Classifier, PluginEntry, PluginList, RULES_PLUGIN, Role, manifest_field, options_of, spec_of};
#[cfg(test)]
pub use file::Attributes;
pub use file::{Config, UnreadableConfig, require};
pub use group::{ConfigGroup, EntryInConfig};
pub use policies::Integration;
