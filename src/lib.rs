//! Installs the opencode-toolkit plugin into OpenCode projects, and migrates and checks their set-up.
//!
//! The command line is the only interface. `tests/installer/imports.rs` says which module may import which.

mod bundle;
mod check;
mod cli;
mod diagnostic;
mod doctor;
mod engine;
mod fingerprint;
mod installer;
mod jsonc;
mod migrate;
mod opencode;
mod paths;
mod process;
mod project;
mod wording;

pub use cli::run;
