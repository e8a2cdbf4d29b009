//! The record of what was installed. It is committed with the project, so it is untrusted input.

use std::collections::BTreeMap;
use std::path::Path;

use semver::Version;
use serde::{Deserialize, Serialize};

use super::Error;
use super::removed_instructions::{self, RemovedInstructions};
use crate::bundle;
use crate::project::{RECEIPT_NAME, temporary};

/// Format 2 added `instructions`. Everything from format 1 on can be read.
const FORMAT: u64 = 2;
const MAX_FILES: usize = 1000;
const MAX_PATH_LENGTH: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Receipt {
    format: u64,
    pub version: Version,
    /// Whether the entry is in a config that only `--config` can name.
    pub custom_config: bool,
    pub created: Created,
    /// Each file's fingerprint by its path within the package.
    pub files: BTreeMap<String, String>,
    /// What `migrate` took out of `instructions`, the oldest first.
    #[serde(rename = "instructions", default, skip_serializing_if = "Vec::is_empty")]
    pub removed_instructions: Vec<RemovedInstructions>,
}

/// What `install` had to create. `uninstall` removes it if it is empty again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Created {
    /// How many directories, counting outwards from the package's own.
    pub directories: usize,
    #[serde(flatten)]
    pub config: CreatedInConfig,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CreatedInConfig {
    pub config_file: bool,
    pub root_object: bool,
    pub plugins_key: bool,
}

impl Receipt {
    /// Builds the receipt for the bundled plugin.
    pub fn new(created: Created, custom_config: bool) -> Self {
        let (version, files) = (bundle::version(), bundle::FINGERPRINTS.clone());
        Self { format: FORMAT, version, custom_config, created, files, removed_instructions: Vec::new() }
    }

    /// Keeps the record of the files, and replaces what is known about the entry's config.
    pub fn with_config(self, created: Created, custom_config: bool) -> Self {
        Self { custom_config, created, ..self }
    }

    pub fn with_removed_instructions(self, removed_instructions: Vec<RemovedInstructions>) -> Self {
        Self { removed_instructions, ..self }
    }

    pub fn matches_bundle(&self) -> bool {
        self.version == bundle::version() && self.files == *bundle::FINGERPRINTS
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }

        let corrupt = |cause: String| Error::CorruptReceipt { path: path.to_owned(), cause };
        let bytes = without_bom(bytes);
        let Header { format } = serde_json::from_slice(bytes).map_err(|error| corrupt(error.to_string()))?;
        if format > FORMAT {
            return Err(Error::NewerReceipt { path: path.to_owned(), format });
        } else if format == 0 {
            return Err(corrupt(format!("there is no format {format}")));
        }
        let receipt: Self = serde_json::from_slice(bytes).map_err(|error| corrupt(error.to_string()))?;
        if receipt.files.len() > MAX_FILES {
            return Err(corrupt(format!("it lists more than {MAX_FILES} files")));
        }
        if let Some(name) = receipt.files.keys().find(|name| !is_package_path(name)) {
            return Err(corrupt(format!("{name:?} is not a path within the package")));
        }
        removed_instructions::invalid_because(&receipt.removed_instructions)
            .map_or(Ok(receipt), |cause| Err(corrupt(cause)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into_bytes()
    }
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Tells whether `name` stays within the package on every platform, and is neither the receipt nor a temporary file.
fn is_package_path(name: &str) -> bool {
    // Windows drops trailing dots and spaces; the same test rules out `.` and `..`.
    let is_plain =
        |part: &str| !part.is_empty() && !part.ends_with(['.', ' ']) && !temporary::is_temporary(part.as_ref());
    name.len() <= MAX_PATH_LENGTH
        && !name.eq_ignore_ascii_case(RECEIPT_NAME)
        && !name.contains(|c: char| c.is_control() || matches!(c, '\\' | ':'))
        && name.split('/').all(is_plain)
}
