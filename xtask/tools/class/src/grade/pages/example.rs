//! One failure, as the whole class may see it: what happened, with no word of the student's own.

use grader::message::Picture;
use grader::report::{ExerciseReport, TestReport};
use maud::{Markup, html};
use oracle::Square;
use term::text::printable;

#[derive(Default)]
pub struct Example {
    happened: String,
    rows: Vec<String>,
    pointed_at: Vec<Square>,
}

impl Example {
    /// `None` unless the test failed.
    pub fn of_test(test: &TestReport) -> Option<Example> {
        let message = test.cause.and(test.message.as_ref())?;
        let mut example = Example {
            happened: message.fact.clone(),
            ..Example::default()
        };
        if let Some(place) = &test.location {
            let at = format!(" at {}:{}", place.file, place.line);
            example.happened = example.happened.replace(&at, "");
        }
        if let Some(Picture::Board { rows, marks, .. }) = message.pictures.first() {
            example.rows.clone_from(rows);
            example.pointed_at.clone_from(&marks.pointed_at);
        }
        Some(example)
    }

    /// The compiler's first line. A name that it quotes is left out, unless the `stub` has it too.
    pub fn of_error(report: &ExerciseReport, stub: &str) -> Option<Example> {
        let message = report.error_messages().first()?;
        let line = message
            .quotes
            .first()
            .unwrap_or(&message.fact)
            .lines()
            .next()?;
        let pieces = line.split('`').enumerate().map(|(index, piece)| {
            let is_their_own = index % 2 == 1 && !stub.contains(piece);
            if is_their_own { "…" } else { piece }
        });
        Some(Example {
            happened: pieces.collect::<Vec<_>>().join("`"),
            ..Example::default()
        })
    }

    /// Equal for two examples that look alike.
    pub fn picture(&self) -> String {
        if self.rows.is_empty() {
            self.happened.clone()
        } else {
            self.rows.concat()
        }
    }

    pub fn draw(&self) -> Markup {
        html! {
            .example {
                @if !self.rows.is_empty() { (self.board()) }
                p { (printable(&self.happened)) }
            }
        }
    }

    fn board(&self) -> Markup {
        html! {
            table .board {
                tr { td .corner {} @for column in 0..self.rows.len() { th { (column) } } }
                @for (row, squares) in self.rows.iter().enumerate() {
                    tr {
                        th { (row) }
                        @for (column, square) in squares.chars().enumerate() {
                            td .pointed[self.pointed_at.contains(&(row, column))] {
                                @if square == 'Q' { "Q" }
                            }
                        }
                    }
                }
            }
        }
    }
}
