//! One frame of a trace on an 80×24 screen: the code, and under it the board and the variables.

use colored::Colorize;
use term::text::{WIDTH, shortened, width, wrapped};

use super::model::{Call, NodeKind, Position, Trace};
use super::text;

const CODE_LINES: usize = 7;
/// What the board's column leaves for the variables must still be of use.
const WIDEST_LEFT_COLUMN: usize = 44;
const NARROWEST_LEFT_COLUMN: usize = 28;
const MOST_CALLS: usize = 6;
const MOST_SIBLINGS: usize = 4;

pub fn page(trace: &Trace, at: usize) -> String {
    let frame = &trace.frames[at];
    let mut lines = vec![shortened(&trace.title, WIDTH).bold().to_string()];
    if at == 0 && !trace.preface.is_empty() {
        lines.push(wrapped(&trace.preface));
    }
    if at == trace.frames.len() - 1 {
        lines.push(format!("\n{}\n", text::ending(trace)));
    }
    lines.extend(
        frame
            .position
            .into_iter()
            .flat_map(|position| code(trace, position)),
    );
    lines.push(text::caption(frame, WIDTH).to_string());
    let mut left = text::board(trace, at);
    left.extend(tree(trace, at));
    let widest = left.iter().map(|line| width(line) + 2).max();
    let indent = widest.map_or(0, |widest| widest.max(NARROWEST_LEFT_COLUMN));
    if indent > WIDEST_LEFT_COLUMN {
        lines.extend(state(trace, at, WIDTH));
        lines.extend(left);
    } else {
        let right = state(trace, at, WIDTH - indent);
        for row in 0..left.len().max(right.len()) {
            let (left, right) = (
                left.get(row).map_or("", String::as_str),
                right.get(row).map_or("", String::as_str),
            );
            lines.push(format!("{left}{}{right}", " ".repeat(indent - width(left))));
        }
    }
    lines.join("\n")
}

/// The lines around the current one, between two rules.
fn code(trace: &Trace, position: Position) -> Vec<String> {
    let file = &trace.files[position.file];
    let last = file
        .lines
        .len()
        .min(CODE_LINES.max(position.line + CODE_LINES / 2));
    let legend = if file.never_run.is_empty() {
        ""
    } else {
        "── - never runs in this call "
    };
    let rule = |label: &str| {
        format!("{:─<WIDTH$}", shortened(label, WIDTH))
            .dimmed()
            .to_string()
    };
    let mut lines = vec![rule(&format!("── {} {legend}", file.path))];
    for number in last.saturating_sub(CODE_LINES) + 1..=last {
        let line = |mark| {
            shortened(
                &format!("{mark}{number:>4}  {}", file.lines[number - 1]),
                WIDTH,
            )
        };
        lines.push(if number == position.line {
            line('>').cyan().bold().to_string()
        } else if file.never_run.contains(&number) {
            line('-').dimmed().to_string()
        } else {
            line(' ')
        });
    }
    lines.push(rule(""));
    lines
}

/// For each board on the way to the current one, the last few tries made on it.
fn tree(trace: &Trace, at: usize) -> Vec<String> {
    if trace.nodes.is_empty() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for parent in trace.path(trace.frames[at].node) {
        let children = trace
            .nodes
            .iter()
            .filter(|node| node.parent == Some(parent) && node.frame <= at);
        let tries: Vec<String> = children
            .filter_map(|node| {
                let symbol = match node.kind {
                    NodeKind::Open => '●',
                    NodeKind::Attacked => '✕',
                    NodeKind::DeadEnd => '■',
                    NodeKind::Solution => '★',
                };
                node.square
                    .map(|(row, column)| format!("{symbol}{row},{column}"))
            })
            .collect();
        if !tries.is_empty() {
            let label = if lines.is_empty() { "tried" } else { "" };
            lines.push(format!(
                "{label:<6}{}",
                tries[tries.len().saturating_sub(MOST_SIBLINGS)..].join(" ")
            ));
        }
    }
    lines
}

/// The variables, and the calls that are open, each after the one that returned before it.
fn state(trace: &Trace, at: usize, room: usize) -> Vec<String> {
    let frame = &trace.frames[at];
    let mut lines: Vec<String> = frame
        .variables
        .iter()
        .map(|(name, value)| shortened(&format!("{name} = {value}"), room))
        .collect();
    let mut calls = Vec::new();
    let open = std::iter::successors(frame.call, |&call| trace.calls[call].parent);
    for (call, depth) in open.zip((0..frame.depth).rev()).take(MOST_CALLS) {
        let indent = |depth: usize| " ".repeat(depth.min(8));
        let has_returned = |other: &&Call| other.end.is_some_and(|end| end <= at);
        if let Some(done) = trace
            .calls
            .iter()
            .filter(|other| other.parent == Some(call))
            .rfind(has_returned)
        {
            let line = shortened(
                &format!("{}{}", indent(depth + 1), text::returned(done)),
                room,
            );
            calls.push(line.dimmed().to_string());
        }
        let own = &trace.calls[call];
        let title = if own.end == Some(at) {
            text::returned(own)
        } else {
            own.title.clone()
        };
        calls.push(
            shortened(&format!("{}{title}", indent(depth)), room)
                .bold()
                .to_string(),
        );
    }
    calls.truncate(MOST_CALLS);
    lines.extend(calls.into_iter().rev());
    lines
}
