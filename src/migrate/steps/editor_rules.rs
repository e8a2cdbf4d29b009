//! `editor-rules`: the shortest options under which the plugin has every rule, once.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde_json::Value;

use super::{Outcome, Proposal};
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::Kind;
use crate::migrate::facts::Facts;
use crate::migrate::library::{Library, Presence, Reach, family_of};
use crate::migrate::options::{
    INSTRUCTION_NAMES, cleaned, elements, entry_for, exclusion, is_placeholder, path_entry, strings,
};
use crate::migrate::{Action, Decision, Twin};
use crate::project::editors::Shape;
use crate::project::options::{EXCLUSIONS, OptionEdit, RULE_DIRECTORIES};
use crate::project::repository::EditorSource;
use crate::wording::count;

/// From this many packages on, one glob lists them all.
const MIN_FAMILY: usize = 3;
const MAX_NAMED_HOLDERS: usize = 2;

pub fn editor_rules(facts: &Facts, proposal: &mut Proposal) -> Outcome {
    let library = facts.library.as_ref().map_err(Box::clone)?;
    if let Some(key) =
        [RULE_DIRECTORIES, EXCLUSIONS, INSTRUCTION_NAMES].into_iter().find(|key| is_placeholder(&facts.options, key))
    {
        let message = format!("`{key}` is a placeholder, which may stand for a list, so nothing can be added to it");
        return Err(Diagnostic::new(Severity::Warning, "wrong-type", message, "write it as a list".into()).into());
    }
    let listed = strings(&facts.options, RULE_DIRECTORIES).iter().map(|entry| cleaned(entry)).collect();
    let mut listing = Listing {
        library,
        holders: library.select(),
        listed,
        added: BTreeMap::new(),
        removed: HashSet::new(),
        decisions: Vec::new(),
    };
    listing.groups().iter().for_each(|(_, group)| listing.list(group));
    listing.shorten();
    listing.exclude_fixed_twins();
    listing.explain_what_stays();
    proposal.options.extend(listing.edits(&facts.options));
    proposal.loaded = Some((0..library.files.len()).map(|file| listing.stays(file)).collect());
    Ok(listing.decisions)
}

struct Listing<'a> {
    library: &'a Library,
    /// For each file, the one that stays in its place.
    holders: Vec<Option<usize>>,
    /// The paths that the options list today, and those of them that are to go.
    listed: HashSet<String>,
    removed: HashSet<String>,
    /// The new elements of each option.
    added: BTreeMap<&'static str, Vec<String>>,
    decisions: Vec<Decision>,
}

/// The files that one entry would load, but for those that are loaded whatever is listed.
struct Group<'a> {
    source: &'a EditorSource,
    staying: Vec<usize>,
    twins: Vec<usize>,
}

impl<'a> Listing<'a> {
    fn stays(&self, file: usize) -> bool {
        self.library.files[file].is_live() && self.holders[file].is_none()
    }

