//! Parses JSON with comments and trailing commas, and no other extension.

use std::ops::Range;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::error::{Cause, MAX_DEPTH, SyntaxError};
use super::text::Text;

const STRICT: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Object,
    Array,
    String,
    /// A number, `true`, `false`, `null` or an unquoted placeholder.
    Literal,
}

/// Where a value stands in the text.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

/// An element of an array or a member of an object.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub key: Option<Span>,
    pub value: Span,
    pub comma: Option<usize>,
}

impl Item {
    pub fn start(&self) -> usize {
        self.key.unwrap_or(self.value).start
    }

    /// Returns the end of the item's comma, or of the item if it has none.
    pub fn outer_end(&self) -> usize {
        self.comma.map_or(self.value.end, |comma| comma + 1)
    }
}

/// Returns the tokens within `range`, comments included. A malformed token takes the rest of the range.
pub fn tokens(text: &Text, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut scanner = Some(Scanner::new(&text.mask[range.clone()], &STRICT));
    std::iter::from_fn(move || {
        let active = scanner.as_mut()?;
        let outcome = active.scan();
        let start = range.start + active.token_start();
        if let Ok(token) = outcome {
            return token.map(|_| start..range.start + active.token_end());
        }
        scanner = None;
        Some(start..range.end)
    })
}

/// Checks the whole text, and finds its root value unless it holds only comments.
pub fn parse(text: &Text) -> Result<Option<Span>, SyntaxError> {
    if matches!(text.bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, 0, ..] | [0, _, 0, ..] | [_, 0, _, 0, ..]) {
        return Err(SyntaxError { position: text.position(0), cause: Cause::WideEncoding });
    }
    let mut parser = Parser::at(text, 0)?;
    let root = parser.token.is_some().then(|| parser.value(0)).transpose()?;
    match parser.token {
        None => Ok(root),
        Some(_) => Err(parser.expected("the end of the file")),
    }
}

/// Returns the value that starts at `offset` in a text that has passed [`parse`].
pub fn value_at(text: &Text, offset: usize) -> Result<Span, SyntaxError> {
    Parser::at(text, offset)?.value(0)
}

/// Returns the items of a container in a text that has passed [`parse`].
pub fn items(text: &Text, container: Span) -> impl Iterator<Item = Item> {
    let is_container = matches!(container.kind, Kind::Object | Kind::Array);
    let mut parser = is_container.then(|| Parser::at(text, container.start + 1).ok()).flatten();
    std::iter::from_fn(move || parser.as_mut()?.item(container.kind, 0).ok()?)
}

struct Parser<'a> {
    text: &'a Text,
    scanner: Scanner<'a>,
    origin: usize,
    /// The next token that is not a comment.
    token: Option<Token<'a>>,
}

impl<'a> Parser<'a> {
    fn at(text: &'a Text, origin: usize) -> Result<Self, SyntaxError> {
        let scanner = Scanner::new(&text.mask[origin..], &STRICT);
        let mut parser = Self { text, scanner, origin, token: None };
        parser.advance()?;
        Ok(parser)
    }

    fn value(&mut self, depth: usize) -> Result<Span, SyntaxError> {
        let start = self.start();
        let kind = match self.token {
            Some(Token::OpenBrace) => Kind::Object,
            Some(Token::OpenBracket) => Kind::Array,
            Some(Token::String(_)) => Kind::String,
            Some(Token::Number(_) | Token::Boolean(_) | Token::Null) => Kind::Literal,
            _ => return Err(self.expected("a value")),
        };
        match kind {
            Kind::Object | Kind::Array if depth == MAX_DEPTH => {
                return Err(self.error(start, Cause::TooDeep));
            }
            Kind::Object | Kind::Array => {
                self.advance()?;
                while self.item(kind, depth + 1)?.is_some() {}
            }
            Kind::String => {
                let mut content = self.text.mask[start..self.end()].bytes();
                if let Some(at) = content.position(|byte| byte < b' ') {
                    return Err(self.error(start + at, Cause::ControlInString));
                }
            }
            Kind::Literal => {}
        }
        let end = self.end();
        self.advance()?;
        Ok(Span { kind, start, end })
    }

    /// Returns the next item of a container, or `None` at its closing bracket.
    fn item(&mut self, container: Kind, depth: usize) -> Result<Option<Item>, SyntaxError> {
        let (close, comma_or_close) = match container {
            Kind::Object => (Some(Token::CloseBrace), "`,` or `}`"),
            _ => (Some(Token::CloseBracket), "`,` or `]`"),
        };
        if self.token == close {
            return Ok(None);
        }
        let key = (container == Kind::Object).then(|| self.key()).transpose()?;
        let value = self.value(depth)?;
        let comma = (self.token == Some(Token::Comma)).then(|| self.start());
        if comma.is_some() {
            self.advance()?;
        } else if self.token != close {
            return Err(self.expected(comma_or_close));
        }
        Ok(Some(Item { key, value, comma }))
    }

    fn key(&mut self) -> Result<Span, SyntaxError> {
        let key = match self.token {
            Some(Token::String(_)) => self.value(0)?,
            Some(Token::Number(_)) if self.text.byte(self.start()) == Some(b'{') => self.value(0)?,
            _ => return Err(self.expected("a key in double quotes")),
        };
        if self.token != Some(Token::Colon) {
            return Err(self.expected("`:`"));
        }
        self.advance()?;
        Ok(key)
    }

    fn advance(&mut self) -> Result<(), SyntaxError> {
        loop {
            self.token = self.scanner.scan().map_err(|error| self.malformed(&error))?;
            if !matches!(self.token, Some(Token::CommentLine(_) | Token::CommentBlock(_))) {
                return Ok(());
            }
        }
    }

    fn start(&self) -> usize {
        self.origin + self.scanner.token_start()
    }

    fn end(&self) -> usize {
        self.origin + self.scanner.token_end()
    }

    fn expected(&self, what: &'static str) -> SyntaxError {
        let cause = if self.token.is_some() { Cause::Expected(what) } else { Cause::Truncated(what) };
        self.error(self.start(), cause)
    }

    fn malformed(&self, error: &ParseError) -> SyntaxError {
        let offset = (self.origin + error.range().start).min(self.text.len());
        let cause = match (error.kind(), String::from_utf8_lossy(&self.text.bytes[offset..]).chars().next()) {
            (ParseErrorKind::UnexpectedToken, Some(found)) => Cause::Character(found),
            (kind, _) => Cause::Token(kind.to_string().to_lowercase()),
        };
        self.error(offset, cause)
    }

    fn error(&self, offset: usize, cause: Cause) -> SyntaxError {
        SyntaxError { position: self.text.position(offset), cause }
    }
}
