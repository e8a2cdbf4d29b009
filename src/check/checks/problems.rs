//! What the plugin itself would skip or misread, a missing import among it.

use crate::check::Input;
use crate::check::finding::Finding;
use crate::diagnostic::Location;
use crate::engine::Problem;

pub fn options(input: &Input) -> Vec<Finding> {
    matching(input, |problem| problem.kind == "option" && problem.missing.is_none())
}

pub fn rules(input: &Input) -> Vec<Finding> {
    matching(input, |problem| problem.kind == "rule" && problem.missing.is_none())
}

pub fn instructions(input: &Input) -> Vec<Finding> {
    matching(input, |problem| problem.kind == "instructions" && problem.missing.is_none())
}

pub fn imports(input: &Input) -> Vec<Finding> {
    matching(input, |problem| problem.missing.is_some())
}

fn matching(input: &Input, is_wanted: fn(&Problem) -> bool) -> Vec<Finding> {
    // A test's fixture may be broken on purpose, and vendored code is not the project's to mend.
    let is_foreign = |problem: &Problem| {
        let within = problem.path.as_ref().filter(|path| path.starts_with(&input.project.root));
        problem.kind == "instructions"
            && within.is_some_and(|path| input.repository.is_foreign(&input.project.relative(path)))
    };
    let finding = |problem: &Problem| Finding {
        location: problem.path.as_ref().map(|path| Location { line: problem.line, ..Location::file(path) }),
        message: problem.message.clone(),
        details: Vec::new(),
        fix: problem.fix.clone(),
    };
    input.problems.iter().filter(|problem| is_wanted(problem) && !is_foreign(problem)).map(finding).collect()
}
