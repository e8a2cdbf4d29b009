//! How the receipt knows a file again.

use std::borrow::Cow;

use sha2::{Digest, Sha256};

/// The SHA-256 of `contents` with LF line ends, since a checkout may change those and is no edit.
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
