//! A student's file, alone or beside other code.

use maud::{Markup, html};
use term::text::{printable, shortened};

use crate::compare::{Cell, Comparison};
use crate::intake::File;

/// One enormous file must not make the whole class's page unusable.
const MAX_CHARACTERS: usize = 40_000;

fn shown(file: Option<&File>) -> Option<String> {
    let text = file?.source.text();
    (!text.is_empty()).then(|| printable(&shortened(text, MAX_CHARACTERS)))
}

/// A file with its line numbers, folded under `label`.
pub fn listing(label: &str, file: Option<&File>) -> Markup {
    html! {
        @if let (Some(file), Some(text)) = (file, shown(file)) {
            details {
                summary { (label) ": " (printable(&file.path)) }
                .listing {
                    pre .quiet aria-hidden="true" {
                        @for number in 1..=text.lines().count() { (number) "\n" }
                    }
                    // A browser drops the first line break of a `pre`.
                    pre tabindex="0" { "\n" (text) }
                }
            }
        }
    }
}

pub const LEGEND: &str = "> is the line of the first wrong step, and h is a line of helpers.rs.";

pub fn comparison(comparison: &Comparison) -> Markup {
    let [left, right] = &comparison.headings;
    html! {
        p { (comparison.summary) }
        table .sides {
            thead { tr { td {} th { (left) } td {} th { (right) } } }
            @for [left, right] in &comparison.rows {
                tr {
                    (cell(left.as_ref(), |text| html! { del { (text) } }))
                    (cell(right.as_ref(), |text| html! { ins { (text) } }))
                }
            }
        }
    }
}

fn cell(cell: Option<&Cell>, mark: fn(&str) -> Markup) -> Markup {
    let Some(cell) = cell else {
        return html! { th {} td {} };
    };
    html! {
        @if cell.is_at_fault { th .fault { "> " (cell.number) } } @else { th { (cell.number) } }
        td {
            @for (text, is_marked) in &cell.pieces {
                @if *is_marked { (mark(text)) } @else { (text) }
            }
        }
    }
}
