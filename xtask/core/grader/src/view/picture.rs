//! Draws boards and tables, without colour.

use oracle::{Line, Square};
use term::text::{WIDTH, counted, printable, shortened, wrapped_within};

use crate::message::{Count, Excerpt, Marks, Picture};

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
        Picture::Table(rows) => table(rows),
        Picture::Line(excerpt) => line(excerpt),
        Picture::Code(code) => code.clone(),
    }
}

/// Such as `14 | count += 1;`.
pub(super) fn line(excerpt: &Excerpt) -> String {
    shortened(
        &format!("{} | {}", excerpt.line, printable(&excerpt.code)),
        WIDTH - INDENT - 1,
    )
}

/// Cells that are too wide for all to fit are cut.
fn table(rows: &[Vec<String>]) -> String {
    const GAP: usize = 3;
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width_of = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
    };
    let mut widths: Vec<usize> = (0..columns).filter_map(width_of).collect();
    while widths.iter().map(|width| width + GAP).sum::<usize>() > WIDTH - INDENT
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

/// The captions go beside the board if they fit there, and otherwise below it.
fn board(rows: &[String], marks: &Marks, caption: &str) -> String {
    let size = rows.len();
    let mut lines = grid(size, |square| cell(rows, marks, square));
    let mut captions = vec![caption.to_string()];
    if marks
        .asked
        .is_some_and(|square| !is_pointed_at(marks, square))
    {
        captions.push("( ) the square that was asked about".to_string());
    }
    captions.extend(
        marks
            .pointer
            .iter()
            .map(|pointer| format!("< > {}", pointer.legend)),
    );
    captions.retain(|caption| !caption.is_empty());

    let width = 3 * (size + 1);
    if captions
        .iter()
        .all(|caption| INDENT + width + 3 + caption.chars().count() <= WIDTH)
    {
        let first = usize::from(captions.len() <= size);
        lines.resize(lines.len().max(captions.len()), String::new());
        for (line, caption) in lines[first..].iter_mut().zip(captions) {
            *line = format!("{line:<width$}   {caption}");
        }
    } else {
        lines.extend(
            captions
                .iter()
                .map(|caption| wrapped_within(caption, WIDTH - INDENT)),
        );
    }
    trimmed(&lines)
}

fn is_pointed_at(marks: &Marks, square: Square) -> bool {
    marks
        .pointer
        .iter()
        .any(|pointer| pointer.squares.contains(&square))
}

/// A square of the evidence gets `< >`, the one that was asked about `( )`, and a piece on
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
    if is_pointed_at(marks, square) {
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
