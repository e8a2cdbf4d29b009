//! The warning about files that git would leave out of a commit.

use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::sandbox::Sandbox;

type Files = &'static [(&'static str, &'static str)];

/// Ignore files, and the lines that must be named.
const CASES: &[(Files, &[&str])] = &[
    (&[(".gitignore", "dist\n\n.opencode/\n")], &[".gitignore:3"]),
    (&[(".gitignore", "\u{feff}.*\r\n!.gitignore\r\n")], &[".gitignore:1"]),
    (&[(".gitignore", "/opencode.json\n*.js\n")], &[".gitignore:1", ".gitignore:2"]),
    (&[(".opencode/.gitignore", "node_modules\npackage.json\n")], &[".opencode/.gitignore:2"]),
    (&[(".gitignore", ".opencode\n!.opencode/toolkit/**\n")], &[".gitignore:1"]),
    (&[(".git/info/exclude", "toolkit\n")], &[".git/info/exclude:1"]),
    (&[(".gitignore", ".opencode/*\n!.opencode/toolkit\n")], &[]),
    (&[(".gitignore", "*.js\n"), (".opencode/.gitignore", "!*.js\n")], &[]),
    (&[(".gitignore", "/toolkit\n# .opencode\n[\nopencode.json/\n")], &[]),
];

#[test]
fn each_line_that_ignores_something_new_is_named_once() {
    for (files, expected) in CASES {
        let report = Sandbox::with(files).succeed("install --json").json();
        let name = |notice: &Value| {
            format!("{}:{}", notice["path"].as_str().unwrap(), notice["line"]).replace("/project/", "")
        };
        assert_eq!(report["notices"].as_array().unwrap().iter().map(name).collect::<Vec<_>>(), *expected, "{files:?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs git")]
fn git_agrees() {
    for (files, expected) in CASES {
        let project = Sandbox::with(files);
        let git = |arguments: &str| {
            let mut git = Command::new("git");
            git.args(arguments.split(' '))
                .current_dir(&project.root)
                .env("HOME", project.path("../home"))
                .output()
                .unwrap()
        };
        assert!(git("init").status.success());
        project.succeed("install");
        let ignored =
            git("check-ignore --verbose opencode.json .opencode/toolkit/index.js .opencode/toolkit/package.json");
        let lines = str::from_utf8(&ignored.stdout).unwrap().lines().filter(|line| !line.contains(":!"));
        let mut places: Vec<_> = lines.map(|line| line.rsplit_once(':').unwrap().0).collect();
        places.dedup();
        assert_eq!(places, *expected, "{files:?}");
    }
}

#[test]
fn a_project_below_the_top_and_personal_ignores_count_too() {
    let project = Sandbox::with(&[
        (".gitignore", "/app/.opencode\n"),
        ("app/a", ""),
        ("../home/.config/git/ignore", "opencode.json\n"),
    ]);
    project
        .leaves_alone("install -C app --dry-run", 0)
        .says("`/project/.gitignore:1`")
        .says("`/home/.config/git/ignore:1`");
    project.succeed("install -C app");
    project.succeed("update -C app").omits("warning");
}

#[test]
fn the_advice_is_to_add_what_the_line_ignores() {
    for (line, paths) in [
        ("opencode.json", "/project/opencode.json"),
        ("*.js", "/project/.opencode/toolkit"),
        ("*.json", "/project/.opencode/toolkit /project/opencode.json"),
    ] {
        Sandbox::with(&[(".gitignore", line)]).succeed("install").says(&format!("`git add --force {paths}`"));
    }
}
