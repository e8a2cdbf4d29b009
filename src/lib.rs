//! Installs, updates and uninstalls the opencode-toolkit plugin in OpenCode projects.
//!
//! The command line is the interface; this library has no other.

mod cli;
mod installer;
mod jsonc;
mod opencode;

pub use cli::run;
