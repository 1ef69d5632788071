//! One step of a trace on an 80×24 screen: the code, and under it the board and the open calls.

use colored::Colorize;
use term::text::{WIDTH, folded, shortened, width, wrapped};

use super::model::{Caller, NodeKind, Position, Step, Trace};
use super::scopes::BORROWED;
use super::text;

const CODE_LINES: usize = 7;
/// What the board's column leaves for the variables must still be of use.
const WIDEST_LEFT_COLUMN: usize = 34;
const NARROWEST_LEFT_COLUMN: usize = 23;
const MAX_WAITING_CALLS: usize = 12;
const MAX_SIBLINGS: usize = 4;

pub fn page(trace: &Trace, at: usize) -> String {
    let step = &trace.steps[at];
    let mut lines = Vec::new();
    if at == 0 {
        lines.push(text::heading(trace));
    }
    if at == trace.steps.len() - 1 && !trace.ending.fact.is_empty() {
        lines.push(format!("{}\n", text::ending(trace)));
    }
    lines.extend(
        step.position
            .into_iter()
            .flat_map(|position| code(trace, position)),
    );
    lines.push(match step.position {
        Some(position) if step.caption.is_empty() => format!("Line {} runs next.", position.line),
        _ => shortened(&step.caption, WIDTH),
    });
    lines.push(text::note(step, &wrapped(&step.note)).to_string());
    let mut left = text::board(trace, at);
    left.extend(tree(trace, at));
    let widest = left.iter().map(|line| width(line) + 2).max();
    let indent = widest.map_or(0, |widest| widest.max(NARROWEST_LEFT_COLUMN));
    if indent > WIDEST_LEFT_COLUMN {
        lines.extend(open_calls(trace, step, WIDTH));
        lines.extend(left);
    } else {
        let right = open_calls(trace, step, WIDTH - indent);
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
        "── a line marked - never runs at all "
    };
    let rule = |label: &str| {
        format!("{:─<WIDTH$}", shortened(label, WIDTH))
            .dimmed()
            .to_string()
    };
    let mut lines = vec![rule(&format!("── {} ── {} ", trace.title, file.path))];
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
    lines.push(rule(legend));
    lines
}

/// For each board on the way to the current one, the last few tries made on it.
fn tree(trace: &Trace, at: usize) -> Vec<String> {
    if trace.nodes.is_empty() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for parent in trace.path(trace.steps[at].node) {
        let children = trace
            .nodes
            .iter()
            .filter(|node| node.parent == Some(parent) && node.step <= at);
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
            lines.push(tries[tries.len().saturating_sub(MAX_SIBLINGS)..].join(" "));
        }
    }
    if !lines.is_empty() {
        lines.insert(0, "tries (✕ attacked)".dimmed().to_string());
    }
    lines
}

/// The call that runs, with its variables, and below it each call that waits.
fn open_calls(trace: &Trace, step: &Step, room: usize) -> Vec<String> {
    let Some(call) = step.call else {
        return Vec::new();
    };
    let title = shortened(&format!("running: {}", trace.calls[call].title), room);
    let mut lines = vec![title.bold().to_string()];
    // What has changed comes first and is never cut, so that it is always in view.
    let variables = trace.scopes[step.scope].iter();
    let (changed, same): (Vec<_>, Vec<_>) =
        variables.partition(|(name, _)| step.changed.contains(name));
    let marked = indented_list("* ", &assignments(changed, usize::MAX), room);
    lines.extend(marked.iter().map(|line| line.cyan().bold().to_string()));
    lines.extend(indented_list("  ", &assignments(same, room - 3), room));

    let waiting: Vec<Caller> = trace.waiting(step).collect();
    for caller in waiting.iter().take(MAX_WAITING_CALLS) {
        let title = &trace.calls[caller.call].title;
        let heading = format!("waits at line {}: {title}", caller.position.line);
        lines.push(shortened(&heading, room));
        let variables = trace.scopes[caller.scope]
            .iter()
            .filter(|(_, value)| value != BORROWED);
        let variables = indented_list("  ", &assignments(variables, room - 3), room);
        lines.extend(variables.iter().map(|line| line.dimmed().to_string()));
    }
    if waiting.len() > MAX_WAITING_CALLS {
        lines.push(format!(
            "and {} more calls wait",
            waiting.len() - MAX_WAITING_CALLS
        ));
    }
    lines
}

/// Such as `row = 1`, each in at most `longest` columns.
fn assignments<'a>(
    variables: impl IntoIterator<Item = &'a (String, String)>,
    longest: usize,
) -> Vec<String> {
    let variables = variables.into_iter();
    variables
        .map(|(name, value)| shortened(&format!("{name} = {value}"), longest))
        .collect()
}

/// As many items to a line as fit, each line after `mark`. A longer item is folded.
fn indented_list(mark: &str, items: &[String], room: usize) -> Vec<String> {
    let room = room - width(mark);
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if width(line) + 2 + width(item) <= room => *line += &format!(", {item}"),
            _ => lines.extend(folded(item, room)),
        }
    }
    lines.iter().map(|line| format!("{mark}{line}")).collect()
}
