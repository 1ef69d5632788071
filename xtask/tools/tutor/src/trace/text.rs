//! A film as text. Colour only repeats what the marks say.

use colored::{ColoredString, Colorize};
use grader::explain::Message;
use grader::explain::text::wrapped;
use grader::view;
use oracle::Square;

use super::film::{Film, Frame, Tone};

/// The call, and whose code it ran with.
pub fn heading(film: &Film) -> String {
    let heading = format!(
        "{}\n{}",
        wrapped(&film.title).bold(),
        wrapped(&film.preface)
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
pub fn picture(film: &Film, at: usize) -> String {
    let frame = &film.frames[at];
    let size = frame.board.len();
    let board = grid(size, |square| cell(film, frame, square));
    if !film.nodes.is_empty() {
        return board.join("\n") + "\n\n( ) this step   X attacks another piece";
    }
    let looks = film.frames[..=at].iter().enumerate().rev();
    let looks =
        looks.filter_map(|(step, frame)| Some((frame.square.filter(|_| frame.is_look)?, step)));
    let first_look = std::collections::HashMap::<Square, usize>::from_iter(looks);
    let order = grid(size, |square| match first_look.get(&square) {
        Some(step @ ..100) => format!("{step:>2} "),
        Some(_) => " + ".to_string(),
        None => " . ".to_string(),
    });
    let rows = match size <= 11 {
        true => Vec::from_iter(board.iter().zip(&order).map(|(a, b)| format!("{a}    {b}"))),
        false => [board, vec![String::new()], order].concat(),
    };
    rows.join("\n")
        + "\n\nFirst board: [ ] on the line, ( ) this step.\n\
           Second board: the step that first looked at each square."
}

fn grid(size: usize, cell: impl Fn(Square) -> String) -> Vec<String> {
    let numbers = String::from_iter((0..size).map(|column| format!("{column:>2} ")));
    let row = |row| format!("{row:>3} ") + &String::from_iter((0..size).map(|at| cell((row, at))));
    let rows = [format!("    {numbers}")].into_iter();
    rows.chain((0..size).map(row)).collect()
}

fn cell(film: &Film, frame: &Frame, square: Square) -> String {
    let symbol = match frame.board[square.0].as_bytes()[square.1] {
        _ if frame.clashing.contains(&square) => "X".red().bold(),
        b'Q' => "Q".bold(),
        _ => ".".normal(),
    };
    if frame.square == Some(square) {
        format!("{}{symbol}{}", "(".cyan().bold(), ")".cyan().bold())
    } else if film.line.contains(&square) {
        format!("[{symbol}]")
    } else {
        format!(" {symbol} ")
    }
}

/// The figures, the answer, and what stands out.
pub fn ending(film: &Film) -> String {
    let remarks = Message {
        notes: film.notes.clone(),
        helps: Vec::from_iter(film.help.clone()),
        ..Message::default()
    };
    let text = format!("{}\n\n{}\n\n{remarks}", wrapped(&film.summary), film.ending);
    view::painted(text.trim_end())
}

/// Every step on a line, moved right by its depth in the search, and the last board.
pub fn whole(film: &Film) -> String {
    let mut lines = Vec::new();

    for (step, frame) in film.frames.iter().enumerate().skip(1) {
        // A `remove` lines up with its `place`.
        let is_empty = |(row, column): Square| frame.board[row].as_bytes()[column] == b'.';
        let is_back = !film.nodes.is_empty() && frame.square.is_some_and(is_empty);
        let depth = film.depth(frame.node);
        let indent = (depth + usize::from(is_back)).clamp(1, 12) - 1;
        lines.push(format!(
            "{step:>4}  {}{}",
            "  ".repeat(indent),
            caption(frame)
        ));
    }
    let last = picture(film, film.frames.len() - 1);
    let last = Vec::from_iter(last.lines().map(str::trim_end)).join("\n");
    [heading(film), lines.join("\n"), last, ending(film)].join("\n\n")
}
