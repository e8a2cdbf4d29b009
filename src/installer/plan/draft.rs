//! A config while it is being edited in memory.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Action, Change, FileKind};
use crate::installer::Error;
use crate::installer::receipt::CreatedInConfig;
use crate::jsonc::{Document, EditError, Kind, Node};
use crate::project::configs::{Config, PluginEntry, PluginList, options_of, spec_of};
use crate::project::options::{self, OptionEdit};
use crate::project::{self, MAX_FILE_SIZE};

const PLUGINS: &str = "plugins";

pub struct Draft<'a> {
    config: &'a Config,
    document: Cow<'a, Document>,
    delete: bool,
}

impl<'a> Draft<'a> {
    pub fn of(config: &'a Config) -> Self {
        Self { config, document: Cow::Borrowed(&config.document), delete: false }
    }

    /// Edits `config` on top of what `stages` already do to it. The file is still written only once:
    /// in its existing stage, or else in a new last one.
    pub fn revise(
        stages: &mut Vec<Vec<Change>>,
        config: &'a Config,
        edit: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let kind = FileKind::Config(config.path.clone());
        let position = stages.iter().position(|stage| stage.iter().any(|change| change.kind == kind));
        let mut draft = Self::of(config);
        if let Some(planned) = position.and_then(|position| stages.remove(position).pop()) {
            let bytes = match planned.action {
                Action::Write { new, .. } => new.into_owned(),
                Action::Remove { .. } | Action::Prune => Vec::new(),
            };
            draft.commit(Document::parse(bytes).map_err(EditError::from))?;
        }
        edit(&mut draft)?;
        stages.insert(position.unwrap_or(stages.len()), Vec::from_iter(draft.finish()?));
        Ok(())
    }

    /// Edits the top-level object, which is added if the config has none.
    pub fn edit_root(&mut self, edit: impl FnOnce(Node) -> Result<Document, EditError>) -> Result<(), Error> {
        if self.document.root().is_none() {
            self.commit(self.document.add_root())?;
        }
        self.commit(edit(self.found(self.document.root())?))
    }

    /// Adds `entry` to `plugins`, notes what that had to create, and returns the entry's index.
    pub fn add(&mut self, entry: &Value, created: &mut CreatedInConfig) -> Result<usize, Error> {
        created.config_file |= !self.config.exists();
        if !self.config.exists() && self.document.root().is_none() && self.config.is_jsonc() {
            // Prettier wants trailing commas in a `.jsonc` file. Later edits copy the style of this first one.
            (created.root_object, created.plugins_key) = (true, true);
            self.commit(Document::parse(format!("{{\n  \"{PLUGINS}\": [],\n}}\n").into()).map_err(EditError::from))?;
            self.commit(self.list(PLUGINS)?.replace(&json!([entry])))?;
            return Ok(0);
        } else if self.document.root().is_none() {
            created.root_object = true;
            self.commit(self.document.add_root())?;
        }
        let root = self.found(self.document.root())?;
        let (index, edited) = if let Some(list) = root.get(PLUGINS) {
            (list.push_index(), list.push(entry))
        } else {
            created.plugins_key = true;
            (0, root.insert(PLUGINS, &json!([entry])))
        };
        self.commit(edited)?;
        Ok(index)
    }

    /// Appends a copy of an entry from another list, as it is written there.
    pub fn add_copy(&mut self, original: Node, created: &mut CreatedInConfig) -> Result<usize, Error> {
        // A dummy of the same JSON type is added first, so that the copy gets a suitable layout.
        let dummy = if original.kind() == Kind::String { json!("") } else { json!({}) };
        let index = self.add(&dummy, created)?;
        self.commit(self.entry(index)?.replace_with_copy(original))?;
        Ok(index)
    }

    /// Turns the entry at `index` from a V1 tuple into an object if necessary, and sets its path to `spec` if that is
    /// given.
    pub fn normalize(&mut self, index: usize, spec: Option<&str>) -> Result<(), Error> {
        if let Some(spec) = spec {
            self.commit(self.found(spec_of(self.entry(index)?))?.replace(&spec.into()))?;
        }
        let entry = self.entry(index)?;
        if entry.kind() == Kind::Array {
            self.commit(entry.into_object(&["package", "options"]))?;
        }
        Ok(())
    }

