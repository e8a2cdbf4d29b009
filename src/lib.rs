//! Installs, updates and uninstalls the opencode-toolkit plugin in OpenCode projects.
//!
//! The command line is the interface; this library has no other.

mod check;
mod cli;
mod editors;
mod engine;
mod installer;
mod jsonc;
mod migrate;
mod opencode;
mod repository;
mod twins;
mod wording;

pub use cli::run;
