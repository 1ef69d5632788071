//! A position as text or as JSON.

use queens_play::{Square, State, Survey};
use serde_json::{Value, json};

use crate::game::Refusal;
use crate::words;

pub fn text(survey: &Survey, counts: bool) -> String {
    let size = survey.size();
    let width = words::label_width(survey, counts) + 1;
    let cells = |label: &dyn Fn(usize) -> String| -> String {
        (0..size)
            .map(|column| format!("{:>width$}", label(column)))
            .collect()
    };

    let mut lines = vec![words::headline(survey)];
    if size > 0 {
        lines.push(format!("  {}", cells(&|column| column.to_string())));
        for row in 0..size {
            let label = |column| words::label(survey, Square::new(row, column), counts);
            lines.push(format!("{row:>2}{}", cells(&label)));
        }
        let legend: Vec<String> = words::LEGEND
            .iter()
            .filter(|(state, _)| *state != State::Undecided || survey.undecided() > 0)
            .map(|&(state, name)| format!("{} {name}", words::symbol(state)))
            .collect();
        lines.push(legend.join("   "));
    }
    if let left @ 1.. = survey.undecided() {
        lines.push(format!(
            "Stopped with {left} undecided. Use --patience SECONDS to search longer."
        ));
    }
    lines.extend(words::conclusion(survey).map(str::to_owned));
    lines.join("\n")
}

pub fn json(survey: &Survey, refusal: Option<Refusal>) -> String {
    json!({
        "version": 1,
        "size": survey.size(),
        "placed": pairs(survey.placed()),
        "forced": pairs(&survey.squares(State::Forced)),
        "viable": pairs(&survey.squares(State::Viable)),
        "undecided": pairs(&survey.squares(State::Undecided)),
        "solutions": survey.solutions(),
        "refused": refusal.and_then(refused_move),
    })
    .to_string()
}

fn refused_move(refusal: Refusal) -> Option<Value> {
    let (square, reason, attacker) = match refusal {
        Refusal::Occupied(square) => (square, "occupied", None),
        Refusal::Attacked { square, by } => (square, "attacked", Some(by)),
        Refusal::DeadEnd(square) => (square, "dead_end", None),
        _ => return None,
    };
    Some(json!({
        "square": pair(square),
        "reason": reason,
        "attacker": attacker.map(pair),
        "message": refusal.to_string(),
    }))
}

fn pairs(squares: &[Square]) -> Vec<[usize; 2]> {
    squares.iter().copied().map(pair).collect()
}

fn pair(square: Square) -> [usize; 2] {
    [square.row, square.column]
}
