//! What the sandbox does differently on each system.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

pub use native::{as_root, chmod, environment, link, lock, mode, unlock};
