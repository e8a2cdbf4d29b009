//! A project as it is on disk: its root, its configs and options, and its files as git sees them.
//!
//! This module only reads. It knows nothing of plans, of the receipt's contents or of the rule engine.

pub mod config_paths;
pub mod configs;
mod discover;
pub mod editors;
mod error;
pub mod git;
pub mod options;
mod read;
pub mod repository;
mod root;
pub mod temporary;

pub use error::{Error, MAX_FILE_SIZE};
pub use read::{not_a_file, read_file, read_regular};
pub use root::{Project, RECEIPT_NAME, Scope};
