//! The shape that every message has.

use std::fmt::{self, Display, Formatter};

use super::text::{indented, labelled, wrapped};

/// An explanation. Printed, it fits [`WIDTH`](super::text::WIDTH) columns.
#[derive(Clone, Debug, Default)]
pub struct Message {
    /// What happened, in one sentence.
    pub fact: String,
    /// Boards and tables, already laid out.
    pub pictures: Vec<String>,
    /// Lines such as the call and its answers, already laid out.
    pub details: Vec<String>,
    /// What else is true.
    pub notes: Vec<String>,
    /// What to ask or do next.
    pub helps: Vec<String>,
}

impl Message {
    /// A message that so far only states `fact`.
    pub fn new(fact: impl Into<String>) -> Message {
        Message {
            fact: fact.into(),
            ..Message::default()
        }
    }

    /// Adds a picture.
    pub fn picture(mut self, picture: String) -> Message {
        self.pictures.push(picture);
        self
    }

    /// Adds a note.
    pub fn note(mut self, note: impl Into<String>) -> Message {
        self.notes.push(note.into());
        self
    }

    /// Adds help.
    pub fn help(mut self, help: impl Into<String>) -> Message {
        self.helps.push(help.into());
        self
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let notes = self.notes.iter().map(|note| labelled("note: ", note));
        let helps = self.helps.iter().map(|help| labelled("help: ", help));
        let mut sections = vec![wrapped(&self.fact)];
        sections.extend(self.pictures.iter().map(|picture| indented(picture, 4)));
        sections.push(self.details.join("\n"));
        sections.push(notes.chain(helps).collect::<Vec<_>>().join("\n"));
        sections.retain(|section| !section.is_empty());
        f.write_str(&sections.join("\n\n"))
    }
}
