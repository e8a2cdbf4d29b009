//! Hashes a file, so that the receipt can tell later whether it was edited.

use std::borrow::Cow;

use sha2::{Digest, Sha256};

/// Returns the SHA-256 of `contents`. CRLF counts as LF, because git may convert line endings on checkout.
pub fn fingerprint(contents: &[u8]) -> String {
    format!("sha256:{}", base16ct::lower::encode_string(&Sha256::digest(with_lf(contents))))
}

fn with_lf(contents: &[u8]) -> Cow<'_, [u8]> {
    if !contents.contains(&b'\r') {
        return contents.into();
    }
    let kept = (0..contents.len()).filter(|&at| !contents[at..].starts_with(b"\r\n"));
    kept.map(|at| contents[at]).collect()
}
