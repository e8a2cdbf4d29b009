//! Tells from the words around a path whether the writer says that it exists.

use crate::check::markdown::{Form, Mention};
use crate::check::words::{BANS, DENIALS, Words};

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
    "put",
    "add a file",
    "draft of",
    "go to",
    "goes to",
    "go in",
    "goes in",
    "go into",
    "goes into",
    "generate",
    "new",
];

/// These words say the same, but only as verbs.
const CREATING_VERBS: [&str; 5] = ["store", "place", "record", "append", "log"];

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

/// Just before a path, these words say that it is where something used to be.
const FORMER: [&str; 6] = ["old", "legacy", "moved", "replaces", "replaced", "previously"];

/// Even a sentence that forbids one of these takes the file to be there, as in "Never edit".
const PRESUMING: [&str; 9] =
    ["edit", "modify", "change", "touch", "update", "delete", "forget", "moved to", "replaced by"];

/// How many words away a word may be that is about the path itself, and not about the rest of the sentence.
const NEAR: usize = 4;

pub fn is_said_to_exist(mention: &Mention) -> bool {
    let (before, after, lead_in) = (mention.words_before(), mention.words_after(), mention.lead_in());
    if before.has_any(&ILLUSTRATING) || before.has_any(&DOUBTING) || after.has_any(&DOUBTING) {
        return false;
    }
    let is_conditional = after.first(2).has_any(&["if any", "if available"])
        || (before.has_any(&["if", "when", "whether"]) && after.first(2).has_any(&["exists", "exist", "present"]));
    let is_elsewhere =
        after.has_any(&["upstream"]) || (after.has_any(&["repo"]) && !after.has_any(&["the repo", "this repo"]));
    let is_excused = lead_in.has_any(&ILLUSTRATING)
        || lead_in.has_any(&DOUBTING)
        || is_elsewhere
        || is_to_be_made(mention)
        || is_rejected(mention);
    // A link is there to be followed, whatever the sentence says of its target.
    !is_conditional && (mention.form == Form::Link || !is_excused)
}

/// Whether the sentence tells where to put a new file.
pub fn is_to_be_made(mention: &Mention) -> bool {
    let before = mention.words_before();
    let is_destination = before.has_verb(&["copy", "move", "rename"]) && before.last(1).has_any(&["to", "into", "as"]);
    let creates = |words: Words| words.has_any(&CREATING) || words.has_verb(&CREATING_VERBS);
    is_destination
        || [before, mention.clause_before(), mention.lead_in()].iter().any(|words| creates(words.after_last(&POINTING)))
}

/// Whether the sentence names the path as one not to use, or as a thing of the past.
pub fn is_rejected(mention: &Mention) -> bool {
    let clause = Some(mention.clause_before()).filter(|clause| !clause.is_empty()).unwrap_or_else(|| mention.lead_in());
    // "Never read" forbids, while "If not, read" points, so only the clause counts.
    let near = clause.last(NEAR).after_last(&PRESUMING);
    near.has_any(&DENIALS) || near.has_any(&FORMER) || mention.words_after().first(3).has_any(&BANS)
}

/// Whether the sentence may mean the old path on purpose, so that the new one would turn it into its opposite.
pub fn may_mean_the_old_path(mention: &Mention) -> bool {
    let has_doubt = |words: &Words| words.has_any(&DENIALS) || words.has_any(&FORMER) || words.has_any(&BANS);
    [mention.words_before(), mention.words_after(), mention.lead_in()].iter().any(has_doubt)
}
