//! A comparison for a terminal, in two columns. Colour only repeats the signs and the `^`.

use colored::{Color, Colorize};
use term::text::{shortened, width, wrapped_within};

use crate::compare::{Cell, Comparison};

const DIVIDER: &str = " │ ";
/// A line's number, its sign and a space.
const MARGIN: usize = 6;
const SIDES: [(char, Color); 2] = [('-', Color::Red), ('+', Color::Green)];

/// A character, and whether it is marked.
type Glyph = (char, bool);

pub fn draw(comparison: &Comparison, total_width: usize) -> String {
    let column = (total_width - width(DIVIDER)) / 2;
    let join = |left: &str, right: &str| {
        let gap = " ".repeat(column.saturating_sub(width(left)));
        format!("{left}{gap}{DIVIDER}{right}")
            .trim_end()
            .to_string()
    };
    let [left, right] = comparison
        .headings
        .each_ref()
        .map(|text| shortened(text, column));
    let rule = "─".repeat(column);
    let mut lines = vec![
        wrapped_within(&comparison.summary, total_width),
        String::new(),
        join(&left, &right),
        format!("{rule}─┼─{rule}"),
    ];
    for row in &comparison.rows {
        let [left, right] = [0, 1].map(|side| match &row[side] {
            Some(cell) => rows_of(cell, SIDES[side], column),
            None => Vec::new(),
        });
        for index in 0..left.len().max(right.len()) {
            let [left, right] =
                [&left, &right].map(|rows| rows.get(index).map_or("", String::as_str));
            lines.push(join(left, right));
        }
    }
    lines.join("\n") + "\n"
}

fn rows_of(cell: &Cell, (sign, colour): (char, Color), column: usize) -> Vec<String> {
    let sign = if cell.has_marks() { sign } else { ' ' };
    let pointer = if cell.is_at_fault { '>' } else { ' ' };
    let mut margin = format!("{:>3}{pointer}{sign} ", cell.number);
    let pieces = cell.pieces.iter();
    let glyphs =
        pieces.flat_map(|(text, is_marked)| text.chars().map(|symbol| (symbol, *is_marked)));
    let mut rows = Vec::new();
    for row in folded(glyphs.collect(), column - margin.len().max(MARGIN)) {
        let (mut text, mut carets) = (margin.clone(), " ".repeat(margin.len()));
        margin.clone_from(&carets);
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            let piece: String = run.iter().map(|(symbol, _)| symbol).collect();
            if run[0].1 {
                text += &piece.color(colour).bold().to_string();
                carets += &"^".repeat(width(&piece));
            } else {
                text += &piece;
                carets += &" ".repeat(width(&piece));
            }
        }
        rows.push(text);
        // The sign says enough of a line that differs throughout.
        if carets.contains('^') && !cell.is_all_marked {
            rows.push(carets.trim_end().color(colour).to_string());
        }
    }
    rows
}

/// Breaks a line at spaces, or where there is none at the edge, so that none of it is lost.
/// The indentation is halved to save room, and each later row starts further in.
fn folded(mut line: Vec<Glyph>, room: usize) -> Vec<Vec<Glyph>> {
    let spaces = line.iter().take_while(|(symbol, _)| *symbol == ' ').count();
    let indent = (spaces / 2).min(room / 3);
    line.drain(..spaces - indent);
    let mut rows = Vec::new();
    loop {
        let mut used = 0;
        let overflow = line.iter().position(|(symbol, _)| {
            used += unicode_width::UnicodeWidthChar::width(*symbol).unwrap_or(0);
            used > room
        });
        let Some(overflow) = overflow else {
            rows.push(line);
            return rows;
        };
        let space = (indent + 4..=overflow).rfind(|&index| line[index].0 == ' ');
        let rest = line.split_off(space.unwrap_or(overflow));
        rows.push(line);
        line = vec![(' ', false); indent + 3];
        line.extend(rest.into_iter().skip_while(|(symbol, _)| *symbol == ' '));
    }
}
