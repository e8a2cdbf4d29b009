//! Files that repeat another one which the same request can hold.

use crate::check::Input;
use crate::check::document::Document;
use crate::check::finding::Finding;
use crate::engine::{Delivery, Kind, Text};
use crate::paths::resolve;
use crate::twins::Twins;

pub fn find(input: &Input) -> Vec<Finding> {
    let documents = &input.documents;
    let is_sent = |text: &Text| matches!(text.delivery, Delivery::Always | Delivery::Conditional);
    let texts: Vec<_> =
        documents.iter().map(|document| if is_sent(&document.text) { &*document.text.sent } else { "" }).collect();
    let (twins, company) = (Twins::new(&texts), Company::of(input));
    // Of two that hold each other, only the one that is needed less is reported.
    let rank = |index: usize| {
        (documents[index].text.delivery != Delivery::Always, documents[index].text.kind == Kind::Rule, index)
    };
    let holder_of = |index: usize| {
        // Whichever is the shorter way: a thousand packages may have the same file, or one file a thousand rules.
        let size = |lists: &Vec<&[usize]>| lists.iter().map(|list| list.len()).sum::<usize>();
        let lists = std::iter::once(twins.leads(index)).chain(company.around(index)).min_by_key(size)?;
        lists.into_iter().flatten().copied().find(|&other| {
            company.are_together(index, other)
                && twins.is_held_by(index, other)
                && (rank(other) < rank(index) || !twins.is_held_by(other, index))
                && !is_sent_once(&documents[index], &documents[other])
        })
    };
    let finding = |index: usize| {
        let (document, holder) = (&documents[index], holder_of(index)?);
        let percent = twins.percent_held(index, holder);
        Some(describe(input, document, &documents[holder], percent))
    };
    (0..documents.len()).filter(|index| documents[*index].own_path.is_some()).filter_map(finding).collect()
}

fn describe(input: &Input, document: &Document, holder: &Document, percent: usize) -> Finding {
    let (path, other) = (&document.text.path, input.project.relative(&holder.text.path));
    let migrate = input.project.command("migrate");
    if *path == holder.text.path {
        let message =
            "OpenCode's `instructions` sends it with every request, though the plugin knows when it applies".to_owned();
        return Finding::new(path, None, message, format!("take it out of `instructions`, as `{migrate}` does"));
    }
    let message = format!("{percent}% of it is in `{other}`, and one request can have both");
    let remedy = if document.is_listed { "take it out of `instructions`" } else { "add it to `excludeRules`" };
    Finding::new(path, None, message, format!("{remedy}, or let `{migrate}` choose"))
}

/// Of instruction files that stand side by side, or are one file, the model gets only what is new.
fn is_sent_once(a: &Document, b: &Document) -> bool {
    let are_instructions = a.text.kind == Kind::Instructions && b.text.kind == Kind::Instructions;
    let are_beside = !a.is_listed && !b.is_listed && a.text.package == b.text.package;
    are_instructions && (are_beside || resolve(&a.text.path) == resolve(&b.text.path))
}

/// Which documents one request can hold, without files of different kinds being touched.
struct Company<'a> {
    input: &'a Input,
    /// For each document, the groups of files that bring it, in ascending order.
    groups: Vec<Vec<usize>>,
    /// The documents that do not wait for a file.
    unconfined: Vec<usize>,
}

impl<'a> Company<'a> {
    fn of(input: &'a Input) -> Self {
        let mut groups = vec![Vec::new(); input.documents.len()];
        for (index, group) in input.groups.iter().enumerate() {
            for text in &group.texts {
                groups[*text].push(index);
            }
        }
        let mut company = Self { input, groups, unconfined: Vec::new() };
        company.unconfined = (0..input.documents.len()).filter(|index| !company.is_confined(*index)).collect();
        company
    }

    fn is_confined(&self, index: usize) -> bool {
        let text = &self.input.documents[index].text;
        text.delivery != Delivery::Always
            && (!self.groups[index].is_empty() || !text.globs.is_empty() || text.package.is_some())
    }

    /// Lists of documents, among which are all that can be with this one. `None` if any can.
    fn around(&self, index: usize) -> Option<Vec<&[usize]>> {
        let brought = self.groups[index].iter().map(|group| self.input.groups[*group].texts.as_slice());
        self.is_confined(index).then(|| std::iter::once(self.unconfined.as_slice()).chain(brought).collect())
    }

    fn are_together(&self, a: usize, b: usize) -> bool {
        let [first, second] = [a, b].map(|index| &self.input.documents[index].text);
        match (self.is_confined(a), self.is_confined(b)) {
            (true, true) => self.groups[a].iter().any(|group| self.groups[b].binary_search(group).is_ok()),
            // Variants of a rule for two agents or two systems are meant to be alike.
            (false, false) => {
                [first.delivery, second.delivery].contains(&Delivery::Always) || first.conditions == second.conditions
            }
            _ => true,
        }
    }
}
