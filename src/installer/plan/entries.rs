//! The changes to the configs.

use serde_json::json;

use super::choice::{Listed, choose_config, choose_keeper, options};
use super::draft::Draft;
use super::{Change, OldEntry, Plan, Registration};
use crate::installer::paths::{local_spec, with_slashes};
use crate::installer::receipt::CreatedInConfig;
use crate::installer::survey::{Config, Entry, List, Provider, Role, Survey, options_of};
use crate::installer::{Error, Goal, Request};

impl Plan {
    /// Leaves the project with exactly one entry, which leads to `wanted`'s package. Returns a
    /// stage for each config, in an order that at no point loses the entry's options.
    pub(super) fn register(
        &mut self,
        survey: &Survey,
        request: &Request,
        wanted: &Provider,
        created: &mut CreatedInConfig,
    ) -> Result<Vec<Vec<Change>>, Error> {
        let own_package = survey.project.package();
        let leads_there = |entry: &Entry| match entry.role {
            Role::Own => wanted.package == own_package,
            _ => entry.role.other_package() == Some(&wanted.package),
        };
        let ours: Vec<Listed> = (survey.configs.entries())
            .filter(|(_, entry)| leads_there(entry) || matches!(entry.role, Role::Legacy | Role::MissingCopy(_)))
            .collect();
        let keeper = choose_keeper(&ours, request, leads_there)?;
        let has_options = keeper.is_some_and(|keeper| options(keeper).is_some()) || !request.settings.is_empty();
        let home = choose_config(survey, request, keeper, wanted.loads_late && has_options)?;
        let is_home = |config: &Config| config.path == home.path;

        let created_before = *created;
        if !home.entries.iter().any(leads_there) {
            *created = CreatedInConfig::default();
        }
        let mut spec = local_spec(&home.path, &wanted.package);
        let mut draft = Draft::of(home);
        let in_place = keeper.filter(|(config, entry)| is_home(config) && entry.list == List::V2);
        let index = match (in_place, keeper) {
            (Some((_, entry)), _) => entry.index,
            (None, Some((config, entry))) => draft.add_copy(config.node(entry), created)?,
            (None, None) if has_options => {
                draft.add(&json!({ "package": spec, "options": request.settings.applied_to(json!({})) }), created)?
            }
            (None, None) => draft.add(&json!(spec), created)?,
        };
        match keeper {
            // However the user spelled it, it works.
            Some((config, entry)) if is_home(config) && leads_there(entry) => {
                spec.clone_from(&entry.spec);
                draft.normalize(index, None)?;
            }
            Some(_) => draft.normalize(index, Some(&spec))?,
            None => {}
        }
        if ours.iter().any(|(_, entry)| entry.is_adopted()) {
            for options in ours.iter().filter_map(|(config, entry)| options_of(config.node(entry))) {
                draft.merge(index, options)?;
            }
        }
        let options = draft.configure(index, &request.settings)?;
        self.entry = Some(Registration { config: home.path.clone(), spec, package: wanted.package.clone(), options });

        let is = |one: Option<Listed>, entry: &Entry| one.is_some_and(|(_, one)| std::ptr::eq(one, entry));
        for &listed @ (_, entry) in &ours {
            if !is(keeper, entry) {
                self.removed_entries.push(OldEntry::from(listed));
            } else if !leads_there(entry) {
                self.migrated_entries.push(OldEntry::from(listed));
            }
        }
        let surplus = |config: &Config| -> Vec<&Entry> {
            ours.iter()
                .filter(|(of, entry)| of.path == config.path && !is(in_place, entry))
                .map(|(_, entry)| *entry)
                .collect()
        };
        draft.remove(&surplus(home))?;
        let mut changes = Vec::from_iter(draft.finish()?);
        for config in survey.configs.readable.iter().filter(|config| !is_home(config)) {
            let entries = surplus(config);
            let was_home = entries.iter().any(|entry| entry.role == Role::Own) && !home.entries.iter().any(leads_there);
            changes.extend(without(
                config,
                &entries,
                if was_home { created_before } else { CreatedInConfig::default() },
            )?);
        }
        Ok(changes.into_iter().map(|change| vec![change]).collect())
    }

    /// Removes every entry that leads to the project's package, or to an outer one that is gone.
    pub(super) fn unregister(
        &mut self,
        survey: &Survey,
        request: &Request,
        created: CreatedInConfig,
    ) -> Result<(), Error> {
        let is_ours = |entry: &&Entry| match &entry.role {
            Role::Own | Role::MissingCopy(_) => true,
            Role::OtherCopy(package) => request.upstream.vacated.contains(package),
            _ => false,
        };
        for config in &survey.configs.readable {
            let entries: Vec<_> = config.entries.iter().filter(is_ours).collect();
            self.removed_entries.extend(entries.iter().map(|entry| OldEntry::from((config, *entry))));
            self.stages.extend(without(config, &entries, created)?.map(|change| vec![change]));
        }
        Ok(())
    }
}

impl From<Listed<'_>> for OldEntry {
    fn from((config, entry): Listed) -> Self {
        Self { config: config.path.clone(), spec: entry.spec.clone(), source: config.node(entry).source() }
    }
}

/// The refusal of a second copy, with the entry that the project can have instead.
pub fn shadowed(survey: &Survey, request: &Request, provider: &Provider, is_ancestor: bool) -> Error {
    let legacy = survey.configs.entries().find(|(_, entry)| entry.role == Role::Legacy);
    if request.goal == Goal::Update && legacy.is_none() && request.settings.is_empty() {
        return Error::NotInstalled(survey.project.root.clone());
    }
    choose_config(survey, request, legacy, provider.loads_late).map_or_else(
        |error| error,
        |config| {
            let spec =
                if is_ancestor { local_spec(&config.path, &provider.package) } else { with_slashes(&provider.package) };
            let options = request.settings.applied_to(legacy.and_then(options).unwrap_or(json!({})));
            let entry = json!({ "package": spec, "options": options }).to_string();
            Error::Shadowed { provider: Box::new(provider.clone()), config: config.path.clone(), entry }
        },
    )
}

fn without(config: &Config, entries: &[&Entry], created: CreatedInConfig) -> Result<Option<Change>, Error> {
    if entries.is_empty() {
        return Ok(None);
    }
    let mut draft = Draft::of(config);
    draft.remove(entries)?;
    draft.vacate(created)?;
    draft.finish()
}
