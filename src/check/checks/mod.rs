//! One file for each check.

pub mod dead_glob;
pub mod hidden_text;
pub mod missing_script;
pub mod not_loaded;
pub mod problems;
pub mod stale_path;
pub mod too_heavy;
pub mod twin;
