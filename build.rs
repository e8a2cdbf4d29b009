//! Rebuilds the crate when a file of the package is added or removed, which `include_dir!` cannot see.

fn main() {
    println!("cargo::rerun-if-changed=src/plugin");
    println!("cargo::rerun-if-changed=src/installer/tooling");
}
