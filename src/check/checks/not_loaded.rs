//! Other editors' rules that OpenCode never sees.

use crate::check::Input;
use crate::check::finding::Finding;
use crate::engine::{Delivery, Kind, Text};
use crate::project::editors::Shape;
use crate::project::repository::EditorSource;
use crate::project::repository::instructions::copy_of_native;
use crate::twins::Twins;
use crate::wording::shell_word;

pub fn find(input: &Input) -> Vec<Finding> {
    if input.unloaded.is_empty() {
        return Vec::new();
    }
    let mut texts: Vec<_> = input.sendable().map(|document| document.source.text.as_str()).collect();
    let loaded = texts.len();
    texts.extend(input.unloaded.iter().flat_map(|(_, texts)| texts).map(|text| text.sent.as_str()));
    let twins = Twins::new(&texts);
    let is_twin = |index| {
        let mut suspects =
            twins.leads(index).into_iter().flat_map(|list| list.iter().take_while(|other| **other < loaded));
        suspects.any(|other| twins.is_held_by(index, *other))
    };
    let mut indices = loaded..;
    let finding = |(source, texts): &(EditorSource, Vec<Text>)| {
        let is_missed = |(text, index): &(&Text, usize)| {
            let directory = input.project.root.join(&source.package);
            let is_copy = text.kind == Kind::Instructions && copy_of_native(&text.path, &directory).is_some();
            let is_sendable = !matches!(text.delivery, Delivery::Named | Delivery::Excluded) && !text.sent.is_empty();
            is_sendable && !is_copy && !is_twin(*index)
        };
        let missed: Vec<_> = texts.iter().zip(&mut indices).filter(is_missed).map(|(text, _)| text).collect();
        (!missed.is_empty()).then(|| describe(input, source, &missed))
    };
    input.unloaded.iter().filter_map(finding).collect()
}

fn describe(input: &Input, source: &EditorSource, missed: &[&Text]) -> Finding {
    let Input { project, .. } = input;
    let command = project.command(&match source.shape {
        Shape::Instructions => format!("config add autoDiscovery.patterns {}", shell_word(source.name)),
        Shape::Folder | Shape::File => format!("install --rules-dir {}", shell_word(&source.path)),
    });
    let fix = format!("run `{command}`, or let `{}` choose among all editors' files", project.command("migrate"));
    let path = project.root.join(&source.path);
    if source.shape != Shape::Folder {
        return Finding::new(&path, None, format!("{} reads this file, and OpenCode does not", source.editor), fix);
    }
    let rules = if missed.len() == 1 { "a rule".to_owned() } else { format!("{} rules", missed.len()) };
    let message = format!("{} has {rules} here that OpenCode does not get", source.editor);
    Finding::new(&path, None, message, fix).listing(missed.iter().map(|text| project.relative(&text.path)).collect())
}
