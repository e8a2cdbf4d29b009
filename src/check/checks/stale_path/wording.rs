//! Tells from the words around a path whether the writer says that it exists.

use crate::check::markdown::{Form, Mention, Words};

/// After these words, a path is an illustration.
const ILLUSTRATING: [&str; 7] = ["e g", "eg", "example", "examples", "such as", "like", "no"];

/// After these words, a path is that of a file which is yet to be made.
const CREATING: [&str; 24] = [
    "create",
    "creates",
    "creating",
    "write",
    "writes",
    "written",
    "produce",
    "produces",
    "output",
    "outputs",
    "save",
    "saves",
    "saved",
    "store",
    "put",
    "place",
    "go to",
    "goes to",
    "go in",
    "goes in",
    "go into",
    "goes into",
    "generate",
    "new",
];

/// With these words anywhere in it, a sentence does not claim that the path is there.
const DOUBTING: [&str; 15] = [
    "if it exists",
    "if present",
    "optional",
    "generates",
    "generated",
    "if exists",
    "renamed",
    "created",
    "removed",
    "deleted",
    "formerly",
    "no longer",
    "not exist",
    "untracked",
    "gitignored",
];

/// These words point to something that is there, whatever the sentence said before them.
const POINTING: [&str; 5] = ["see", "read", "follow", "refer", "consult"];

/// After a path, these words say that it is somewhere else.
const ELSEWHERE: [&str; 2] = ["repo", "upstream"];

pub fn is_said_to_exist(mention: &Mention) -> bool {
    let (before, after, lead_in) = (mention.words_before(), mention.words_after(), mention.lead_in());
    if mention.form == Form::Link {
        return !before.has_any(&ILLUSTRATING) && !before.has_any(&DOUBTING) && !after.has_any(&DOUBTING);
    }
    let is_doubted = [&before, &after, &lead_in].iter().any(|words| words.has_any(&DOUBTING));
    let is_supposed = |words: Words| words.has_any(&ILLUSTRATING) || words.after_last(&POINTING).has_any(&CREATING);
    !is_doubted && !after.has_any(&ELSEWHERE) && !is_supposed(before) && !is_supposed(lead_in)
}
