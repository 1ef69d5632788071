//! Draws boards and tables, without colour.

use oracle::{Line, Square};
use term::text::{WIDTH, counted, wrapped_within};

use crate::message::{Count, Marks, Picture};

/// How far a message moves a picture right.
pub(super) const INDENT: usize = 4;

pub(super) fn draw(picture: &Picture) -> String {
    match picture {
        Picture::Board { rows, .. } if rows.is_empty() => {
            "(the 0×0 board, which has no squares)".to_string()
        }
        Picture::Board {
            rows,
            marks,
            caption,
        } => board(rows, marks, caption),
        Picture::LargeBoard { size, pieces } => {
            format!(
                "(a {size}×{size} board with {}, too large to draw)",
                counted(*pieces, "piece")
            )
        }
        Picture::Counts(counts) => table(counts),
        Picture::Code(code) => code.clone(),
    }
}

/// The lines of a board with numbered rows and columns. Each `cell` is three columns wide.
pub fn grid(size: usize, cell: impl Fn(Square) -> String) -> Vec<String> {
    let numbers: String = (0..size).map(|column| format!("{column:>2} ")).collect();
    let mut lines = vec![format!("   {numbers}")];
    for row in 0..size {
        let cells: String = (0..size).map(|column| cell((row, column))).collect();
        lines.push(format!("{row:>2} {cells}"));
    }
    lines
}

/// The captions go beside the board if they fit there, and otherwise below it.
fn board(rows: &[String], marks: &Marks, caption: &str) -> String {
    let size = rows.len();
    let mut lines = grid(size, |square| cell(rows, marks, square));
    let mut captions = vec![caption];
    if marks.asked.is_some() {
        captions.push("( ) is the square that was asked about");
    }
    captions.retain(|caption| !caption.is_empty());

    let room = WIDTH.saturating_sub(INDENT + 3 * (size + 2));
    if captions.len() <= size
        && captions
            .iter()
            .all(|caption| caption.chars().count() <= room)
    {
        for (line, caption) in lines[1..].iter_mut().zip(captions) {
            *line += &format!("   {caption}");
        }
    } else {
        lines.push(String::new());
        lines.extend(
            captions
                .iter()
                .map(|caption| wrapped_within(caption, WIDTH - INDENT)),
        );
    }
    trimmed(&lines)
}

/// The square that was asked about gets `( )`, and a piece on the marked line `[ ]`.
fn cell(rows: &[String], marks: &Marks, square: Square) -> String {
    let line = marks
        .line
        .filter(|line| line.direction.joins(line.through, square));
    let is_occupied = rows[square.0].as_bytes()[square.1] == b'Q';
    let symbol = match line.map(|line| line.direction) {
        _ if is_occupied => 'Q',
        Some(Line::Row) => '-',
        Some(Line::Column) => '|',
        Some(Line::Diagonal) => '\\',
        Some(Line::Antidiagonal) => '/',
        None => '.',
    };
    if marks.asked == Some(square) {
        format!("({symbol})")
    } else if is_occupied && line.is_some() {
        format!("[{symbol}]")
    } else {
        format!(" {symbol} ")
    }
}

/// The student's counts over the right ones, with the wrong ones marked.
fn table(counts: &[Count]) -> String {
    let labels = ["n", "yours", "right", ""].map(|label| format!("{label:>5}"));
    let mut lines = Vec::new();
    let mut block = labels.clone();
    for count in counts {
        let column = [
            count.n.to_string(),
            count
                .actual
                .map_or("?".to_string(), |actual| actual.to_string()),
            count.expected.to_string(),
            if count.has_failed { "^" } else { "" }.to_string(),
        ];
        let width = 2 + column.iter().map(String::len).max().unwrap_or(0);
        if INDENT + block[0].len() + width > WIDTH {
            lines.extend(block);
            block = labels.clone();
        }
        for (line, cell) in block.iter_mut().zip(column) {
            *line += &format!("{cell:>width$}");
        }
    }
    lines.extend(block);
    trimmed(&lines)
}

fn trimmed(lines: &[String]) -> String {
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    lines.join("\n").trim_end().to_string()
}
