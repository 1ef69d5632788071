//! What a student's code printed.

use term::text::{WIDTH, printable, shortened};

/// How many lines of it go under a failure.
pub const MOST_PRINTED_LINES: usize = 12;

/// What a student's code printed, set off so that it cannot pass for our own words.
/// With `most_lines`, it is cut to that many, each of the width of a message.
pub fn printed(output: &str, most_lines: Option<usize>) -> String {
    let mut lines = vec!["your code printed:".to_string()];
    for (index, line) in printable(output).lines().enumerate() {
        if Some(index) == most_lines {
            lines.push("(and more)".to_string());
            break;
        }
        let width = if most_lines.is_some() {
            WIDTH - 2
        } else {
            usize::MAX
        };
        lines.push(
            format!("| {}", shortened(line, width))
                .trim_end()
                .to_string(),
        );
    }
    lines.join("\n")
}
