//! A unified diff: for a person, or for `patch` and `git apply`, whatever the file's line endings.
//!
//! Lines are compared as text, but a patch has the student's as they were saved, since it must
//! match byte for byte. New lines end as the student's do.

use colored::{ColoredString, Colorize};
use course::Source;
use similar::DiffTag;
use term::text::printable;

use super::pair::Pair;
use crate::compare::changes;

const UTF16: &str = "note: it is saved as UTF-16. Save it as UTF-8 before you apply this";

pub fn patch(pair: &Pair, behaviour: &str) -> Vec<u8> {
    let is_utf16 = pair.saved.contains(&0);
    let mut remarks = vec![pair.heading()];
    remarks.extend(behaviour.lines().map(String::from));
    remarks.extend((is_utf16 && pair.differs()).then(|| UTF16.to_string()));
    // Both tools skip such lines. The `#` keeps a student's words from passing for a hunk.
    let remark = |line: &String| format!("{}\n", format!("# {line}").trim_end());
    let mut out = remarks.iter().map(remark).collect::<String>().into_bytes();

    if pair.differs() {
        let old_path = match pair.source {
            Source::Missing => "/dev/null".to_string(),
            _ => format!("a/{}", pair.path),
        };
        out.extend(format!("--- {old_path}\n+++ b/{}\n", pair.path).bytes());
        let saved = if is_utf16 {
            pair.student.as_bytes()
        } else {
            &pair.saved
        };
        write_hunks(saved, &pair.target, &mut out);
    }
    out
}

fn write_hunks(saved: &[u8], target: &str, out: &mut Vec<u8>) {
    // A file that ends with no newline may stay so.
    let target = match saved.last() {
        None | Some(b'\n') => target,
        Some(_) => target.trim_end_matches('\n'),
    };
    let saved: Vec<&[u8]> = saved.split_inclusive(|&byte| byte == b'\n').collect();
    let ending = match saved.first() {
        Some(line) if line.ends_with(b"\r\n") => "\r\n",
        _ => "\n",
    };
    let decoded: Vec<String> = saved.iter().map(|line| files::decode(line)).collect();
    let old: Vec<&str> = decoded.iter().map(String::as_str).collect();
    let new: Vec<&str> = target.split_inclusive('\n').collect();

    for hunk in changes::hunks(&old, &new) {
        out.extend(format!("{}\n", changes::header(&hunk)).bytes());
        for step in hunk {
            let is_kept = step.tag() == DiffTag::Equal;
            for line in &saved[step.old_range()] {
                write_line(if is_kept { b' ' } else { b'-' }, line, out);
            }
            if !is_kept {
                for line in &new[step.new_range()] {
                    write_line(b'+', line.replace('\n', ending).as_bytes(), out);
                }
            }
        }
    }
}

fn write_line(sign: u8, line: &[u8], out: &mut Vec<u8>) {
    out.push(sign);
    out.extend(line);
    if !line.ends_with(b"\n") {
        out.extend(b"\n\\ No newline at end of file\n");
    }
}

/// Colour only repeats the `-` and `+`.
pub fn painted(pair: &Pair) -> String {
    // Compared as they are, since a tab and four spaces are shown alike.
    let [old, new] = [&pair.student, &pair.target].map(|text| text.lines().collect::<Vec<_>>());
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
