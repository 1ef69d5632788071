//! What to put into one file, and which of that the compiler has objected to.

use std::collections::BTreeSet;
use std::ops::Range;

use grader::Diagnostic;

/// Text that goes in at one byte of the source.
pub(crate) enum Insertion {
    Code(String),
    /// One variable in a probe's list.
    Reading(Reading),
    /// Lets a type of the student's be shown.
    DeriveDebug,
}

pub(crate) struct Reading {
    name: String,
    /// Tells apart variables of the same name.
    binding: usize,
    is_wanted: bool,
    /// Its bytes in the copy that was last rendered.
    rendered_at: Range<usize>,
}

impl Reading {
    pub(crate) fn new(name: &str, binding: usize) -> Reading {
        Reading {
            name: name.to_string(),
            binding,
            is_wanted: true,
            rendered_at: 0..0,
        }
    }
}

pub(crate) struct Plan<'a> {
    pub(crate) file: String,
    pub(crate) source: &'a str,
    /// In the order of their bytes.
    pub(crate) insertions: Vec<(usize, Insertion)>,
    /// For each function, the lines that have a probe.
    pub(crate) functions: Vec<BTreeSet<usize>>,
}

impl Plan<'_> {
    pub(crate) fn render(&mut self) -> String {
        let (mut text, mut copied_to) = (String::new(), 0);
        for (at, insertion) in &mut self.insertions {
            text += &self.source[copied_to..*at];
            copied_to = *at;
            match insertion {
                Insertion::Code(code) => text += code,
                Insertion::DeriveDebug => text += "#[derive(Debug)] ",
                Insertion::Reading(reading) => {
                    let start = text.len();
                    if reading.is_wanted {
                        text += &format!("({0:?}, ::harness::trace_value!({0})), ", reading.name);
                    }
                    reading.rendered_at = start..text.len();
                }
            }
        }
        text + &self.source[copied_to..]
    }

    /// Leaves out what these errors in the last copy are about. False if that is nothing.
    pub(crate) fn give_way_to(&mut self, errors: &[Diagnostic]) -> bool {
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
            for reading in readings[index..end]
                .iter_mut()
                .filter(|reading| reading.binding == binding)
            {
                reading.is_wanted = false;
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
