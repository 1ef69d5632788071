//! The page that a student gets. It holds no solution, no flag and nobody else's work.

use maud::{Markup, html};
use term::text::printable;

use super::{code, student};
use crate::grade::gradebook::{Grade, Gradebook};

pub fn body(book: &Gradebook, grade: &Grade, name: &str) -> Markup {
    html! {
        main {
            h1 { (printable(book.title)) ": " (printable(name)) }
            (student::score(grade))
            p .quiet { "A function earns its share of the points when all of its tests pass." }
            @if grade.has_handed_in {
                @for mark in &grade.exercises {
                    article {
                        (student::verdict(mark))
                        (code::of(grade, &format!("{}.rs", mark.report.id)))
                    }
                }
                (student::files(grade))
            }
        }
    }
}
