//! The instrumented copy of one file: what goes into its text, and where.
//!
//! No line moves, so the copy's panics and uses of `Board` name the student's own lines. A probe
//! reads every variable in scope. Where one has been moved or is borrowed, the compiler objects,
//! and that reading is left out of the next copy.

use std::ops::Range;

use crate::build::Diagnostic;

/// Text that goes in at one byte of the source.
pub(super) enum Insertion {
    Code(String),
    /// One variable in a probe's list.
    Reading(Reading),
    /// Lets a type of the student's be shown.
    DeriveDebug,
}

pub(super) struct Reading {
    name: String,
    /// Tells apart variables of the same name.
    binding: usize,
    is_wanted: bool,
    /// Its bytes in the copy that was last rendered.
    rendered_at: Range<usize>,
}

impl Reading {
    pub(super) fn new(name: &str, binding: usize) -> Reading {
        Reading {
            name: name.to_string(),
            binding,
            is_wanted: true,
            rendered_at: 0..0,
        }
    }
}

pub(super) struct FileCopy {
    pub(super) file: String,
    /// In the order of their bytes.
    pub(super) insertions: Vec<(usize, Insertion)>,
}

/// The expression that gives a probe the value of `name`.
pub(super) fn shown(name: &str) -> String {
    format!("(&Subject__(&{name})).shown__()")
}

impl FileCopy {
    pub(super) fn render(&mut self, source: &str) -> String {
        let (mut text, mut copied_to) = (String::new(), 0);
        for (at, insertion) in &mut self.insertions {
            text += &source[copied_to..*at];
            copied_to = *at;
            match insertion {
                Insertion::Code(code) => text += code,
                Insertion::DeriveDebug => text += "#[derive(Debug)] ",
                Insertion::Reading(reading) => {
                    let start = text.len();
                    if reading.is_wanted {
                        text += &format!("({:?}, {}), ", reading.name, shown(&reading.name));
                    }
                    reading.rendered_at = start..text.len();
                }
            }
        }
        text + &source[copied_to..]
    }

    /// Leaves out what these errors in the last copy are about. False if that is nothing.
    pub(super) fn give_way_to(&mut self, errors: &[Diagnostic]) -> bool {
        let mut readings: Vec<&mut Reading> = Vec::new();
        for (_, insertion) in &mut self.insertions {
            if let Insertion::Reading(reading) = insertion {
                readings.push(reading);
            }
        }
        let mut has_changed = false;
        for error in errors {
            let spans = error
                .spans
                .iter()
                .filter(|span| span.site.file == self.file);
            let hits = spans.filter_map(|span| {
                let index = readings
                    .iter()
                    .position(|reading| reading.rendered_at.contains(&span.bytes.start))?;
                Some((span.is_primary, index))
            });
            let Some((is_primary, index)) = hits.max() else {
                continue;
            };
            // A borrow ends, but a move lasts. So does a borrow that only our reading kept alive.
            let is_passing = is_primary && !error.has_code(&["E0382", "E0277"]);
            let end = if is_passing {
                index + 1
            } else {
                readings.len()
            };
            let binding = readings[index].binding;
            for reading in &mut readings[index..end] {
                reading.is_wanted &= reading.binding != binding;
            }
            has_changed = true;
        }
        has_changed || self.give_up_deriving()
    }

    fn give_up_deriving(&mut self) -> bool {
        let before = self.insertions.len();
        self.insertions
            .retain(|(_, insertion)| !matches!(insertion, Insertion::DeriveDebug));
        self.insertions.len() < before
    }
}
