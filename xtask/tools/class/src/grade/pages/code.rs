//! A student's file, alone or against the solution.

use std::time::Duration;

use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};
use term::text::{printable, shortened};

use crate::intake::File;

/// One enormous file must not make the whole class's page unusable.
const MOST_CHARACTERS: usize = 40_000;
const TIME_FOR_A_DIFF: Duration = Duration::from_millis(200);

fn shown(file: Option<&File>) -> Option<String> {
    let text = file?.source.text();
    (!text.is_empty()).then(|| printable(&shortened(text, MOST_CHARACTERS)))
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

pub fn diff(file: Option<&File>, solution: &str) -> Markup {
    let Some(text) = shown(file) else {
        return html! {};
    };
    let [old, new] = [&printable(solution), &text].map(|text| format!("{}\n", text.trim_end()));
    let mut config = TextDiff::configure();
    let diff = config.timeout(TIME_FOR_A_DIFF).diff_lines(&old, &new);
    html! {
        details {
            summary { "Diff: from the solution (−) to this code (+)" }
            pre tabindex="0" {
                @if old == new { "They are the same." }
                @for hunk in diff.unified_diff().iter_hunks() {
                    span .quiet { (hunk.header()) "\n" }
                    @for change in hunk.iter_changes() {
                        @match change.tag() {
                            ChangeTag::Equal => { " " (change.value()) }
                            ChangeTag::Delete => del { "-" (change.value()) },
                            ChangeTag::Insert => ins { "+" (change.value()) },
                        }
                    }
                }
            }
        }
    }
}
