//! The words that start a remark, as in the compiler's messages.

use colored::{ColoredString, Colorize};

use crate::text::labelled;

/// What kind of remark a line is. Colour only repeats what the word says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// The command could not run.
    Error,
    /// It goes on, but not as the user may expect.
    Warning,
    /// A move that the rules do not allow.
    Refused,
    /// Something else that is true.
    Note,
    /// A question to ask, or a thing to try.
    Help,
    /// What to do now.
    Next,
    /// The test that failed.
    Test,
    /// Another test that failed.
    Also,
}

impl Label {
    /// The label and `text`, wrapped, with no colour.
    pub fn plain(self, text: &str) -> String {
        labelled(&format!("{}: ", self.word()), text)
    }

    /// The same, with the label in colour where the terminal has it.
    pub fn painted(self, text: &str) -> String {
        let plain = self.plain(text);
        format!("{}{}", self.painted_word(), &plain[self.word().len()..])
    }

    fn word(self) -> &'static str {
        match self {
            Label::Error => "error",
            Label::Warning => "warning",
            Label::Refused => "refused",
            Label::Note => "note",
            Label::Help => "help",
            Label::Next => "next",
            Label::Test => "test",
            Label::Also => "also",
        }
    }

    fn painted_word(self) -> ColoredString {
        let word = self.word();
        match self {
            Label::Error => word.red().bold(),
            Label::Help | Label::Next => word.cyan().bold(),
            Label::Note | Label::Test | Label::Also => word.bold(),
            Label::Warning | Label::Refused => word.normal(),
        }
    }
}
