//! Lists the package's files with their fingerprints, so that no run spends time on hashing them.

#[path = "src/fingerprint.rs"]
mod fingerprint;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

/// The second directory holds settings that keep a project's formatters and linters off the installed package. They are
/// stored apart because inside `src/plugin` they would keep our own tools off the source too.
const DIRECTORIES: [&str; 2] = ["src/plugin", "src/installer/tooling"];

/// Only the type checker needs this file.
const NOT_INSTALLED: &str = "types.d.ts";

fn main() -> Result<(), Box<dyn Error>> {
    let mut rows = String::new();
    for directory in DIRECTORIES {
        println!("cargo::rerun-if-changed={directory}");
        for entry in WalkDir::new(directory).sort_by_file_name() {
            let path = entry?.into_path();
            let name = path.strip_prefix(directory)?.to_string_lossy().replace('\\', "/");
            if path.is_file() && name != NOT_INSTALLED {
                let source = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {:?})", format!("/{directory}/{name}"));
                let fingerprint = fingerprint::fingerprint(&fs::read(&path)?);
                writeln!(rows, "({name:?}, include_bytes!({source}), {fingerprint:?}),")?;
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("bundle.rs"), format!("&[{rows}]"))?)
}
