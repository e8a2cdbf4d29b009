mod edits;
mod laws;
mod parsing;
mod properties;
