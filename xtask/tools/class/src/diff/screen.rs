//! A diff of the text for a person. Colour only repeats the `-` and `+`.

use colored::{ColoredString, Colorize};
use similar::DiffTag;
use term::text::printable;

use super::pair::Pair;
use crate::compare::changes;

pub fn unified(pair: &Pair) -> String {
    // Compared as they are, since a tab and four spaces are shown alike.
    let [old, new] = [&pair.student, &pair.target].map(|text| Vec::from_iter(text.lines()));
    let mut lines = vec![paint('-', "--- student"), paint('+', "+++ solution")];
    let signed = |sign, line| paint(sign, &format!("{sign}{}", printable(line)));
    for hunk in changes::hunks(&old, &new) {
        lines.push(changes::header(&hunk).cyan());
        for step in hunk {
            let (old, new) = (&old[step.old_range()], &new[step.new_range()]);
            if step.tag() == DiffTag::Equal {
                lines.extend(old.iter().map(|line| signed(' ', line)));
            } else {
                lines.extend(old.iter().map(|line| signed('-', line)));
                lines.extend(new.iter().map(|line| signed('+', line)));
            }
        }
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn paint(sign: char, text: &str) -> ColoredString {
    match sign {
        '-' => text.red(),
        '+' => text.green(),
        _ => text.normal(),
    }
}
