//! Made-up paths that stand for all that a glob matches.
//!
//! The repository's own files would not do: two rules for kinds of files that it does not have yet
//! would seem to cover each other.

use super::{File, Reach};
use crate::project::repository::join;

/// Stands for a wildcard. No glob spells it out, so only another wildcard matches it.
const ANY: &str = "\u{2217}\u{2217}\u{2217}";

/// The paths that must bring `wide` for it to cover `narrow`, or `None` if it cannot be shown to.
pub fn needed(wide: &File, narrow: &File) -> Option<Vec<String>> {
    let (Reach::Files(outer), Reach::Files(inner)) = (&wide.reach, &narrow.reach) else { return None };
    let is_shared = |glob: &String| wide.package == narrow.package && outer.contains(glob) && inner.contains(glob);
    if !wide.encloses(narrow) || outer.iter().any(|glob| glob.starts_with('!') && !is_shared(glob)) {
        return None;
    }
    let included: Vec<_> = inner.iter().filter(|glob| !glob.starts_with('!')).collect();
    if included.is_empty() && outer != inner {
        return Some(samples("**", &narrow.package));
    }
    Some(included.into_iter().filter(|glob| !is_shared(glob)).flat_map(|glob| samples(glob, &narrow.package)).collect())
}

/// A shallow path and a deep one. A class or a group stays as it is written, so only a wildcard covers it.
fn samples(glob: &str, package: &str) -> Vec<String> {
    let mut parts: Vec<_> = glob.split('/').filter(|part| !["", "."].contains(part)).collect();
    if !glob.contains('/') {
        parts.insert(0, "**");
    }
    if glob.ends_with('/') {
        parts.push("**");
    }
    if parts.last() == Some(&"**") {
        parts.push("*");
    }
    let sample = |depth| {
        let names = parts.iter().flat_map(|part| if *part == "**" { vec!["*"; depth] } else { vec![*part] });
        let path = names.collect::<Vec<_>>().join("/").replace('*', ANY).replace('?', "\u{2217}");
        if path.starts_with(&join(package, "")) { path } else { join(package, &path) }
    };
    let mut samples = vec![sample(0), sample(3)];
    samples.dedup();
    samples
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    #[test]
    fn samples_are_as_shallow_and_as_deep_as_the_glob_allows() {
        let samples = |glob, package| super::samples(glob, package).join(" ").replace(super::ANY, "x");
        assert_eq!(samples("*.ts", ""), "x.ts x/x/x/x.ts");
        assert_eq!(samples("./src/", ""), "src/x src/x/x/x/x");
        assert_eq!(samples("/adr/[0-9]-*.md", ""), "adr/[0-9]-x.md");
        assert_eq!(samples("src/**/use-*.ts", "web"), "web/src/use-x.ts web/src/x/x/x/use-x.ts");
        assert_eq!(samples("web/*.ts", "web"), "web/x.ts");
    }
}
