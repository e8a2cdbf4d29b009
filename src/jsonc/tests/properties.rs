//! Generated JSONC, from a fixed seed so that a failure comes back on every run.

use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use super::laws;
use crate::jsonc::{Document, syntax};

const TRIVIA: &[&str] =
    &[" ", " ", "\t", "\n", "\n  ", "\n    ", "\r\n  ", "\r", "// a, \"b\" ]\n", "//\r\n", "/* c */", "/* {\n é */"];
const KEYS: &[&str] = &[r#""plugins""#, r#""plug\u0069ns""#, r#""a""#, r#""""#, r#""// b""#];
const SCALARS: &[&str] = &[r#""a""#, r#""/* \" ] */""#, r#""\\""#, r#""é\n""#, "0", "-1.5e3", "true", "null"];
const SUBSTITUTIONS: &[&str] = &["{env:A}", "{file:./a b}", "80{env:A}", r#""{file:C:\dir}""#, r#""\ud800""#];

fn trivia() -> impl Strategy<Value = String> {
    vec(select(TRIVIA), 0..3).prop_map(|parts| parts.concat())
}

fn padded(inner: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (trivia(), inner, trivia()).prop_map(|(before, inner, after)| before + &inner + &after)
}

fn container(open: char, item: impl Strategy<Value = String>, close: char) -> impl Strategy<Value = String> {
    (vec(padded(item), 0..5), any::<bool>(), trivia()).prop_map(move |(items, trailing_comma, end)| {
        let comma = if trailing_comma && !items.is_empty() { "," } else { "" };
        format!("{open}{}{comma}{end}{close}", items.join(","))
    })
}

fn jsonc(scalars: Vec<&'static str>) -> impl Strategy<Value = String> {
    let containers = |value: BoxedStrategy<String>| {
        let member = (select(KEYS), trivia(), trivia(), value.clone())
            .prop_map(|(key, before, after, value)| format!("{key}{before}:{after}{value}"));
        prop_oneof![container('[', value, ']'), container('{', member, '}')]
    };
    padded(containers(select(scalars).prop_map(String::from).prop_recursive(2, 12, 4, containers).boxed()))
}

/// With all that OpenCode accepts and JSONC does not: a BOM, substitutions and Latin-1.
fn config() -> impl Strategy<Value = Vec<u8>> {
    let text = prop_oneof![9 => jsonc([SCALARS, SUBSTITUTIONS].concat()), 1 => trivia()];
    (select(vec![&b""[..], b"\xEF\xBB\xBF"]), text, select(vec![&b""[..], b"// \xE9"]))
        .prop_map(|(bom, text, end)| [bom, text.as_bytes(), end].concat())
}

fn comments(document: &Document) -> Vec<&[u8]> {
    let tokens = syntax::tokens(&document.text, 0..document.bytes().len()).map(|token| &document.bytes()[token]);
    tokens.filter(|token| token.starts_with(b"/")).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_obey_the_laws(bytes in config(), choice: u8) {
        prop_assert!(Document::parse(bytes.clone()).is_ok());
        laws::check(&bytes, choice);
    }

    #[test]
    fn cut_strings_come_back_byte_for_byte(text in padded(container('[', select(SCALARS).prop_map(String::from), ']'))) {
        let document = Document::parse(text.clone().into()).unwrap();
        let list = document.root().unwrap();
        let strings: Vec<_> = list.children().filter_map(crate::jsonc::Node::as_string).step_by(2).collect();
        let (shorter, cuts) = list.cut_strings(&strings).unwrap();
        let restored = shorter.root().unwrap().restore_strings(&strings, &cuts).unwrap();
        prop_assert_eq!(restored.bytes(), text.as_bytes());
    }

    #[test]
    fn reconciling_keeps_every_comment(text in jsonc([SCALARS, SUBSTITUTIONS].concat()), choice: u8) {
        let document = Document::parse(text.into()).unwrap();
        let root = document.root().unwrap();
        let reconciled = root.reconcile(&laws::varied(&root.to_value(), choice)).unwrap();
        prop_assert_eq!(comments(&reconciled), comments(&document));
    }

    #[test]
    fn damaged_input_is_refused_or_obeys_the_laws(mut bytes in config(), at: prop::sample::Index, byte: u8) {
        bytes.insert(at.index(bytes.len() + 1), byte);
        laws::check(&bytes, byte);
    }

    #[test]
    fn values_are_read_as_another_parser_reads_them(text in jsonc(SCALARS.to_vec())) {
        let expected = parse_to_ast(&text, &CollectOptions::default(), &ParseOptions::default()).unwrap().value;
        let document = Document::parse(text.clone().into()).unwrap();
        prop_assert_eq!(document.root().unwrap().to_value(), Value::from(expected.unwrap()));
    }
}