    /// Copies into the entry at `index` each of `options` that it does not have yet.
    pub fn merge(&mut self, index: usize, options: Node) -> Result<(), Error> {
        let own = options_of(self.entry(index)?).into_iter().flat_map(Node::members);
        let own: BTreeSet<_> = own.map(|(key, _)| key).collect();
        for (key, value) in options.members().filter(|(key, _)| !own.contains(key)) {
            self.commit(self.entry(index)?.set(&["options", &key], &Value::Null))?;
            let slot = self.found(options_of(self.entry(index)?).and_then(|options| options.get(&key)))?;
            self.commit(slot.replace_with_copy(value))?;
        }
        Ok(())
    }

    /// Makes `edits` to the options of the entry at `index`, and returns all of its options.
    pub fn configure(&mut self, index: usize, edits: &[OptionEdit], created: CreatedInConfig) -> Result<Value, Error> {
        let (list, entry) = (self.list(PLUGINS)?, self.entry(index)?);
        let old = options_of(entry).map_or(json!({}), Node::to_value);
        let new = options::edited(old.clone(), edits);
        if new == old {
            return Ok(new);
        }
        let spec = self.found(spec_of(entry))?.to_value();
        let mut wanted = entry.to_value().as_object().cloned().unwrap_or_default();
        wanted.extend([("package".to_owned(), spec.clone()), ("options".to_owned(), new.clone())]);
        wanted.retain(|key, value| key != "options" || *value != json!({}));
        let wanted = if wanted.len() == 1 && !entry.has_comments() { spec } else { wanted.into() };
        // A list that the user wrote keeps its layout, so that `uninstall` can give it back as it was.
        let is_own_list = created.plugins_key && list.children().count() == 1 && list.has_default_layout();
        self.commit(if is_own_list { list.replace(&json!([wanted])) } else { entry.reconcile(&wanted) })?;
        Ok(new)
    }

    /// Removes `entries`. Their indices from the survey are still valid, since new entries only go after them.
    pub fn remove(&mut self, entries: &[&PluginEntry]) -> Result<(), Error> {
        for list in [PluginList::V1, PluginList::V2] {
            let indices: BTreeSet<_> =
                entries.iter().filter(|entry| entry.list == list).map(|entry| entry.index).collect();
            if !indices.is_empty() {
                self.commit(self.list(list.key())?.remove_elements(|index| indices.contains(&index)))?;
            }
        }
        Ok(())
    }

    /// Removes the key, the object and the file that `install` created for our entry, as far as they are empty again.
    pub fn remove_created(&mut self, created: CreatedInConfig) -> Result<(), Error> {
        if created.plugins_key
            && let Some(edited) = self.found(self.document.root())?.remove_if_empty(PLUGINS).transpose()
        {
            self.commit(edited)?;
        }
        if created.root_object && self.document.root().is_some_and(|root| root.is_empty() && !root.has_comments()) {
            self.commit(self.document.remove_root())?;
        }
        self.delete = created.config_file && !self.config.is_link && self.document.bytes().trim_ascii().is_empty();
        Ok(())
    }

    /// Returns the change that saves this draft, or `None` if it equals the file.
    pub fn finish(self) -> Result<Option<Change>, Error> {
        let Self { config, document, delete } = self;
        let (old, new) = (config.document.bytes(), document.bytes());
        if old == new {
            return Ok(None);
        } else if let Some(attributes) = config.attributes.filter(|attributes| attributes.is_read_only) {
            return Err(Error::ReadOnly { path: config.target.clone(), has_other_owner: attributes.has_other_owner });
        } else if new.len() > MAX_FILE_SIZE {
            return Err(project::Error::TooLarge(config.path.clone()).into());
        }
        let action = if delete {
            Action::Remove { old: old.to_vec() }
        } else {
            Action::Write { old: config.exists().then(|| old.to_vec()), new: new.to_vec().into() }
        };
        Ok(Some(Change { path: config.target.clone(), kind: FileKind::Config(config.path.clone()), action }))
    }

    fn list(&self, key: &str) -> Result<Node<'_>, Error> {
        self.found(self.document.root().and_then(|root| root.get(key)))
    }

    fn entry(&self, index: usize) -> Result<Node<'_>, Error> {
        self.found(self.list(PLUGINS)?.children().nth(index))
    }

    fn found<'d>(&self, node: Option<Node<'d>>) -> Result<Node<'d>, Error> {
        node.ok_or_else(|| self.unsafe_edit(EditError::WrongTarget))
    }

    fn commit(&mut self, edited: Result<Document, EditError>) -> Result<(), Error> {
        self.document = Cow::Owned(edited.map_err(|cause| self.unsafe_edit(cause))?);
        Ok(())
    }

    fn unsafe_edit(&self, cause: EditError) -> Error {
        Error::UnsafeEdit { path: self.config.path.clone(), cause }
    }
}
