//! Draws a board with the line and the pieces that matter marked, without colour.

use oracle::{Line, Square};
use queens::Board;

use super::text::{WIDTH, counted, labelled};

/// The largest board that fits the width of a message.
pub const LARGEST_DRAWN: usize = 22;

/// What to point out on a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// The line of this direction through this square. Its pieces get `[ ]`.
    pub line: Option<(Line, Square)>,
    /// The square that was asked about. It gets `( )`.
    pub asked: Option<Square>,
}

/// The board under its column numbers, with `caption` beside or below it.
pub fn draw(board: &Board, marks: Marks, caption: &str) -> String {
    let size = board.size();
    if size == 0 {
        return "(the 0×0 board, which has no squares)".to_string();
    }
    if size > LARGEST_DRAWN {
        let pieces = counted(board.pieces().count(), "piece");
        return format!("(a {size}×{size} board with {pieces}, too large to draw)");
    }
    let numbers = (0..size).map(|column| format!("{column:>2} "));
    let mut lines = vec![format!("   {}", String::from_iter(numbers))];
    for row in 0..size {
        let cells = (0..size).map(|column| cell(board, marks, (row, column)));
        lines.push(format!("{row:>2} {}", String::from_iter(cells)));
    }

    let legend = marks
        .asked
        .map(|_| "( ) is the square that was asked about");
    let captions = [caption]
        .into_iter()
        .chain(legend)
        .filter(|c| !c.is_empty());
    let captions: Vec<&str> = captions.collect();
    let room = WIDTH.saturating_sub(4 + 3 * (size + 2));
    if captions.len() <= size && captions.iter().all(|c| c.chars().count() <= room) {
        for (line, caption) in lines[1..].iter_mut().zip(captions) {
            *line += &format!("   {caption}");
        }
    } else {
        lines.push(String::new());
        // Wrapped as if already indented, since the message will indent it.
        let wrap = |caption| labelled("    ", caption).replace("    ", "");
        lines.extend(captions.into_iter().map(wrap));
    }
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    lines.join("\n").trim_end().to_string()
}

fn cell(board: &Board, marks: Marks, square: Square) -> String {
    let on_line = marks
        .line
        .filter(|(line, through)| line.joins(*through, square));
    let is_occupied = board.is_occupied(square.0, square.1);
    let symbol = match on_line {
        _ if is_occupied => 'Q',
        Some((Line::Row, _)) => '-',
        Some((Line::Column, _)) => '|',
        Some((Line::Diagonal, _)) => '\\',
        Some((Line::Antidiagonal, _)) => '/',
        None => '.',
    };
    if marks.asked == Some(square) {
        format!("({symbol})")
    } else if is_occupied && on_line.is_some() {
        format!("[{symbol}]")
    } else {
        format!(" {symbol} ")
    }
}
