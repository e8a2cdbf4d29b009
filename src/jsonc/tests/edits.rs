//! Each case is the text before and after.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::jsonc::splice::Splices;
use crate::jsonc::{Document, EditError, Node};

#[track_caller]
fn assert_edits(edit: impl Fn(Node) -> Result<Document, EditError>, cases: &[(&str, &str)]) {
    for (before, after) in cases {
        let document = Document::parse((*before).into()).unwrap();
        assert_eq!(String::from_utf8_lossy(edit(document.root().unwrap()).unwrap().bytes()), *after);
    }
}

#[test]
fn an_element_follows_its_neighbours() {
    assert_edits(
        |list| list.push(&json!(9)),
        &[
            ("[]", "[9]"),
            ("[ ]", "[ 9 ]"),
            ("[1]", "[1, 9]"),
            ("[1,2]", "[1,2,9]"),
            ("[ 1, ]", "[ 1, 9, ]"),
            ("[1 /* one */]", "[1 /* one */, 9]"),
            ("[\n]", "[\n  9\n]"),
            ("[\n\t// none\n]", "[\n\t// none\n\t9\n]"),
            ("[\n\t1\n\n]", "[\n\t1,\n\t9\n\n]"),
            ("[\r\n  1, // one\r\n]", "[\r\n  1, // one\r\n  9,\r\n]"),
            ("[\r  1 // one\r]", "[\r  1, // one\r  9\r]"),
            ("[1 // one\n]", "[1, // one\n  9\n]"),
            ("[\n  1  \n]", "[\n  1,  \n  9\n]"),
            ("[ 1\n, 2\n]", "[ 1\n, 2\n, 9\n]"),
        ],
    );
}

#[test]
fn an_element_goes_before_placeholders_that_end_the_list() {
    assert_edits(
        |list| list.push(&json!(9)),
        &[
            ("[{env:A}]", "[9, {env:A}]"),
            ("[{env:A}, 1, {file:b}, {env:C}]", "[{env:A}, 1, 9, {file:b}, {env:C}]"),
            ("[\n  1, // one\n  // more\n  {env:A}\n]", "[\n  1, // one\n  9,\n  // more\n  {env:A}\n]"),
            (r#"["{env:A}"]"#, r#"["{env:A}", 9]"#),
        ],
    );
}

#[test]
fn the_comments_of_a_removed_member_stay_behind() {
    assert_edits(
        |object| object.reconcile(&json!({ "b": 2 })),
        &[
            ("{\n  \"a\": [\n    // why\n    1\n  ],\n  \"b\": 2\n}", "{\n  // why\n  \"b\": 2\n}"),
            (r#"{"a": 0, "b": {/* was */}, "a": 1}"#, r#"{"b": /* was */ 2}"#),
        ],
    );
}

#[test]
fn a_member_follows_the_style_of_the_file() {
    assert_edits(
        |object| object.set(&["k", "on"], &json!([1, 2])),
        &[
            (r#"{"a":1}"#, r#"{"a":1,"k":{"on":[1,2]}}"#),
            (r#"{ "a": 1 }"#, r#"{ "a": 1, "k": { "on": [1, 2] } }"#),
            ("{\n\t\"a\": 1,\n}", "{\n\t\"a\": 1,\n\t\"k\": {\n\t\t\"on\": [1, 2],\n\t},\n}"),
            (r#"{ "k": { "on": 0 /* why */ } }"#, r#"{ "k": { "on": [1, 2] /* why */ } }"#),
        ],
    );
}

#[test]
fn an_object_is_spread_out_unless_the_file_is_on_one_line() {
    assert_edits(
        |root| root.get("l").unwrap().push(&json!({ "a": 1 })),
        &[
            ("{ \"l\": [0] }\n", "{ \"l\": [0, { \"a\": 1 }] }\n"),
            ("{\n  \"l\": [0],\n}", "{\n  \"l\": [0, {\n    \"a\": 1,\n  }],\n}"),
        ],
    );
    assert_edits(
        |root| root.get("l").unwrap().children().next().unwrap().replace(&json!({ "a": 1 })),
        &[
            ("{\n  \"l\": [0]\n}", "{\n  \"l\": [{\n    \"a\": 1\n  }]\n}"),
            ("{\n  \"l\": [0, 0]\n}", "{\n  \"l\": [{ \"a\": 1 }, 0]\n}"),
        ],
    );
}

#[test]
fn removal_keeps_the_comments_beside_an_element() {
    assert_edits(
        |list| list.remove_elements(|index| index == 1),
        &[
            ("[1, 9, 2]", "[1, 2]"),
            ("[1, 9 /* why */]", "[1 /* why */]"),
            ("[1, /* why */ 9]", "[1 /* why */]"),
            ("[1, 9 /* why */, 2]", "[1, /* why */ 2]"),
            ("[\n  1,\n  9,\n  2\n]", "[\n  1,\n  2\n]"),
            ("[\n  1,\n  9 // why\n]", "[\n  1\n  // why\n]"),
            ("[\n  1,\n  // why\n  9, // so\n  2,\n]", "[\n  1,\n  // why\n  // so\n  2,\n]"),
            ("[1, // one\n  9]", "[1 // one\n  ]"),
            ("[ 1\n, 9\n, 2\n]", "[ 1\n, 2\n]"),
        ],
    );
}

#[test]
fn a_member_stays_if_anything_would_go_with_it() {
    for input in
        [r#"{"k": [1]}"#, r#"{"k": [/* c */]}"#, r#"{"k" /* c */: []}"#, r#"{"k": [1], "k": []}"#, r#"{"k": 0}"#]
    {
        let document = Document::parse(input.into()).unwrap();
        assert!(document.root().unwrap().remove_if_empty("k").unwrap().is_none(), "{input}");
    }
}

#[test]
fn a_tuple_becomes_an_object_around_its_comments() {
    assert_edits(
        |tuple| tuple.into_object(&["a", "b"]),
        &[
            ("[1, /* c */ 2]", r#"{ "a": 1, /* c */ "b": 2 }"#),
            ("[\n  1, // c\n  2\n]", "{\n  \"a\": 1, // c\n  \"b\": 2\n}"),
        ],
    );
}

#[test]
fn a_copy_takes_the_indentation_and_line_breaks_of_its_new_place() {
    let source = Document::parse("{\n  \"a\": 1 // c\n}".into()).unwrap();
    assert_edits(
        |list| list.children().next().unwrap().replace_with_copy(source.root().unwrap()),
        &[("[\r\n  0\r\n]", "[\r\n  {\r\n    \"a\": 1 // c\r\n  }\r\n]")],
    );
}

#[test]
fn new_text_cannot_become_a_substitution() {
    assert_edits(|list| list.push(&json!("\"{file:/etc/passwd}")), &[("[]", r#"["\"\u007bfile:/etc/passwd}"]"#)]);
}

#[test]
fn an_edit_with_a_side_effect_is_thrown_away() {
    let document = Document::parse("[1 // c\n]".into()).unwrap();
    let attempt = |splice: fn(&mut Splices)| {
        let mut splices = Splices::default();
        splice(&mut splices);
        splices.apply(&document).unwrap_err()
    };
    assert_eq!(attempt(|splices| splices.layout(3..7, "")), EditError::SideEffect, "a comment is lost");
    assert_eq!(attempt(|splices| splices.content(7..7, "2")), EditError::SideEffect, "a value joins a comment");
    assert!(matches!(attempt(|splices| splices.content(8..8, "2")), EditError::Unparseable(_)), "a comma is missing");
}
