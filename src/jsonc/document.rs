//! Holds the bytes of a file and the position of its top-level value.

use super::SyntaxError;
use super::syntax::{self, Span};
use super::text::Text;

/// A JSONC file that is known to parse.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) text: Text,
    pub(super) root: Option<Span>,
}

impl Document {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, SyntaxError> {
        let text = Text::new(bytes);
        let root = syntax::parse(&text)?;
        Ok(Self { text, root })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.text.bytes
    }
}
