//! What the plugin itself would skip or misread, a missing import among it.

use crate::check::{Finding, Subject};
use crate::installer::Place;
use crate::opencode::Problem;

pub fn options(subject: &Subject) -> Vec<Finding> {
    matching(subject, |problem| problem.kind == "option" && problem.missing.is_none())
}

pub fn rules(subject: &Subject) -> Vec<Finding> {
    matching(subject, |problem| problem.kind == "rule" && problem.missing.is_none())
}

pub fn instructions(subject: &Subject) -> Vec<Finding> {
    matching(subject, |problem| problem.kind == "instructions" && problem.missing.is_none())
}

pub fn imports(subject: &Subject) -> Vec<Finding> {
    matching(subject, |problem| problem.missing.is_some())
}

fn matching(subject: &Subject, is_wanted: fn(&Problem) -> bool) -> Vec<Finding> {
    // A test's fixture may be broken on purpose, and vendored code is not the project's to mend.
    let is_foreign = |problem: &Problem| {
        let within = problem.path.as_ref().filter(|path| path.starts_with(&subject.project.root));
        problem.kind == "instructions"
            && within.is_some_and(|path| subject.repository.is_foreign(&subject.project.relative(path)))
    };
    let finding = |problem: &Problem| Finding {
        place: problem.path.as_ref().map(|path| Place { line: problem.line, ..Place::file(path) }),
        message: problem.message.clone(),
        details: Vec::new(),
        fix: problem.fix.clone(),
    };
    subject.problems.iter().filter(|problem| is_wanted(problem) && !is_foreign(problem)).map(finding).collect()
}
