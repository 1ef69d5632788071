//! A diff for a person: in one column or two. Colour only repeats the `-` and `+`.

use colored::{ColoredString, Colorize};
use similar::{DiffOp, DiffTag};
use term::text::{indented, printable};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::changes;
use super::pair::Pair;

const DIVIDER: &str = " │ ";
/// A line's number, its sign and a space.
const MARGIN: usize = 6;

/// One file: in two columns if given their `total_width`.
pub fn draw(pair: &Pair, behaviour: &str, total_width: Option<usize>) -> String {
    let heading = format!("{} {}", pair.path, pair.verdict());
    let mut lines = vec![heading.bold().to_string()];
    if !behaviour.is_empty() {
        lines.push(indented(behaviour, 2));
    }
    if pair.differs() {
        let (student, target) = (printable(&pair.student), printable(&pair.target));
        // Compared as they are, since a tab and four spaces are shown alike.
        let hunks = changes::hunks(&split(&pair.student), &split(&pair.target));
        let sides = Sides {
            old: split(&student),
            new: split(&target),
        };
        lines.push(String::new());
        lines.extend(match total_width {
            None => sides.unified(&hunks),
            Some(width) => sides.in_columns(&hunks, (width - DIVIDER.width()) / 2),
        });
    }
    lines.join("\n") + "\n"
}

fn split(text: &str) -> Vec<&str> {
    text.lines().collect()
}

struct Sides<'a> {
    old: Vec<&'a str>,
    new: Vec<&'a str>,
}

impl Sides<'_> {
    fn unified(&self, hunks: &[Vec<DiffOp>]) -> Vec<String> {
        let mut lines = vec![paint('-', "--- student"), paint('+', "+++ solution")];
        let signed = |sign, line| paint(sign, &format!("{sign}{line}"));
        for hunk in hunks {
            lines.push(changes::header(hunk).cyan());
            for step in hunk {
                let (old, new) = (&self.old[step.old_range()], &self.new[step.new_range()]);
                if step.tag() == DiffTag::Equal {
                    lines.extend(old.iter().map(|line| signed(' ', line)));
                } else {
                    lines.extend(old.iter().map(|line| signed('-', line)));
                    lines.extend(new.iter().map(|line| signed('+', line)));
                }
            }
        }
        lines.iter().map(ToString::to_string).collect()
    }

    fn in_columns(&self, hunks: &[Vec<DiffOp>], width: usize) -> Vec<String> {
        let mut lines = vec![format!("{:width$}{DIVIDER}solution", "student")];
        let rule = "─".repeat(width);
        for hunk in hunks {
            lines.push(format!("{rule}─┼─{rule}"));
            for step in hunk {
                let [minus, plus] = match step.tag() {
                    DiffTag::Equal => [' ', ' '],
                    _ => ['-', '+'],
                };
                let (mut old, mut new) = (step.old_range(), step.new_range());
                while !(old.is_empty() && new.is_empty()) {
                    let left = cell(&self.old, old.next(), minus, width);
                    let right = cell(&self.new, new.next(), plus, width);
                    for row in 0..left.len().max(right.len()) {
                        let left = left.get(row).map_or("", String::as_str);
                        let right = right.get(row).map_or("", |text| text.trim_end());
                        let gap = " ".repeat(width.saturating_sub(left.width()));
                        let (left, right) = (paint(minus, left), paint(plus, right));
                        lines.push(format!("{left}{gap}{DIVIDER}{right}").trim_end().into());
                    }
                }
            }
        }
        lines
    }
}

/// A numbered line, broken into rows of at most `width` columns so that none of it is lost.
fn cell(lines: &[&str], index: Option<usize>, sign: char, width: usize) -> Vec<String> {
    let Some(index) = index else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    let mut row = format!("{:>3} {sign} ", index + 1);
    let mut used = row.len();
    for symbol in lines[index].chars() {
        let needed = symbol.width().unwrap_or(0);
        if used + needed > width {
            rows.push(row);
            (row, used) = (" ".repeat(MARGIN), MARGIN);
        }
        row.push(symbol);
        used += needed;
    }
    rows.push(row);
    rows
}

fn paint(sign: char, text: &str) -> ColoredString {
    match sign {
        '-' => text.red(),
        '+' => text.green(),
        _ => text.normal(),
    }
}
