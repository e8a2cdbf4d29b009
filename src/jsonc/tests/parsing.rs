use crate::jsonc::Document;
use crate::jsonc::error::MAX_DEPTH;

#[track_caller]
fn assert_refused(input: impl Into<Vec<u8>>, expected: &str) {
    let error = Document::parse(input.into()).unwrap_err();
    assert_eq!(format!("{}:{}: {error}", error.position.line, error.position.column), expected);
}

#[test]
fn what_opencode_ignores_is_refused_with_its_position() {
    assert_refused("{\n  'a': 1\n}", "2:3: single-quoted strings are not allowed");
    assert_refused("{ a: 1 }", "1:3: expected a key in double quotes");
    assert_refused("{\r\n\"a\": 1\r\n\"b\": 2}", "3:1: expected `,` or `}`");
    assert_refused("{\r\"é\": [1 2]}", "2:9: expected `,` or `]`");
    assert_refused("\u{feff}{,}", "1:2: expected a key in double quotes");
    assert_refused("[1,,]", "1:4: expected a value");
    assert_refused("{\"a\" 1}", "1:6: expected `:`");
    assert_refused("# note\n{}", "1:1: unexpected character '#' (U+0023)");
    assert_refused("{\u{a0}}", "1:2: unexpected character '\\u{a0}' (U+00A0)");
    assert_refused("{\u{c}}", "1:2: unexpected character '\\u{c}' (U+000C)");
    assert_refused("[\"a\tb\"]", "1:4: a string holds a raw line break, tab or other control character");
    assert_refused("[0x1]", "1:2: hexadecimal numbers are not allowed");
    assert_refused("{\"a\": [", "1:8: the file ends where a value is expected");
    assert_refused("{} {}", "1:4: expected the end of the file");
    assert_refused("{} /*", "1:4: unterminated comment block");
}

#[test]
fn wide_encodings_are_named_with_or_without_a_bom() {
    for input in [&b"\xFF\xFE{\0}\0"[..], b"\xFE\xFF\0{\0}", b"{\0}\0", b"\0{\0}"] {
        assert_refused(input, "1:1: the file is UTF-16 or UTF-32, not UTF-8");
    }
}

#[test]
fn nesting_is_allowed_up_to_the_limit() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    assert!(Document::parse(nested(MAX_DEPTH).into()).is_ok());
    assert_refused(nested(MAX_DEPTH + 1), "1:201: arrays and objects are nested more than 200 deep");
}

#[test]
fn substitutions_stand_wherever_their_text_could() {
    let input = r#"{ {env:KEY}: {file:./a.json}, "b": {env:A}.{env:B}, "c": "{file:C:\x}" /* {env: */ }"#;
    let document = Document::parse(input.into()).unwrap();
    let expected = serde_json::json!({ "{env:KEY}": "{file:./a.json}", "b": "{env:A}.{env:B}", "c": r"{file:C:\x}" });
    assert_eq!(document.root().unwrap().to_value(), expected);
}

#[test]
fn the_last_of_duplicate_keys_counts_however_it_is_spelled() {
    let document = Document::parse(br#"{"ab": 1, "a\u0062": 2}"#.into()).unwrap();
    assert_eq!(document.root().unwrap().get("ab").unwrap().source(), "2");
}
