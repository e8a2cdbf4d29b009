//! Drives the built binary on temporary projects.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod check;
mod concurrency;
mod config;
mod config_table;
mod conventions;
mod copies;
mod discovery;
mod doctor;
mod exact_edits;
mod faults;
mod global;
mod ignored;
mod imports;
mod install;
mod legacy;
mod links;
mod loading;
mod migrate;
mod options;
mod package;
mod recursive;
mod refusals;
mod released;
mod rules;
mod sandbox;
mod status;
mod system;
mod transcripts;
mod uninstall;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
#[test]
#[ignore = "needs Unix: owners, directory modes, signals, and names that are not UTF-8"]
fn every_test_in_unix_rs() {
    panic!("these tests cannot be built for this system");
}
