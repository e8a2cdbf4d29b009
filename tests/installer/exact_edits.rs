//! The first promise: install only inserts, and uninstall gives every byte back.

use std::fs;

use pretty_assertions::assert_eq;

use crate::sandbox::{CONFIG, Sandbox, fixture};

fn assert_round_trip(original: &[u8], place: &str, flags: &str) {
    let project = Sandbox::new();
    let before = project.write(place, original).snapshot();
    project.succeed(&format!("install {flags}"));
    let edited = fs::read(project.path(place)).unwrap();
    let mut remaining = edited.iter();
    assert!(original.iter().all(|byte| remaining.any(|found| found == byte)), "{}", edited.escape_ascii());
    project.succeed("status --check");
    project.succeed("uninstall");
    assert_eq!(project.snapshot(), before);
}

#[test]
fn awkward_configs_come_back_byte_for_byte() {
    let files: Vec<_> = fs::read_dir(fixture("configs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() > 30);
    for file in files {
        let original = fs::read(file).unwrap();
        assert_round_trip(&original, CONFIG, "");
        let with_lone_cr: Vec<_> =
            original.trim_ascii_end().iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte }).collect();
        assert_round_trip(&with_lone_cr, ".opencode/opencode.jsonc", "--memory project");
    }
}

#[test]
fn an_escaped_key_and_entries_of_unknown_shapes_are_ordinary() {
    let project = Sandbox::with_config(r#"{ "plug\u0069ns": [1, null, {}, [], {"package": 2}, {env:MORE}] }"#);
    project.succeed("install");
    assert_eq!(
        project.read(CONFIG),
        r#"{ "plug\u0069ns": [1, null, {}, [], {"package": 2}, "./.opencode/toolkit", {env:MORE}] }"#
    );
}

#[test]
fn of_duplicate_keys_the_last_is_edited_with_a_warning() {
    let project = Sandbox::with_config("{\"plugins\": [\"a\"],\n\"plugins\": [\"b\"]}");
    project.succeed("install").says("warning: `/project/opencode.json:2:12` repeats the key `plugins`");
    assert_eq!(project.read(CONFIG), "{\"plugins\": [\"a\"],\n\"plugins\": [\"b\", \"./.opencode/toolkit\"]}");
}

#[test]
fn edits_made_in_between_stay() {
    let cases = [
        (
            "{\n  \"plugins\": [\n    \"./.opencode/toolkit\", // ours\n    \"b\"\n  ]\n}\n",
            "{\n  \"plugins\": [\n    // ours\n    \"b\"\n  ]\n}\n",
        ),
        ("{\n  \"plugins\": [\"./.opencode/toolkit\"],\n  \"model\": \"m\"\n}\n", "{\n  \"model\": \"m\"\n}\n"),
        ("{\n  \"plugins\": [\"./.opencode/toolkit\" /* ours */]\n}\n", "{\n  \"plugins\": [ /* ours */]\n}\n"),
        ("{\n  \"plugins\": [\"./.opencode/toolkit\"] // ours\n}\n", "{\n  // ours\n}\n"),
        ("// mine\n{\n  \"plugins\": [\"./.opencode/toolkit\"]\n}\n", "// mine\n"),
        (r#"{"plugins": ["off"], "plugins": ["./.opencode/toolkit"]}"#, r#"{"plugins": ["off"], "plugins": []}"#),
    ];
    for (edited, expected) in cases {
        let project = Sandbox::new();
        project.succeed("install");
        project.write(CONFIG, edited).succeed("uninstall");
        assert_eq!(project.read(CONFIG), expected);
    }
}
