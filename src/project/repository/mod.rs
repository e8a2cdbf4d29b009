//! A project's files as git would see them, and the other editors' files among them.

mod endings;
pub mod instructions;
mod own;
mod relative;
mod sources;
mod walk;

pub use endings::Endings;
pub use relative::{ancestors, join, split};
pub use sources::EditorSource;
pub use walk::Repository;
