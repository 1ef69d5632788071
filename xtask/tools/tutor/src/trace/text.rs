//! The parts of a trace as text. Colour only repeats what the marks say.

use std::collections::HashMap;

use colored::{ColoredString, Colorize};
use grader::view;
use oracle::Square;
use term::text::{WIDTH, shortened, wrapped, wrapped_within};

use super::model::{Step, Tone, Trace};

/// Past this size, two boards do not fit beside the variables.
const LARGEST_WITH_ORDER: usize = 5;

pub fn heading(trace: &Trace) -> String {
    let heading = format!(
        "{}\n{}",
        wrapped(&trace.title).bold(),
        wrapped(&trace.preface)
    );
    heading.trim_end().to_string()
}

/// `text`, which is the note of `step`, in the colour of its tone.
pub fn note(step: &Step, text: &str) -> ColoredString {
    match step.tone {
        Tone::Plain => text.normal(),
        Tone::Retreat => text.yellow(),
        Tone::Solution => text.green().bold(),
        Tone::Fault => text.red().bold(),
    }
}

/// The board at step `at`. For a threat function, beside it is the order of its looks.
pub fn board(trace: &Trace, at: usize) -> Vec<String> {
    let step = &trace.steps[at];
    let size = step.board.len();
    if size == 0 {
        return Vec::new();
    }
    let board = view::grid(size, |square| cell(trace, step, square));
    if !trace.steps.iter().any(|step| !step.looks.is_empty()) {
        return board;
    }
    let mut order: HashMap<Square, usize> = HashMap::new();
    for &square in trace.steps[..=at].iter().flat_map(|step| &step.looks) {
        let next = order.len() + 1;
        order.entry(square).or_insert(next);
    }
    let order = view::grid(size, |square| match order.get(&square) {
        Some(number @ ..100) => format!("{number:>2} "),
        Some(_) => " + ".to_string(),
        None => " . ".to_string(),
    });
    let mut lines: Vec<String> = if size <= LARGEST_WITH_ORDER {
        board
            .iter()
            .zip(&order)
            .map(|(board, order)| format!("{board}  {order}"))
            .collect()
    } else {
        [board, order].concat()
    };
    lines.extend(
        ["[ ] on the line   ( ) now", "1 2 3 the order of its looks"]
            .map(|legend| legend.dimmed().to_string()),
    );
    lines
}

fn cell(trace: &Trace, step: &Step, square: Square) -> String {
    let symbol = match step.board[square.0].as_bytes()[square.1] {
        _ if step.clashing.contains(&square) => "X".red().bold(),
        b'Q' => "Q".bold(),
        _ => ".".normal(),
    };
    if step.square == Some(square) {
        format!("{}{symbol}{}", "(".cyan().bold(), ")".cyan().bold())
    } else if trace.line.contains(&square) {
        format!("[{symbol}]")
    } else {
        format!(" {symbol} ")
    }
}

/// The figures, the answer, and the finding.
pub fn ending(trace: &Trace) -> String {
    let answer = with_output(view::painted(&trace.ending), &trace.output);
    format!("{}\n\n{answer}", wrapped(&trace.summary))
        .trim_start()
        .to_string()
}

/// `text`, and under it what the student's code printed, if anything.
pub fn with_output(text: String, output: &str) -> String {
    if output.is_empty() {
        text
    } else {
        format!(
            "{text}\n\n{}",
            view::printed(output, Some(view::MAX_PRINTED_LINES))
        )
    }
}

/// Every step on a line, moved right by the calls that are open, after what has changed.
pub fn whole(trace: &Trace) -> String {
    let mut lines = Vec::new();
    for (number, step) in trace.steps.iter().enumerate().skip(1) {
        let indent = "  ".repeat(step.depth.clamp(1, 12) - 1);
        let room = WIDTH - 6 - indent.len();
        let variables = trace.scopes[step.scope].iter();
        let changed = variables.filter(|(name, _)| step.changed.contains(name));
        let mut remarks: Vec<String> = changed
            .map(|(name, value)| shortened(&format!("  {name} = {value}"), room))
            .collect();
        remarks.extend(
            wrapped_within(&step.note, room - 2)
                .lines()
                .map(|line| format!("  {}", note(step, line))),
        );
        let what = match step.position {
            Some(position) if step.caption.is_empty() => {
                format!("{} | {}", position.line, trace.code(position))
            }
            _ => step.caption.clone(),
        };
        let own_line = format!("{number:>5} {indent}{}", shortened(&what, room));
        // A line that runs next comes after the changes. Any other step is their cause.
        if !step.caption.is_empty() {
            lines.push(own_line.clone());
        }
        lines.extend(
            remarks
                .iter()
                .map(|remark| format!("      {indent}{remark}")),
        );
        if step.caption.is_empty() {
            lines.push(own_line);
        }
    }
    let parts = [heading(trace), lines.join("\n"), ending(trace)];
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join("\n\n")
}