    fn groups(&self) -> BTreeMap<(&'static str, String), Group<'a>> {
        let mut groups = BTreeMap::new();
        for (index, file) in self.library.files.iter().enumerate() {
            let Some(source) = file.source.filter(|_| file.is_live() && file.presence != Presence::Fixed) else {
                continue;
            };
            let source = &self.library.sources[source];
            let group =
                groups.entry(entry_for(source)).or_insert(Group { source, staying: Vec::new(), twins: Vec::new() });
            if self.stays(index) { &mut group.staying } else { &mut group.twins }.push(index);
        }
        groups
    }

    /// A folder is listed whole, so that its later rules are loaded too, unless most of it is twins.
    fn list(&mut self, Group { source, staying, twins }: &Group) {
        let files = &self.library.files;
        let (key, entry) = entry_for(source);
        let is_whole = if source.shape == Shape::Folder { staying.len() >= twins.len() } else { !staying.is_empty() };
        for &file in staying.iter().chain(twins).filter(|_| source.shape == Shape::Folder) {
            self.unlist_if_needless(file, is_whole);
        }

        let is_listed = key == RULE_DIRECTORIES && self.listed.contains(&source.path);
        // Unlisted, `.claude/CLAUDE.md` still comes with a touch in `.claude`, as any `CLAUDE.md` would.
        let comes_anyway = source.shape == Shape::Instructions && source.name.contains('/');
        if is_whole || comes_anyway {
            if is_whole && !is_listed {
                let noun = if source.shape == Shape::Instructions { "instruction file" } else { "rule" };
                self.add(key, entry, format!("it has {} for {}", count(staying.len(), noun), source.editor));
            }
            for file in twins {
                self.exclude(*file);
            }
            return;
        }
        self.removed.extend(is_listed.then(|| source.path.clone()));
        let action = if is_listed { Action::Remove } else { Action::Omit };
        self.decisions.push(self.leave_out(action, &entry, twins, staying.len() + twins.len()));
        for &file in staying {
            if !self.listed.contains(&files[file].path) {
                self.add(key, path_entry(&files[file].path), self.merit(file));
            }
        }
    }

    /// Takes out the entry that `file` may have to itself.
    fn unlist_if_needless(&mut self, file: usize, is_folder_listed: bool) {
        let path = &self.library.files[file].path;
        let decision = match (self.listed.contains(path), is_folder_listed, self.stays(file)) {
            (true, true, _) => Action::Remove.on(path, "its folder is listed"),
            (true, false, false) => self.leave_out(Action::Remove, path, &[file], 1),
            _ => return,
        };
        self.removed.insert(path.clone());
        self.decisions.push(decision);
    }

    /// Why a file is listed though its folder is not.
    fn merit(&self, file: usize) -> String {
        match self.holders.iter().position(|holder| *holder == Some(file)) {
            Some(twin) => format!("it stands in for `{}`", self.library.files[twin].path),
            None => "no other file stands in for it".to_owned(),
        }
    }

    /// Puts one glob in place of the new entries for all the packages in a directory.
    fn shorten(&mut self) {
        let Some(added) = self.added.get_mut(RULE_DIRECTORIES) else { return };
        let new: HashSet<_> = added.iter().cloned().collect();
        let mut families: BTreeMap<_, HashSet<_>> = BTreeMap::new();
        for source in self.library.sources.iter().filter(|source| new.contains(&source.path)) {
            if let Some(glob) = family_of(source) {
                families.entry(glob).or_default().insert(&source.path);
            }
        }
        for (glob, members) in families {
            if members.len() >= MIN_FAMILY && self.library.families.get(&glob) == Some(&members.len()) {
                added.retain(|entry| !members.contains(entry));
                self.decisions.retain(|decision| !members.contains(&decision.subject));
                self.decisions.push(Action::List.on(&glob, format!("it has the rules of {} packages", members.len())));
                added.push(glob);
            }
        }
    }

    fn exclude_fixed_twins(&mut self) {
        let files = self.library.files.iter().enumerate();
        files.filter(|(_, file)| file.presence == Presence::Fixed).for_each(|(file, _)| self.exclude(file));
    }

    fn explain_what_stays(&mut self) {
        let (library, mut told) = (self.library, HashSet::new());
        for (index, file) in library.files.iter().enumerate().filter(|(_, file)| file.kind == Kind::Rule) {
            let Some(other) = self.stays(index).then(|| library.rival(index, |other| self.stays(other))).flatten()
            else {
                continue;
            };
            let cause = match (&file.reach, &library.files[other].reach) {
                _ if library.files[other].is_ignored => "git ignores that",
                _ if file.has_hooks => "this one has hooks",
                _ if !file.imports.is_empty() => "this one imports files",
                (Reach::Always, Reach::Always) if file.package == library.files[other].package => {
                    "this one stands in for a third"
                }
                _ => "is not sent whenever this one is",
            };
            let (holder, percent) = (&library.files[other].path, library.percent_held(index, other));
            if told.insert((index.min(other), index.max(other))) {
                self.decisions
                    .push(Action::Keep.on(&file.path, format!("`{holder}` holds {percent}% of it, but {cause}")));
            }
        }
        let skipped = library.skipped.iter();
        self.decisions.extend(skipped.map(|(path, cause)| Action::Omit.on(path, format!("it is {cause}"))));
    }

    fn add(&mut self, key: &'static str, entry: String, reason: String) {
        self.decisions.push(Action::List.on(&entry, reason));
        self.added.entry(key).or_default().push(entry);
    }

    /// Excludes `file` if it is a twin.
    fn exclude(&mut self, file: usize) {
        if self.holders[file].is_some() {
            let path = &self.library.files[file].path;
            self.added.entry(EXCLUSIONS).or_default().push(exclusion(path));
            self.decisions.push(self.leave_out(Action::Exclude, path, &[file], 1));
        }
    }

    /// The decision to do without `twins`, of the `total` files of `subject`.
    fn leave_out(&self, action: Action, subject: &str, twins: &[usize], total: usize) -> Decision {
        let Library { files, sources, .. } = self.library;
        let pairs: Vec<_> = twins.iter().filter_map(|file| Some((*file, self.holders[*file]?))).collect();
        let twin = |&(file, holder): &(usize, usize)| Twin {
            path: files[file].path.clone(),
            holder: files[holder].path.clone(),
            percent: self.library.percent_held(file, holder),
        };
        let twins: Vec<_> = pairs.iter().map(twin).collect();
        let reason = if let ([twin], 1) = (&twins[..], total) {
            format!("`{}` holds {}% of it", twin.holder, twin.percent)
        } else {
            let home = |holder: usize| files[holder].source.map_or(&files[holder].path, |source| &sources[source].path);
            let homes: BTreeSet<_> = pairs.iter().map(|(_, holder)| format!("`{}`", home(*holder))).collect();
            let rest = (homes.len() > MAX_NAMED_HOLDERS).then(|| "others".to_owned());
            let homes: Vec<_> = homes.into_iter().take(MAX_NAMED_HOLDERS).chain(rest).collect();
            let share = match twins.len() {
                all if all == total => format!("all its {total} files have"),
                some => format!("{some} of its {total} files have"),
            };
            format!("{share} a twin in {}", homes.join(" and "))
        };
        Decision { twins, ..action.on(subject, reason) }
    }

    /// Each list is set whole, since an edit for each of a thousand elements would be slow.
    fn edits(&self, options: &Value) -> Vec<OptionEdit> {
        let keys = (!self.removed.is_empty()).then_some(RULE_DIRECTORIES).into_iter().chain(self.added.keys().copied());
        let edit = |key: &str| {
            let is_removed = |entry: &&Value| {
                key == RULE_DIRECTORIES && entry.as_str().is_some_and(|entry| self.removed.contains(&cleaned(entry)))
            };
            let kept = elements(options, key).iter().filter(|entry| !is_removed(entry)).cloned();
            let list: Vec<_> =
                kept.chain(self.added.get(key).into_iter().flatten().cloned().map(Value::from)).collect();
            if list.is_empty() {
                OptionEdit::Unset(key.to_owned())
            } else {
                OptionEdit::Set(key.to_owned(), list.into())
            }
        };
        keys.collect::<BTreeSet<_>>().into_iter().map(edit).collect()
    }
}
