//! Drives the built binary on temporary projects.

#![cfg(unix)]
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod concurrency;
mod conventions;
mod discovery;
mod doctor;
mod exact_edits;
mod faults;
mod global;
mod install;
mod legacy;
mod links;
mod options;
mod package;
mod recursive;
mod refusals;
mod rules;
mod sandbox;
mod status;
mod uninstall;
