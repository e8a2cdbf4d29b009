use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use snapbox::{assert_data_eq, str};

use super::{always, facts, file, library, migrated, run, scoped};
use crate::migrate::library::{File, Presence, Reach};
use crate::migrate::options::exclusion;
use crate::project::options::edited;

const CLAUDE: &str = ".claude/rules/a.md";
const CURSOR: &str = ".cursor/rules/a.mdc";

fn loaded(files: &[File], options: &Value) -> Vec<String> {
    let files = library(files, options).files.into_iter();
    files.filter(|file| file.is_live() && file.presence != Presence::Unlisted).map(|file| file.path).collect()
}

/// Asserts which files are loaded afterwards, whichever of their folders were listed before.
#[track_caller]
fn assert_stay(files: &[File], expected: &[&str]) {
    for listed in
        [json!([]), json!([".claude/rules"]), json!([".cursor/rules"]), json!([".claude/rules", ".cursor/rules"])]
    {
        let (options, _) = migrated(files, json!({ "additionalRuleDirectories": listed }));
        assert_eq!(loaded(files, &options), expected, "from {listed}");
    }
}

#[test]
fn the_folder_with_the_longer_copies_is_listed_with_what_only_the_other_has() {
    let files = [
        always(CLAUDE, "ab"),
        always(".claude/rules/c.md", "cd"),
        always(CURSOR, "a"),
        always(".cursor/rules/c.mdc", "c"),
        always(".cursor/rules/e.mdc", "e"),
    ];
    let (options, decisions) = migrated(&files, json!({ "additionalRuleDirectories": ["docs", ".cursor/rules"] }));
    assert_eq!(options, json!({ "additionalRuleDirectories": ["docs", ".claude/rules", ".cursor/rules/e.mdc"] }));
    assert_data_eq!(
        decisions,
        str![[r#"
List .claude/rules: it has 2 rules for Claude Code
Remove .cursor/rules: 2 of its 3 files have a twin in `.claude/rules`
List .cursor/rules/e.mdc: no other file stands in for it

"#]]
    );
}

#[test]
fn a_few_twins_in_a_folder_are_excluded() {
    let files = [always(CURSOR, "a"), always(".cursor/rules/b.mdc", "b"), always(".cursor/rules/old/a.mdc", "a")];
    let (options, decisions) = migrated(&files, json!({ "excludeRules": "drafts/**" }));
    let excluded = ["drafts/**", ".cursor/rules/old/a.mdc"];
    assert_eq!(options, json!({ "excludeRules": excluded, "additionalRuleDirectories": [".cursor/rules"] }));
    assert_data_eq!(
        decisions,
        str![[r#"
List .cursor/rules: it has 2 rules for Cursor
Exclude .cursor/rules/old/a.mdc: `.cursor/rules/a.mdc` holds 100% of it

"#]]
    );
}

#[test]
fn the_largest_folder_is_not_listed_if_those_that_are_needed_cover_it() {
    let folder = |name: &str, topics: &str| -> Vec<_> {
        topics.chars().map(|topic| always(&format!("{name}/rules/{topic}.md"), &topic.to_string())).collect()
    };
    let files = [folder(".claude", "abcd"), folder(".cursor", "abe"), folder(".roo", "cdf")].concat();
    assert_eq!(migrated(&files, json!({})).0, json!({ "additionalRuleDirectories": [".cursor/rules", ".roo/rules"] }));
}

#[test]
fn what_the_root_agents_md_says_is_left_out_even_from_opencodes_own_folder() {
    let files = [always("AGENTS.md", "ab"), scoped(".opencode/rules/a.md", "a", "*.ts"), always(".cursorrules", "ab")];
    let (options, decisions) = migrated(&files, json!({}));
    assert_eq!(options, json!({ "excludeRules": [".opencode/rules/a.md"] }));
    assert_data_eq!(
        decisions,
        str![[r#"
Omit .cursorrules: `AGENTS.md` holds 100% of it
Exclude .opencode/rules/a.md: `AGENTS.md` holds 100% of it

"#]]
    );
}

#[test]
fn of_two_equal_rules_the_one_with_conditions_stays() {
    assert_stay(&[always(CLAUDE, "a"), scoped(CURSOR, "a", "src/**")], &[CURSOR]);
    assert_stay(&[always(CLAUDE, "a"), file(CURSOR, "a", Reach::Offered)], &[CURSOR]);
    assert_stay(&[file(CLAUDE, "a", Reach::Other(vec!["keywords: a".into()])), always(CURSOR, "a")], &[CLAUDE]);
}

#[test]
fn a_rule_that_asks_to_be_always_on_outlives_a_copy_that_is_only_offered() {
    let declared = File { has_front_matter: true, ..always(CURSOR, "a") };
    assert_stay(&[file(CLAUDE, "a", Reach::Offered), declared], &[CURSOR]);
}

#[test]
fn a_longer_rule_stands_in_only_where_it_is_sent() {
    assert_stay(&[always(CLAUDE, "ab"), scoped(CURSOR, "a", "src/**")], &[CLAUDE]);
    assert_stay(&[scoped(CLAUDE, "ab", "src/**"), always(CURSOR, "a")], &[CLAUDE, CURSOR]);
    assert_stay(&[scoped(CLAUDE, "ab", "src/**"), scoped(CURSOR, "a", "**/*.ts")], &[CLAUDE, CURSOR]);
}

#[test]
fn the_wider_globs_stay_if_they_cover_the_others() {
    assert_stay(&[scoped(CLAUDE, "a", "**/Api*/**/*.cs"), scoped(CURSOR, "a", "**/*.cs")], &[CURSOR]);
    assert_stay(&[scoped(CLAUDE, "a", "src/** docs/*.md"), scoped(CURSOR, "a", "src/*.ts docs/*.md")], &[CLAUDE]);
    assert_stay(&[scoped(CLAUDE, "a", "src/*.ts"), scoped(CURSOR, "a", "src/**/*.ts")], &[CURSOR]);
    assert_stay(&[scoped(CLAUDE, "a", "**/*.ts !**/*.test.ts"), scoped(CURSOR, "a", "src/*.ts")], &[CLAUDE, CURSOR]);
}

#[test]
fn twins_of_which_neither_covers_the_other_both_stay_and_that_is_said_once() {
    let files = [scoped(CLAUDE, "a", "web/**"), scoped(CURSOR, "a", "**/*.py")];
    assert_data_eq!(
        migrated(&files, json!({})).1,
        str![[r#"
List .claude/rules: it has 1 rule for Claude Code
List .cursor/rules: it has 1 rule for Cursor
Keep .claude/rules/a.md: `.cursor/rules/a.mdc` holds 100% of it, but is not sent whenever this one is

"#]]
    );
}

#[test]
fn a_packages_rule_stands_in_only_within_its_package() {
    let (web, api) = ("web/.cursor/rules/a.mdc", "api/.cursor/rules/a.mdc");
    assert_stay(&[always(web, "a"), always(api, "a")], &[web, api]);
    assert_stay(&[always(CURSOR, "a"), scoped(web, "a", "*.ts")], &[CURSOR]);
    assert_stay(&[always("web/AGENTS.md", "ab"), always(web, "a"), always(CURSOR, "b")], &["web/AGENTS.md", CURSOR]);
}

#[test]
fn hooks_imports_and_links_are_never_lost_with_a_twin() {
    let twin = always(CURSOR, "a");
    for twin in [
        File { has_hooks: true, ..twin.clone() },
        File { imports: vec!["/shop/docs/a.md".into()], ..twin.clone() },
        File { is_anchored: true, ..twin },
    ] {
        assert_stay(&[always(CLAUDE, "ab"), twin], &[CLAUDE, CURSOR]);
    }
}

#[test]
fn another_editors_instruction_files_are_added_by_name_if_one_says_something_new() {
    let files = [always("CLAUDE.md", "a"), always("GEMINI.md", "a"), always("web/GEMINI.md", "b")];
    assert_eq!(migrated(&files[..2], json!({})).0, json!({}));
    let patterns = json!({ "patterns": ["AGENTS.md", "CLAUDE.md", "GEMINI.md"] });
    assert_eq!(migrated(&files, json!({})).0, json!({ "autoDiscovery": patterns, "excludeRules": ["./GEMINI.md"] }));
}

#[test]
fn one_glob_lists_many_packages_unless_it_would_match_more() {
    let files = ["a", "b", "c"].map(|name| always(&format!("apps/{name}/.cursor/rules/a.mdc"), name));
    let entries = |matches: usize| {
        let mut facts = facts(&files, json!({}));
        facts.library.as_mut().unwrap().families.insert("apps/*/.cursor/rules".into(), matches);
        edited(json!({}), &run(&facts, &["editor-rules"]).0.options)["additionalRuleDirectories"].take()
    };
    assert_eq!(entries(3), json!(["apps/*/.cursor/rules"]));
    assert_eq!(entries(4), json!(["apps/a/.cursor/rules", "apps/b/.cursor/rules", "apps/c/.cursor/rules"]));
}

#[test]
fn nothing_is_added_to_a_placeholder() {
    let options = json!({ "additionalRuleDirectories": "{file:folders.json}" });
    assert_eq!(migrated(&[always(CURSOR, "a")], options.clone()), (options, "editor-rules: wrong-type\n".to_owned()));
}

#[test]
fn an_exclusion_matches_only_its_file() {
    assert_eq!(exclusion("app/[id]/(a)/{b,c}*.md"), r"app/\[id\]/\(a\)/\{b\,c\}[*].md");
    assert_eq!(exclusion("CLAUDE.md"), "./CLAUDE.md");
}

/// Texts that overlap by degrees, so that one holds a second and that a third, but the first not the third.
fn any_files() -> impl Strategy<Value = Vec<File>> {
    let folder = prop::sample::select(vec![".claude", ".cursor", ".roo", ".opencode", "web/.cursor"]);
    let globs = |globs: &str| Reach::Files(vec![globs.to_owned()]);
    let reach =
        prop::sample::select(vec![Reach::Always, Reach::Offered, globs("**/*.ts"), globs("src/*.ts"), globs("*.py")]);
    prop::collection::vec((folder, 0..4, 22..26, reach), 0..10).prop_map(|drawn| {
        let draw = |(index, (folder, start, end, reach))| File {
            sent: (start..end).map(|word: i32| word.to_string()).collect::<Vec<_>>().join(" "),
            ..file(&format!("{folder}/rules/{index}.md"), "", reach)
        };
        drawn.into_iter().enumerate().map(draw).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_is_lost_and_a_second_run_changes_nothing(
        files in any_files(),
        listed in prop::sample::subsequence(vec![".claude/rules", ".cursor/rules", ".roo/rules/0.md"], 0..=3),
    ) {
        let (options, _) = migrated(&files, json!({ "additionalRuleDirectories": listed }));
        let (staying, measure) = (loaded(&files, &options), library(&files, &json!({})));
        for index in 0..files.len() {
            let holds = |other: usize| staying.contains(&files[other].path) && measure.percent_held(index, other) >= 90;
            prop_assert!((0..files.len()).any(holds), "{} is lost under {options}", files[index].path);
        }
        prop_assert_eq!(&migrated(&files, options.clone()).0, &options);
    }
}
