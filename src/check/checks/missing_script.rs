//! Commands that run a script, a target or a recipe which nothing defines.

use std::cell::OnceCell;

use crate::check::Input;
use crate::check::finding::Finding;
use crate::check::markdown::{Form, Mention};
use crate::check::scripts::{Runner, Scripts};

/// Words that stand for any script, or that follow "make" and "just" in English.
const NO_SCRIPTS: [&str; 15] = [
    "x",
    "foo",
    "bar",
    "script",
    "script-name",
    "target",
    "command",
    "recipe",
    "sure",
    "changes",
    "a",
    "the",
    "it",
    "do",
    "use",
];

/// The flags whose value is the next word.
const VALUED_FLAGS: [&str; 12] = [
    "-C",
    "-F",
    "-f",
    "--filter",
    "--prefix",
    "--cwd",
    "--dir",
    "--directory",
    "--workspace",
    "workspace",
    "--justfile",
    "--file",
];

/// With these, a sentence warns against the command or says that it is not there.
const DENYING: [&str; 8] = ["no", "not", "never", "don t", "doesn t", "instead of", "rather than", "removed"];

struct Call<'a> {
    program: &'a str,
    runner: Runner,
    script: &'a str,
}

pub fn find(input: &Input) -> Vec<Finding> {
    let defined: [OnceCell<Scripts>; 3] = Default::default();
    let mut findings = Vec::new();
    for document in &input.documents {
        for mention in &document.mentions {
            for Call { program, runner, script } in calls_in(mention) {
                let scripts = defined[runner as usize].get_or_init(|| Scripts::of(runner, &input.repository));
                let is_program =
                    ["yarn", "bun"].contains(&program) && (script == "tsc" || scripts.programs.contains(script));
                // In a block, a line that starts with "make" or "just" may be English.
                let is_prose = mention.form == Form::ShellLine && runner != Runner::Package && scripts.names.is_empty();
                if scripts.has(script) || is_program || is_prose || mention.follows_any(&DENYING) {
                    continue;
                }
                let message = match runner {
                    Runner::Package => format!("no package.json has a script `{script}`"),
                    Runner::Make => format!("no Makefile has a target `{script}`"),
                    Runner::Just => format!("no justfile has a recipe `{script}`"),
                };
                let fix = match closest(script, scripts) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => "correct the command, or take it out".to_owned(),
                };
                findings.push(Finding::new(&document.text.path, Some(mention.line), message, fix));
            }
        }
    }
    findings
}

fn calls_in(mention: &Mention) -> impl Iterator<Item = Call<'_>> {
    let line = if mention.form == Form::Link { "" } else { mention.text.split('#').next().unwrap_or_default() };
    line.split(['&', ';', '|']).filter_map(call)
}

fn call(command: &str) -> Option<Call<'_>> {
    let mut words =
        command.split_whitespace().skip_while(|word| ["$", ">", "sudo"].contains(word) || word.contains('='));
    let program = words.next()?;
    let mut operands = std::iter::from_fn(|| {
        loop {
            match words.next()? {
                "--" => return None,
                "-w" if program == "npm" => drop(words.next()),
                flag if VALUED_FLAGS.contains(&flag) => drop(words.next()),
                word if word.starts_with('-') || word.contains('=') => {}
                word => return Some(word),
            }
        }
    });
    let (runner, script) = match (program, operands.next()?) {
        ("make", target) => (Runner::Make, target),
        ("just", recipe) => (Runner::Just, recipe.split("::").next()?),
        ("npm" | "pnpm" | "yarn" | "bun", "run" | "run-script") => (Runner::Package, operands.next()?),
        // Without `run`, only a colon tells a script from a subcommand or a program.
        ("pnpm" | "yarn" | "bun", script) if script.contains(':') => (Runner::Package, script),
        _ => return None,
    };
    let is_name = script.starts_with(|first: char| first.is_ascii_lowercase())
        && script.chars().all(|character| character.is_ascii_alphanumeric() || ":_-".contains(character))
        && !script.ends_with([':', '-']);
    (is_name && !NO_SCRIPTS.contains(&script) && !command.contains("--if-present")).then_some(Call {
        program,
        runner,
        script,
    })
}

fn closest<'a>(script: &str, scripts: &'a Scripts) -> Option<&'a String> {
    let distances = scripts.names.iter().map(|name| (strsim::osa_distance(script, name), name));
    distances.min().filter(|(distance, _)| *distance <= script.len().div_ceil(4).min(2)).map(|(_, name)| name)
}
