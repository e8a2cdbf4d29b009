//! Commands that install with another package manager than the project's, which makes a second lock file.

use std::cell::LazyCell;

use crate::check::commands::{ShellCommand, is_discouraged};
use crate::check::finding::Finding;
use crate::check::input::Input;
use crate::check::markdown::{Form, Mention};
use crate::check::metadata::Check;
use crate::check::source::Source;
use crate::diagnostic::Severity;
use crate::project::repository::{Repository, split};

pub const CHECK: Check = Check {
    code: "wrong-package-manager",
    severity: Severity::Warning,
    summary: "A command installs with a package manager that the project neither declares nor has a lock file for.",
    find,
};

struct Manager {
    program: &'static str,
    language: Language,
    lock_files: &'static [&'static str],
    /// The subcommands that read or write the lock file.
    installs: &'static [&'static str],
}

#[derive(PartialEq, Eq)]
enum Language {
    JavaScript,
    Python,
}

const JAVASCRIPT_INSTALLS: &[&str] = &["install", "i", "ci", "add", "remove", "uninstall"];
const PYTHON_INSTALLS: &[&str] = &["install", "sync", "add", "remove", "lock"];

const fn javascript(program: &'static str, lock_files: &'static [&'static str]) -> Manager {
    Manager { program, language: Language::JavaScript, lock_files, installs: JAVASCRIPT_INSTALLS }
}

const fn python(program: &'static str, lock_files: &'static [&'static str]) -> Manager {
    Manager { program, language: Language::Python, lock_files, installs: PYTHON_INSTALLS }
}

static MANAGERS: [Manager; 8] = [
    javascript("npm", &["package-lock.json", "npm-shrinkwrap.json"]),
    javascript("pnpm", &["pnpm-lock.yaml"]),
    javascript("yarn", &["yarn.lock"]),
    javascript("bun", &["bun.lock", "bun.lockb"]),
    python("uv", &["uv.lock"]),
    python("poetry", &["poetry.lock"]),
    python("pdm", &["pdm.lock"]),
    python("pipenv", &["Pipfile.lock"]),
];

/// After one of these words, a command in backticks is one that the reader is told to run.
const INSTRUCTING: [&str; 8] = ["run", "use", "execute", "install", "add", "dependencies", "deps", "setup"];

/// What the repository's own manifests and lock files say.
#[derive(Default)]
struct Evidence<'a> {
    /// Each manager that is in use, with a file that shows it.
    in_use: Vec<(&'static Manager, &'a str)>,
    /// The packages that the repository itself provides.
    packages: Vec<String>,
}

fn find(input: &Input) -> Vec<Finding> {
    let evidence = LazyCell::new(|| Evidence::of(&input.repository));
    let mut findings = Vec::new();
    for document in &input.documents {
        for mention in &document.prose.mentions {
            for command in ShellCommand::all_in(mention) {
                let Some(named) = installer_of(&command) else { continue };
                let Some((used, file)) = evidence.against(named, &command, mention) else { continue };
                let message = format!("`{}` is not this project's package manager", named.program);
                let fix = format!("write the command for `{}`, which `{file}` shows to be in use", used.program);
                findings.push(Finding::new(&document.path, Some(mention.line), message, fix).about(command.text));
            }
        }
    }
    findings
}

/// The manager with which `command` changes the project's own dependencies.
fn installer_of(command: &ShellCommand) -> Option<&'static Manager> {
    let manager = MANAGERS.iter().find(|manager| manager.program == command.program)?;
    let is_elsewhere = ["-g", "--global", "--location=global", "--prefix"].iter().any(|flag| command.has_flag(flag));
    (manager.installs.contains(command.operands.first()?) && !is_elsewhere).then_some(manager)
}

/// A sentence may also describe a command that the project's own code runs.
fn is_an_instruction(mention: &Mention) -> bool {
    let before = mention.words_before();
    (mention.form == Form::ShellLine || before.is_empty() || before.has_any(&INSTRUCTING)) && !is_discouraged(mention)
}

impl<'a> Evidence<'a> {
    fn of(repository: &'a Repository) -> Self {
        let mut evidence = Self::default();
        for file in repository.files.iter().filter(|file| !repository.is_foreign(file)) {
            let name = split(file).1;
            let mut manager = MANAGERS.iter().find(|manager| manager.lock_files.contains(&name));
            if name == "package.json" {
                let manifest: serde_json::Value =
                    serde_json::from_str(&Source::read(&repository.root.join(file)).text).unwrap_or_default();
                let declared = manifest["packageManager"].as_str().and_then(|declared| declared.split('@').next());
                manager = MANAGERS.iter().find(|manager| Some(manager.program) == declared);
                evidence.packages.extend(manifest["name"].as_str().map(str::to_owned));
            }
            evidence.in_use.extend(manager.map(|manager| (manager, file.as_str())));
        }
        evidence.in_use.sort_by_key(|(_, file)| file.matches('/').count());
        evidence
    }

    /// The manager that `command` should use in place of `named`, and the file that shows it.
    fn against(
        &self,
        named: &Manager,
        command: &ShellCommand,
        mention: &Mention,
    ) -> Option<(&'static Manager, &'a str)> {
        let in_use = || self.in_use.iter().filter(|(manager, _)| manager.language == named.language);
        let (used, file) = in_use().next()?;
        // Such a command is for the people who use the project's packages.
        let installs_own_package = command.operands.iter().skip(1).any(|operand| {
            let name = operand.rsplit_once('@').map(|(name, _)| name).filter(|name| !name.is_empty());
            self.packages.iter().any(|package| package == name.unwrap_or(operand))
        });
        let offers_a_choice =
            mention.block.split(|character: char| !character.is_alphanumeric()).any(|word| word == used.program);
        let is_fine = in_use().any(|(manager, _)| manager.program == named.program)
            || installs_own_package
            || offers_a_choice
            || !is_an_instruction(mention);
        (!is_fine).then_some((used, file))
    }
}
