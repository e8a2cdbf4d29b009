//! The steps on facts that are written out here, with no disk and no rule engine.

mod editor_rules;
mod instructions;
mod v1_settings;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::facts::{Facts, Settings};
use super::library::{File, Library, Presence, Reach};
use super::options::{INSTRUCTION_NAMES, exclusion, strings};
use super::steps::Proposal;
use super::{Decision, STEPS};
use crate::engine::Kind;
use crate::project::editors::Shape;
use crate::project::options::{EXCLUSIONS, RULE_DIRECTORIES, edited};
use crate::project::repository::instructions::NATIVE_NAME;
use crate::project::repository::{EditorSource, ancestors, join, split};

const PLACES: [(&str, Shape, &str); 6] = [
    (".claude/rules", Shape::Folder, "Claude Code"),
    (".cursor/rules", Shape::Folder, "Cursor"),
    (".roo/rules", Shape::Folder, "Roo"),
    (".cursorrules", Shape::File, "Cursor"),
    ("CLAUDE.md", Shape::Instructions, "Claude Code"),
    ("GEMINI.md", Shape::Instructions, "Gemini CLI"),
];

/// Twenty words for each letter, so that `ab` holds `a`, and neither has anything of `c`.
fn text(topics: &str) -> String {
    let words = topics.chars().flat_map(|topic| (0..20).map(move |word| format!("{topic}{word}")));
    words.collect::<Vec<_>>().join(" ")
}

fn source_of(path: &str) -> Option<EditorSource> {
    let source_at = |path: &str| {
        let (name, shape, editor) = PLACES.into_iter().find(|(name, ..)| path.ends_with(name))?;
        let package = path.strip_suffix(name)?.trim_end_matches('/').to_owned();
        Some(EditorSource { editor, shape, name, package, path: path.to_owned() })
    };
    ancestors(path).find_map(source_at)
}

fn file(path: &str, topics: &str, reach: Reach) -> File {
    let is_instructions = [NATIVE_NAME, "CLAUDE.md", "GEMINI.md"].contains(&split(path).1);
    File {
        path: path.to_owned(),
        package: if is_instructions {
            split(path).0.to_owned()
        } else {
            source_of(path).map(|source| source.package).unwrap_or_default()
        },
        kind: if is_instructions { Kind::Instructions } else { Kind::Rule },
        sent: text(topics),
        has_front_matter: reach != Reach::Always,
        reach,
        presence: Presence::Unlisted,
        source: None,
        imports: Vec::new(),
        has_hooks: false,
        is_anchored: path == NATIVE_NAME,
        is_ignored: false,
    }
}

fn always(path: &str, topics: &str) -> File {
    file(path, topics, Reach::Always)
}

fn scoped(path: &str, topics: &str, globs: &str) -> File {
    file(path, topics, Reach::Files(globs.split(' ').map(str::to_owned).collect()))
}

/// The library as a survey would find `files` under `options`.
fn library(files: &[File], options: &Value) -> Library {
    let mut sources: Vec<_> = files.iter().filter_map(|file| source_of(&file.path)).collect();
    sources.sort_by(|a, b| a.path.cmp(&b.path));
    sources.dedup_by(|a, b| a.path == b.path);
    let has = |key, entry: &str| strings(options, key).iter().any(|own| own == entry);
    let surveyed = |file: &File| {
        let source = sources.iter().position(|source| ancestors(&file.path).any(|path| path == source.path));
        let presence = if source.is_none() || has(INSTRUCTION_NAMES, split(&file.path).1) {
            Presence::Fixed
        } else if ancestors(&file.path).any(|path| has(RULE_DIRECTORIES, path)) {
            Presence::Listed
        } else {
            Presence::Unlisted
        };
        let reach = if has(EXCLUSIONS, &exclusion(&file.path)) { Reach::Excluded } else { file.reach.clone() };
        File { reach, presence, source, ..file.clone() }
    };
    let mut library = Library::new(files.iter().map(surveyed).collect(), sources);
    for sample in library.open_samples() {
        let brings = |file: &File| {
            let Reach::Files(globs) = &file.reach else { return false };
            let matcher = |glob| globset::GlobBuilder::new(&join(&file.package, glob)).literal_separator(true).build();
            globs.iter().any(|glob| matcher(glob).unwrap().compile_matcher().is_match(&sample))
        };
        let brought = (0..files.len()).filter(|file| brings(&library.files[*file])).collect();
        library.brought.insert(sample, brought);
    }
    library
}

fn facts(files: &[File], options: Value) -> Facts {
    Facts {
        root: "/shop".into(),
        spec: "./.opencode/toolkit".into(),
        library: Ok(library(files, &options)),
        options,
        replaced: Vec::new(),
        skip_reason: None,
        is_global: false,
        today: None,
        installed: None,
        configs: Vec::new(),
        instructions: BTreeMap::new(),
    }
}

fn config(name: &str, value: Value) -> Settings {
    Settings { path: name.into(), name: name.into(), is_own: !name.starts_with('/'), value }
}

/// What the steps with these names propose, and their decisions or refusals, one to a line.
fn run(facts: &Facts, names: &[&str]) -> (Proposal, String) {
    let mut proposal = Proposal::default();
    let mut lines = Vec::new();
    for step in STEPS.iter().filter(|step| names.contains(&step.name)) {
        let line = |Decision { action, subject, reason, .. }| format!("{action:?} {subject}: {reason}\n");
        match (step.run)(facts, &mut proposal) {
            Ok(decisions) => lines.extend(decisions.into_iter().map(line)),
            Err(cause) => lines.push(format!("{}: {}\n", step.name, cause.code)),
        }
    }
    (proposal, lines.concat())
}

/// The options after `editor-rules`, and its decisions.
fn migrated(files: &[File], options: Value) -> (Value, String) {
    let (proposal, decisions) = run(&facts(files, options.clone()), &["editor-rules"]);
    (edited(options, &proposal.options), decisions)
}

#[test]
fn each_replaced_npm_entry_is_accounted_for_by_its_own_step() {
    let replaced = ["opencode-rules@1", "opencode-toolkit", "./.opencode/toolkit/"].map(str::to_owned).into();
    let facts = Facts { replaced, ..facts(&[], json!({})) };
    snapbox::assert_data_eq!(
        run(&facts, &["npm-entry", "opencode-rules"]).1,
        snapbox::str![[r#"
Rewrite opencode-toolkit: it is now `./.opencode/toolkit`, since OpenCode would load the npm package in place of the local copy
Rewrite opencode-rules@1: it is now `./.opencode/toolkit`, since the two plugins read the same rule files

"#]]
    );
}

#[test]
fn without_the_rule_engine_only_the_steps_that_need_it_are_skipped() {
    let facts = Facts {
        library: Err(crate::engine::Error::NoRuntime.explain().into()),
        configs: vec![config("opencode.json", json!({ "instructions": ["a.md"], "subagent_depth": 2 }))],
        ..facts(&[], json!({}))
    };
    let names: Vec<_> = STEPS.iter().map(|step| step.name).collect();
    snapbox::assert_data_eq!(
        run(&facts, &names).1,
        snapbox::str![[r#"
editor-rules: opencode-missing
instructions: opencode-missing
Rewrite subagent_depth: V2 reads it only as `experimental.subagent_depth`

"#]]
    );
}
