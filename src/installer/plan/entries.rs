//! Which config gets the plugin's one entry, and which entries go.

use std::cmp::Reverse;
use std::path::Path;

use serde_json::{Value, json};

use super::draft::{Draft, check_entry};
use super::{Change, OldEntry, Plan, Registration};
use crate::installer::paths::{local_spec, with_slashes};
use crate::installer::receipt::CreatedInConfig;
use crate::installer::survey::{Config, Entry, List, Provider, Role, Survey, Unreadable, options_of};
use crate::installer::{Error, Goal, Notice, Request, host};
use crate::jsonc::Node;

/// An entry, with the config that it stands in.
type Listed<'a> = (&'a Config, &'a Entry);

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

/// Refuses a project with a config that cannot be read, unless that config is plainly not the one to edit.
pub fn check_configs(survey: &Survey, request: &Request) -> Result<Vec<Notice>, Error> {
    if let Some(path) = &request.config {
        let directory = path.parent().unwrap_or(path);
        let is_usual = survey.project.configs().contains(path);
        if !is_usual
            && (!directory.starts_with(&survey.project.root) || directory.starts_with(survey.project.package()))
        {
            return Err(Error::OutsideProject(path.clone()));
        }
    }
    let is_settled = request.config.is_some()
        || survey.configs.entries().any(|(_, entry)| matches!(entry.role, Role::Own | Role::Legacy));
    let skip = |unreadable: &Unreadable| {
        let is_bystander =
            is_settled && !unreadable.may_mention_us && request.config.as_ref() != Some(&unreadable.path);
        if is_bystander { Ok(Notice::Tolerated(unreadable.error.clone())) } else { Err(unreadable.error.clone()) }
    };
    survey.configs.unreadable.iter().map(skip).collect()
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

/// The entry to keep: the one with options, then the one that needs the least change.
fn choose_keeper<'a>(
    ours: &[Listed<'a>],
    request: &Request,
    leads_there: impl Fn(&Entry) -> bool,
) -> Result<Option<Listed<'a>>, Error> {
    for (config, entry) in ours {
        check_entry(config, entry, &request.settings)?;
    }
    // The flags count as applied, for a killed run may have applied them to one entry already.
    let mut configured =
        ours.iter().filter_map(|&listed| Some((listed, request.settings.applied_to(options(listed)?))));
    if let Some((first, expected)) = configured.next()
        && let Some((second, _)) = configured.find(|(_, options)| *options != expected)
    {
        let both = [first, second].map(|(config, entry)| (config.place(entry), config.node(entry).source()));
        return Err(Error::ConflictingOptions(Box::new(both)));
    }
    Ok(ours.iter().copied().min_by_key(|&listed @ (config, entry)| {
        let is_requested = request.config.as_ref() == Some(&config.path);
        Reverse((
            options(listed).is_some(),
            is_requested,
            config.node(entry).has_comments(),
            leads_there(entry),
            entry.list,
        ))
    }))
}

fn choose_config<'a>(
    survey: &'a Survey,
    request: &Request,
    keeper: Option<Listed<'a>>,
    must_load_late: bool,
) -> Result<&'a Config, Error> {
    let configs = &survey.configs;
    let suits = |config: &&Config| !must_load_late || host::loads_late(&config.path);
    let preference = |config: &&Config| {
        let is_jsonc = config.path.extension().is_some_and(|extension| extension == "jsonc");
        // An existing `.jsonc` beats the `.json` beside it; a new config is a `.json`.
        (!config.exists(), !config.has_list, host::loads_late(&config.path), is_jsonc != config.exists())
    };
    let chosen = match &request.config {
        Some(path) => configs.find(path),
        None => keeper
            .map(|(config, _)| config)
            .filter(suits)
            .or_else(|| configs.readable.iter().filter(suits).min_by_key(preference)),
    };
    let fallback: &Path = request.config.as_ref().unwrap_or(&survey.project.root);
    chosen.ok_or_else(|| {
        configs
            .unreadable
            .first()
            .map_or_else(|| Error::OutsideProject(fallback.to_owned()), |first| first.error.clone())
    })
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

/// The entry's options, unless it has none or they are `{}`.
fn options((config, entry): Listed) -> Option<Value> {
    options_of(config.node(entry)).map(Node::to_value).filter(|options| *options != json!({}))
}
