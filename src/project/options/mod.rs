//! The plugin's options as data: what they may be, how they are edited, and how two sets combine.

mod edit;
mod invalid;
mod layers;
mod schema;
mod values;

pub use edit::{OptionEdit, edited};
pub use invalid::InvalidOption;
pub use layers::layered;
pub use schema::{DEFINITIONS, Definition, EDITORS, EXCLUSIONS, OptionType, RULE_COMMANDS, RULE_DIRECTORIES};
pub use values::{as_list, value_at};
