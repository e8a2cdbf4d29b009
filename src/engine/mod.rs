//! Running the binary's own copy of the plugin's rule engine, without OpenCode.

mod client;
mod error;
mod inspection;
mod loaded;
mod problem;
mod runtime;

pub use client::Engine;
pub use error::Error;
pub use inspection::{Directory, InspectRequest, Inspection, Instructions, Rule};
pub use loaded::{Delivery, Group, Kind, Loaded, Text};
pub use problem::Problem;
