//! Draws boards and tables, without colour.

use oracle::{Line, Square};
use term::text::{WIDTH, counted, shortened, wrapped_within};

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
        Picture::Counts(counts) => counts_table(counts),
        Picture::Table(rows) => table(rows, WIDTH - INDENT),
        Picture::Code(code) => code.clone(),
    }
}

/// Cells that are too wide for all to fit are cut.
pub(super) fn table(rows: &[Vec<String>], room: usize) -> String {
    const GAP: usize = 3;
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width_of = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
    };
    let mut widths: Vec<usize> = (0..columns).filter_map(width_of).collect();
    while widths.iter().map(|width| width + GAP).sum::<usize>() > room + GAP
        && let Some(widest @ 2..) = widths.iter_mut().max()
    {
        *widest -= 1;
    }
    let draw_row = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| format!("{:<1$}", shortened(cell, width), width + GAP));
        cells.collect::<String>()
    };
    trimmed(&rows.iter().map(draw_row).collect::<Vec<_>>())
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

fn board(rows: &[String], marks: &Marks, caption: &str) -> String {
    let mut caption = caption.to_string();
    if marks
        .asked
        .is_some_and(|square| !marks.pointed_at.contains(&square))
    {
        caption += "\n( ) is the square that was asked about";
    }
    beside(rows, marks, |room| wrapped_within(caption.trim(), room))
}

/// A board with the text that `fill` gives for the room beside it. If that is too narrow, the
/// text goes below.
pub(super) fn beside(rows: &[String], marks: &Marks, fill: impl Fn(usize) -> String) -> String {
    const NARROWEST: usize = 36;
    let mut lines = grid(rows.len(), |square| cell(rows, marks, square));
    let left = 3 * (rows.len() + 2);
    let room = WIDTH.saturating_sub(INDENT + left);
    if room < NARROWEST {
        lines.push(fill(WIDTH - INDENT));
        return trimmed(&lines);
    }
    let text = fill(room);
    let first = usize::from(text.lines().count() <= rows.len());
    lines.resize(lines.len().max(text.lines().count()), String::new());
    for (line, text) in lines[first..].iter_mut().zip(text.lines()) {
        *line = format!("{line:<left$}{text}");
    }
    trimmed(&lines)
}

/// A square of the finding gets `< >`, the one that was asked about `( )`, and a piece on
/// the marked line `[ ]`.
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
    if marks.pointed_at.contains(&square) {
        format!("<{symbol}>")
    } else if marks.asked == Some(square) {
        format!("({symbol})")
    } else if is_occupied && line.is_some() {
        format!("[{symbol}]")
    } else {
        format!(" {symbol} ")
    }
}

/// The student's counts over the right ones, with the wrong ones marked.
fn counts_table(counts: &[Count]) -> String {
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
