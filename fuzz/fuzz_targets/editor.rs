//! Holds the JSONC editor to its laws on arbitrary bytes. `docs/safety.md` says how to run it.

#![no_main]

// The editor is private to its crate and depends on no other module, so it is compiled in here.
#[allow(dead_code, unused_imports)]
#[path = "../../src/jsonc/mod.rs"]
mod jsonc;
#[path = "../../src/jsonc/tests/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    laws::check(bytes, bytes.iter().fold(0, |sum, byte| sum ^ byte));
});
