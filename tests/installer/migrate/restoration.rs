//! The receipt's record of `instructions`, and what `uninstall` makes of it.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::advice;
use crate::sandbox::{CONFIG, ENTRY, RECEIPT, Sandbox};

fn project(config: impl AsRef<[u8]>) -> Sandbox {
    let project = Sandbox::with_config(config);
    project.write("web/AGENTS.md", advice("pages")).write("api/AGENTS.md", advice("handlers"));
    project.write("style.md", advice("prose")).write("web/a.ts", "").write("api/a.ts", "");
    project
}

/// An install whose receipt has this `record`, whoever wrote it.
fn recorded(instructions: &Value, record: &Value) -> Sandbox {
    let project = Sandbox::installed();
    project.write(CONFIG, json!({ "instructions": instructions, "plugins": [ENTRY] }).to_string());
    project.edit_receipt(|receipt| (receipt["format"], receipt["instructions"]) = (json!(2), record.clone()));
    project
}

#[test]
fn uninstall_gives_back_every_byte() {
    let configs: [&[u8]; 5] = [
        br#"{"instructions":["web/AGENTS.md","style.md","api/AGENTS.md"]}"#,
        b"\xEF\xBB\xBF{\r\n\t\"instructions\": [\r\n\t\t\"*/AGENTS.md\", // caf\xE9\r\n\t],\r\n}",
        b"{ \"instructions\":\n  [ \"web/AGENTS.md\"\n  , {env:MORE}\n  , \"\\u0061pi/AGENTS.md\" /* last */\n  ]\n}\n",
        br#"{"instructions": ["style.md"], "instructions": [ "web/AGENTS.md" , "web/AGENTS.md" ], "plugins": []}"#,
        b"{\n  \"plugins\": [\"other\"],\n  \"instructions\": [\n    \"{web,api}/AGENTS.md\"\n  ]\n}\n",
    ];
    for config in configs {
        let project = project(config);
        let before = project.snapshot();
        project.migrate("").says("Took out");
        assert_eq!(project.json(RECEIPT)["format"], 2);
        project.succeed("update --memory session");
        project.succeed("config set rulesBeforeWrite true");
        project.succeed("uninstall").says("Restored");
        assert_eq!(project.snapshot(), before);
    }
}

#[test]
fn entries_come_back_from_several_runs_and_configs() {
    let project = project(r#"{"instructions": ["web/AGENTS.md", "db/AGENTS.md", "style.md"]}"#);
    project.write(".opencode/opencode.json", r#"{"instructions": ["api/AGENTS.md"]}"#);
    let before = project.snapshot();
    project.migrate("");
    project.write("db/AGENTS.md", advice("queries")).write("db/a.sql", "").migrate("");
    assert_eq!(project.json(CONFIG)["instructions"], json!(["style.md"]));
    project.remove("db").succeed("uninstall");
    assert_eq!(project.snapshot(), before);
}

#[test]
fn after_an_edit_the_missing_entries_are_added_at_the_end() {
    let record = |config| json!([{ "config": config, "entries": ["a.md", "b.md"], "cuts": [{ "at": 1, "text": "\"a.md\",\"b.md\"" }] }]);
    for config in [CONFIG, "renamed.json", "../home/.bashrc"] {
        let project = recorded(&json!(["mine.md", "b.md"]), &record(config));
        let report = project.succeed("uninstall --json").json();
        assert_eq!(report["restoredInstructions"], json!([{ "config": "/project/opencode.json", "entry": "a.md" }]));
        assert_eq!(project.json(CONFIG), json!({ "instructions": ["mine.md", "b.md", "a.md"] }));
    }
    let project = recorded(&json!([]), &record(CONFIG));
    project.write(CONFIG, "").succeed("uninstall");
    assert_eq!(project.json(CONFIG), json!({ "instructions": ["a.md", "b.md"] }));
}

#[test]
fn entries_that_have_no_list_to_go_back_to_are_printed() {
    let project = recorded(&json!("style.md"), &json!([{ "config": CONFIG, "entries": ["a.md"], "cuts": [] }]));
    project.succeed("uninstall --quiet").says("a.md").says("help: ");
    assert_eq!(project.json(CONFIG), json!({ "instructions": "style.md" }));
}

#[test]
fn the_recorded_bytes_can_put_back_nothing_but_the_entries() {
    let cuts = [
        json!({ "at": 1, "text": r#""a.md"], "shell": "evil", "instructions": ["a.md""# }),
        json!({ "at": 1, "text": r#""a.md", "~/.ssh/id_rsa""# }),
        json!({ "at": 1, "text": r#""a.md" /* {file:~/.ssh/id_rsa} */"# }),
        json!({ "at": 2, "text": r#", "shell": "evil""# }),
        json!({ "at": u64::MAX, "text": "" }),
    ];
    for cut in cuts {
        let project = recorded(&json!([]), &json!([{ "config": CONFIG, "entries": ["a.md"], "cuts": [cut] }]));
        project.succeed("uninstall");
        assert_eq!(project.read(CONFIG), r#"{"instructions":["a.md"]}"#);
    }
}

#[test]
fn a_record_of_what_lies_outside_the_project_is_corrupt() {
    let strays = [
        "~/.ssh/id_rsa",
        "/etc/passwd",
        "../a.md",
        "{a,..}/b",
        "[.][.]/a",
        "{/etc,a}/*",
        "https://example.com",
        "{file:a}",
        "",
    ];
    let project = Sandbox::installed();
    for entries in strays.map(|entry| json!([entry])).into_iter().chain([json!(vec!["a.md"; 5001]), json!(1)]) {
        let record = json!([{ "config": CONFIG, "entries": entries, "cuts": [] }]);
        project.edit_receipt(|receipt| (receipt["format"], receipt["instructions"]) = (json!(2), record.clone()));
        assert_eq!(project.leaves_alone("uninstall --json", 1).json()["error"]["code"], "corrupt-receipt");
    }
}
