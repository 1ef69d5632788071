//! The stub's own traps: its `todo!()`, its opening comment, and its braces.

use super::rule::{Advice, NO_CODE, Rule, advice, require};
use super::spot::Spot;

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "code-above-the-header",
        summary: "it has code above the file's opening comment",
        codes: &["E0753"],
        advise: code_above_the_header,
    },
    Rule {
        id: "unbalanced-brace",
        summary: "its braces do not pair up",
        codes: &[NO_CODE],
        advise: unbalanced_brace,
    },
    Rule {
        id: "todo-below",
        summary: "a `todo!()` is left below the code",
        codes: &[NO_CODE],
        advise: todo_below,
    },
    Rule {
        id: "todo-above",
        summary: "a `todo!()` is left above the code",
        codes: &[NO_CODE],
        advise: todo_above,
    },
    Rule {
        id: "todo-around",
        summary: "the code is written inside the `todo!()`",
        codes: &[NO_CODE],
        advise: todo_around,
    },
];

fn code_above_the_header(spot: &Spot) -> Option<Advice> {
    let first = spot.tokens.first()?;
    require(first.line < spot.line && spot.bracket().is_empty())?;
    advice(
        "the `//!` lines describe the whole file, so nothing may come before them",
        format!("move line {} down, below the last `//!` line", first.line),
    )
}

/// Goes by indentation: a `}` that starts a line belongs to a `{` on a line indented alike.
fn unbalanced_brace(spot: &Spot) -> Option<Advice> {
    let count = |brace| {
        spot.tokens
            .iter()
            .filter(|token| token.text == brace)
            .count()
    };
    require(count("{") != count("}"))?;
    let lines: Vec<&str> = spot.source.lines().collect();
    let indentation = |line: usize| {
        lines
            .get(line - 1)
            .map_or(0, |text| text.len() - text.trim_start().len())
    };
    let mut open: Vec<usize> = Vec::new();
    let mut suspect = None;
    for (index, token) in spot.tokens.iter().enumerate() {
        let starts_its_line = index == 0 || spot.tokens[index - 1].line < token.line;
        let indented_by = indentation(token.line);
        // A `{` on a line of its own ends a condition of several lines, and a `)` ends a signature.
        let has_left = |opened: &&usize| {
            indented_by < indentation(**opened)
                || (indented_by == indentation(**opened) && token.text != "}")
        };
        if starts_its_line
            && count("{") > count("}")
            && let Some(opened) = open.last().filter(has_left)
        {
            suspect = Some(*opened);
            break;
        }
        if token.text == "{" {
            open.push(token.line);
        } else if token.text == "}"
            && open
                .pop()
                .is_none_or(|opened| starts_its_line && indented_by > indentation(opened))
        {
            suspect = Some(token.line);
            break;
        }
    }
    let line = suspect.or(open.pop())?;
    let note = "the braces do not pair up, so the file cannot be divided into functions, and none of them is graded";
    if count("{") > count("}") {
        advice(
            note,
            format!(
                "by its indentation, the `{{` on line {line} is the likeliest to lack its `}}`"
            ),
        )
    } else {
        advice(
            note,
            format!("by its indentation, the `}}` on line {line} is the likeliest to have no `{{`"),
        )
    }
}

fn todo_below(spot: &Spot) -> Option<Advice> {
    require([spot.at(0), spot.at(1)] == ["todo", "!"])?;
    let line = spot.tokens[spot.span.start].line;
    advice(
        "`todo!()` only held the place of your code. A function's answer is its last expression, with no `;`",
        format!("delete the `todo!(…)` on line {line}"),
    )
}

fn todo_above(spot: &Spot) -> Option<Advice> {
    let close = [
        spot.span.start.checked_sub(1)?,
        spot.span.end.checked_sub(1)?,
    ]
    .into_iter()
    .find(|&index| spot.callee(index) == Some("!"))?;
    let open = *spot.open_brackets(close).first()?;
    require(spot.text(open.checked_sub(2)?) == "todo")?;
    advice(
        "`todo!()` only held the place of your code, and stops the function wherever it stands",
        format!("delete the `todo!(…)` on line {}", spot.tokens[open].line),
    )
}

fn todo_around(spot: &Spot) -> Option<Advice> {
    let is_todo = |&open: &usize| open >= 2 && spot.words(open - 2..open) == ["todo", "!"];
    let open = spot
        .open_brackets(spot.span.start)
        .into_iter()
        .find(is_todo)?;
    require(!spot.text(open + 1).starts_with('"'))?;
    advice(
        "your code goes in the place of `todo!()`, not inside it",
        format!(
            "delete the `todo!(` on line {}, and the `)` that closes it",
            spot.tokens[open].line
        ),
    )
}
