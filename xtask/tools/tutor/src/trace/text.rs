//! The parts of a trace as text. Colour only repeats what the marks say.

use std::collections::HashMap;

use colored::{ColoredString, Colorize};
use grader::view;
use oracle::Square;
use term::text::{WIDTH, shortened, wrapped};

use super::model::{Call, Frame, Tone, Trace};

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

pub fn caption(frame: &Frame, width: usize) -> ColoredString {
    match frame.tone {
        Tone::Plain => shortened(&frame.caption, width).normal(),
        Tone::Solution => shortened(&frame.caption, width).green().bold(),
        Tone::Suspect => shortened(&format!("! {}", frame.caption), width)
            .red()
            .bold(),
    }
}

/// Such as `is_safe(board, 1, 2) → true`.
pub fn returned(call: &Call) -> String {
    format!(
        "{} → {}",
        call.title,
        call.result.as_deref().unwrap_or("(returned)")
    )
}

/// The board after step `at`. For a threat function, beside it is the order of its looks.
pub fn board(trace: &Trace, at: usize) -> Vec<String> {
    let frame = &trace.frames[at];
    let size = frame.board.len();
    if size == 0 {
        return Vec::new();
    }
    let mut board = view::grid(size, |square| cell(trace, frame, square));
    if !trace.nodes.is_empty() {
        board.push("( ) now   X attacked".dimmed().to_string());
    }
    if !trace.frames.iter().any(|frame| frame.is_look) {
        return board;
    }
    let mut order: HashMap<Square, usize> = HashMap::new();
    for square in trace.frames[..=at]
        .iter()
        .filter(|frame| frame.is_look)
        .filter_map(|frame| frame.square)
    {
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

fn cell(trace: &Trace, frame: &Frame, square: Square) -> String {
    let symbol = match frame.board[square.0].as_bytes()[square.1] {
        _ if frame.clashing.contains(&square) => "X".red().bold(),
        b'Q' => "Q".bold(),
        _ => ".".normal(),
    };
    if frame.square == Some(square) {
        format!("{}{symbol}{}", "(".cyan().bold(), ")".cyan().bold())
    } else if trace.line.contains(&square) {
        format!("[{symbol}]")
    } else {
        format!(" {symbol} ")
    }
}

/// The figures, the answer, and the evidence.
pub fn ending(trace: &Trace) -> String {
    let answer = with_output(view::painted(&trace.ending), &trace.output);
    format!("{}\n\n{answer}", wrapped(&trace.summary))
}

/// `text`, and under it what the student's code printed, if anything.
pub fn with_output(text: String, output: &str) -> String {
    if output.is_empty() {
        text
    } else {
        format!(
            "{text}\n\n{}",
            view::printed(output, Some(view::MOST_PRINTED_LINES))
        )
    }
}

/// Every step on a line, moved right by the calls that are open, with the variables that changed.
pub fn whole(trace: &Trace) -> String {
    let mut lines = Vec::new();
    // For each call, the variables at its last step.
    let mut known = HashMap::new();
    for (step, frame) in trace.frames.iter().enumerate().skip(1) {
        let indent = "  ".repeat(frame.depth.clamp(1, 12) - 1);
        let room = WIDTH - 6 - indent.len();
        let before = known.insert(frame.call, &frame.variables);
        for (name, value) in frame
            .variables
            .iter()
            .filter(|variable| before.is_some_and(|before| !before.contains(variable)))
        {
            lines.push(format!(
                "      {indent}{}",
                shortened(&format!("  {name} = {value}"), room)
            ));
        }
        let what = match frame.position {
            Some(position) if frame.is_statement => shortened(
                &format!("{} | {}", position.line, trace.code(position)),
                room,
            )
            .normal(),
            _ => caption(frame, room),
        };
        lines.push(format!("{step:>5} {indent}{what}"));
    }
    [heading(trace), lines.join("\n"), ending(trace)].join("\n\n")
}
