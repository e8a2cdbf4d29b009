//! A JSONC editor that changes only the bytes it has to.
//!
//! A [`Document`] is the file's bytes. A [`Node`] is a view of one value in it, and its editing
//! methods return a new document, which has been parsed and checked against the old one. No tree
//! is kept, so memory stays a small multiple of the file's size whatever the file holds.

mod append;
mod document;
mod error;
mod node;
mod reconcile;
mod remove;
mod replace;
mod root;
mod splice;
mod style;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod undo;

pub use document::Document;
pub use error::{Cause, EditError, Position, SyntaxError};
pub use node::{Node, NodeId};
pub use syntax::Kind;
pub use undo::{Cut, EmptyList};
