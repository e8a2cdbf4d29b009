//! `config`: reading the plugin's options, and turning words into edits of them.

use serde::Serialize;
use serde_json::Value;

use super::args::{ConfigAction, ConfigArgs};
use super::change::ChangeReport;
use super::invocation::Origin;
use super::json::{self, DiagnosticJson, ProjectJson};
use super::report::{Failure, Output, Report};
use super::terminal::{BOLD, DIM, PLAIN, Terminal, printable};
use crate::installer::options::{
    DEFINITIONS, Definition, Kind, Mistake, OptionEdit, RULE_DIRECTORIES, as_list, value_at,
};
use crate::installer::survey::Survey;
use crate::installer::{Error, Goal, Notice, Project, Request, plan};

pub fn run(args: &ConfigArgs, origin: &Origin, output: &Output) -> Result<bool, Failure> {
    let request = Request { goal: Goal::Configure, dry_run: args.dry_run, ..Request::default() };
    let (project, request) = origin.aim(&args.target, request)?;
    let failed = |error| Failure::in_project(&project, &error);
    let spell = |key: &str, words: &[String]| -> Result<Vec<String>, Error> {
        let project = Some(&project).filter(|_| key == RULE_DIRECTORIES);
        words.iter().map(|word| origin.rule_source(word, project)).collect()
    };
    let edits = match &args.action {
        ConfigAction::Get { key } => {
            return Ok(output.show(&OptionsReport::run(&project, &request, key.as_deref()).map_err(failed)?));
        }
        ConfigAction::Set { key, values } => set(key, &spell(key, values)?),
        ConfigAction::Unset { key } => unset(key, &Survey::take(&project, &request)),
        ConfigAction::Add { key, values } => add(key, &spell(key, values)?),
        ConfigAction::Remove { key, values } => remove(key, &spell(key, values)?),
    };
    let options = edits.map_err(|mistake| failed(mistake.into()))?;
    Ok(output.show(&ChangeReport::run(&project, &Request { options, ..request }, &output.terminal)?))
}

type Edits = Result<Vec<OptionEdit>, Mistake>;

fn set(key: &str, words: &[String]) -> Edits {
    Ok(vec![OptionEdit::Set(key.into(), Definition::of(key)?.parse(words)?)])
}

/// Takes any key that an entry has, so that a misspelt one can go.
fn unset(key: &str, survey: &Survey) -> Edits {
    let mut written = survey.configs.entries().filter_map(|(config, entry)| config.options(entry));
    if !written.any(|options| value_at(&options, key).or(options.get(key)).is_some()) {
        selected(key)?;
    }
    Ok(vec![OptionEdit::Unset(key.into())])
}

fn add(key: &str, words: &[String]) -> Edits {
    let elements = list(key)?.parse(words)?;
    Ok(as_list(&elements)
        .iter()
        .filter_map(Value::as_str)
        .map(|text| OptionEdit::Add(key.into(), text.into()))
        .collect())
}

fn remove(key: &str, words: &[String]) -> Edits {
    list(key)?;
    Ok(words.iter().map(|word| OptionEdit::Remove(key.into(), word.clone())).collect())
}

fn list(key: &str) -> Result<&'static Definition, Mistake> {
    Some(Definition::of(key)?).filter(|definition| definition.is_list()).ok_or_else(|| Mistake::not_a_list(key))
}

/// The option with this key, or those of the group.
fn selected(key: &str) -> Result<Vec<&'static Definition>, Mistake> {
    let group: Vec<_> = Definition::under(key).collect();
    if group.is_empty() { Definition::of(key).map(|only| vec![only]) } else { Ok(group) }
}

struct OptionsReport {
    project: Project,
    options: Vec<(&'static Definition, Value)>,
    /// The value, if one option was asked for.
    value: Option<Value>,
    notices: Vec<Notice>,
}

impl OptionsReport {
    fn run(project: &Project, request: &Request, key: Option<&str>) -> Result<Self, Error> {
        let definitions = key.map_or_else(|| Ok(DEFINITIONS.iter().collect()), selected)?;
        let survey = Survey::take(project, request);
        let mut notices = plan::check_configs(&survey, request)?;
        notices.extend(survey.option_entries().into_iter().flat_map(plan::bad_options));
        let given = survey.option_layers();
        Ok(Self {
            project: project.clone(),
            options: definitions.into_iter().map(|definition| (definition, definition.effective(&given))).collect(),
            value: key.and_then(|key| Definition::of(key).ok()).map(|definition| definition.effective(&given)),
            notices,
        })
    }

    fn print_all(&self, terminal: &Terminal) {
        for (definition, value) in &self.options {
            let default = if *value == definition.default {
                "default".into()
            } else {
                format!("default: {}", definition.default)
            };
            terminal.line(&[
                (BOLD, &definition.key),
                (PLAIN, &format!(" = {value}")),
                (DIM, &format!("  ({default})")),
            ]);
            terminal.line(&[(PLAIN, "    "), (PLAIN, &definition.description)]);
        }
    }
}

impl Report for OptionsReport {
    fn print(&self, terminal: &Terminal) {
        match &self.value {
            Some(value) => {
                for element in as_list(value) {
                    terminal.data(&(element.as_str().map_or_else(|| element.to_string(), printable) + "\n"));
                }
            }
            None => self.print_all(terminal),
        }
        self.notices.iter().for_each(|notice| terminal.diagnostic(&notice.explain(&self.project)));
    }

    fn json(&self) -> impl Serialize {
        let options = self.options.iter().map(|(Definition { key, kind, default, description, choices }, value)| {
            OptionJson { key, kind: *kind, value, default, description, choices }
        });
        OptionsJson {
            project: (&self.project).into(),
            value: self.value.as_ref(),
            options: options.collect(),
            notices: json::notices(&self.notices, &self.project),
        }
    }
}

#[derive(Serialize)]
struct OptionsJson<'a> {
    project: ProjectJson<'a>,
    value: Option<&'a Value>,
    options: Vec<OptionJson<'a>>,
    notices: Vec<DiagnosticJson>,
}

#[derive(Serialize)]
struct OptionJson<'a> {
    key: &'a str,
    #[serde(rename = "type")]
    kind: Kind,
    value: &'a Value,
    default: &'a Value,
    description: &'a str,
    choices: &'a [String],
}
