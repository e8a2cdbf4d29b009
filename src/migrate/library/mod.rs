//! Every rule and instruction file that a project could load, and which can stand in for which.

mod comparison;
mod file;
mod files;
mod samples;
mod selection;
mod survey;

pub use comparison::{Library, family_of};
pub use file::{File, Presence, Reach};
pub use survey::Surveyor;
