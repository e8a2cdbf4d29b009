use thiserror::Error;

/// How deep arrays and objects may nest.
pub const MAX_DEPTH: usize = 200;

/// A place in a file as an editor shows it: both numbers start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{cause}")]
pub struct SyntaxError {
    pub position: Position,
    pub cause: Cause,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Cause {
    #[error("the file is UTF-16 or UTF-32, not UTF-8")]
    WideEncoding,
    #[error("arrays and objects are nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("the file ends where {0} is expected")]
    Truncated(&'static str),
    #[error("unexpected character {0:?} (U+{code:04X})", code = u32::from(*.0))]
    Character(char),
    #[error("a string holds a raw line break, tab or other control character")]
    ControlInString,
    /// A malformed token, described in the scanner's own words.
    #[error("{0}")]
    Token(String),
}

/// Why an edit was discarded.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum EditError {
    #[error("the result would not parse: {0}")]
    Unparseable(#[from] SyntaxError),
    #[error("the result would differ by more than the intended change")]
    SideEffect,
    #[error("the value to edit is missing or of another type")]
    WrongTarget,
}
