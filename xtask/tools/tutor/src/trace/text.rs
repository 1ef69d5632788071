//! A trace as text. Colour only repeats what the marks say.

use std::collections::HashMap;

use colored::{ColoredString, Colorize};
use grader::message::Message;
use grader::view;
use oracle::Square;
use term::text::wrapped;

use super::model::{Frame, Tone, Trace};

/// The call, and whose code it ran with.
pub fn heading(trace: &Trace) -> String {
    let heading = format!(
        "{}\n{}",
        wrapped(&trace.title).bold(),
        wrapped(&trace.preface)
    );
    heading.trim_end().to_string()
}

pub fn caption(frame: &Frame) -> ColoredString {
    match frame.tone {
        Tone::Plain => frame.caption.normal(),
        Tone::Solution => frame.caption.green().bold(),
        Tone::Suspect => format!("! {}", frame.caption).red().bold(),
    }
}

/// The board after step `at`. For a threat function, beside it is the order of its looks.
pub fn picture(trace: &Trace, at: usize) -> String {
    let frame = &trace.frames[at];
    let size = frame.board.len();
    let board = grid(size, |square| cell(trace, frame, square));
    if !trace.nodes.is_empty() {
        return board.join("\n") + "\n\n( ) this step   X attacks another piece";
    }
    let looks = trace.frames[..=at].iter().enumerate().rev();
    let looks = looks.filter_map(|(step, frame)| frame.is_look.then_some((frame.square?, step)));
    let first_look: HashMap<Square, usize> = looks.collect();
    let order = grid(size, |square| match first_look.get(&square) {
        Some(step @ ..100) => format!("{step:>2} "),
        Some(_) => " + ".to_string(),
        None => " . ".to_string(),
    });
    let rows = if size <= 11 {
        board
            .iter()
            .zip(&order)
            .map(|(a, b)| format!("{a}    {b}"))
            .collect::<Vec<_>>()
    } else {
        [board, vec![String::new()], order].concat()
    };
    rows.join("\n")
        + "\n\nFirst board: [ ] on the line, ( ) this step.\n\
           Second board: the step that first looked at each square."
}

fn grid(size: usize, cell: impl Fn(Square) -> String) -> Vec<String> {
    view::grid(size, cell)
        .iter()
        .map(|line| format!(" {line}"))
        .collect()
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

/// The figures, the answer, and what stands out.
pub fn ending(trace: &Trace) -> String {
    let remarks = Message {
        notes: trace.notes.clone(),
        helps: trace.help.iter().cloned().collect(),
        ..Message::default()
    };
    let answer = with_output(view::painted(&trace.ending), &trace.output);
    let text = [wrapped(&trace.summary), answer, view::painted(&remarks)].join("\n\n");
    text.trim_end().to_string()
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

/// Every step on a line, moved right by its depth in the search, and the last board.
pub fn whole(trace: &Trace) -> String {
    let mut lines = Vec::new();

    for (step, frame) in trace.frames.iter().enumerate().skip(1) {
        // A `remove` lines up with its `place`.
        let is_empty = |(row, column): Square| frame.board[row].as_bytes()[column] == b'.';
        let is_back = !trace.nodes.is_empty() && frame.square.is_some_and(is_empty);
        let depth = trace.depth(frame.node);
        let indent = (depth + usize::from(is_back)).clamp(1, 12) - 1;
        lines.push(format!(
            "{step:>4}  {}{}",
            "  ".repeat(indent),
            caption(frame)
        ));
    }
    let last = picture(trace, trace.frames.len() - 1);
    let last = last
        .lines()
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join("\n");
    [heading(trace), lines.join("\n"), last, ending(trace)].join("\n\n")
}
