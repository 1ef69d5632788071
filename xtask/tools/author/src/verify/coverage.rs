//! Whether a threat function's tests hold every board that the course promises.
//!
//! It counts what is in the answer key, and uses none of the code that made the boards.

use std::collections::{HashMap, HashSet};

use course::Exercise;
use protocol::{Expected, Test, Value};
use queens::Board;

use super::verdict::Faults;

/// A board that is asked about.
#[derive(Default)]
struct Asked {
    lines: HashSet<Vec<usize>>,
    has_threat: bool,
}

pub fn audit(exercise: &Exercise, key: &[Test]) -> Faults {
    let mut faults = Faults::new();
    for function in exercise
        .functions
        .iter()
        .filter(|function| function.is_threat())
    {
        let mut boards: HashMap<Board, Asked> = HashMap::new();
        for test in key.iter().filter(|test| test.function == function.name()) {
            test.for_each_call(&mut |arguments, expected| {
                if let [Value::Board(board), line @ ..] = arguments {
                    let asked = boards.entry(board.clone()).or_default();
                    asked
                        .lines
                        .insert(line.iter().filter_map(Value::number).collect());
                    asked.has_threat |= expected == Expected::Exactly(Value::Bool(true));
                }
                true
            });
        }
        let coordinates = function.signature.parameters.len() as u32 - 1;
        if coordinates > 0 {
            // The 0×0 board has no line to ask about, so it is covered without a call.
            boards.insert(Board::new(0), Asked::default());
        }
        boards.retain(|board, asked| asked.lines.len() == board.size().pow(coordinates));
        for promise in broken_promises(&boards) {
            let (file, name) = (exercise.file_name(), function.name());
            faults.push(format!(
                "tests/{file} must ask {name} about {promise}. Restore that sweep"
            ));
        }
    }
    faults
}

fn broken_promises(boards: &HashMap<Board, Asked>) -> Vec<&'static str> {
    let census = boards
        .iter()
        .map(|(board, asked)| (board.size(), board.pieces().count(), asked.has_threat));
    let census: Vec<_> = census.collect();
    let count = |size, wanted: &dyn Fn(usize, bool) -> bool| {
        census
            .iter()
            .filter(|&&(own_size, pieces, has_threat)| {
                own_size == size && wanted(pieces, has_threat)
            })
            .count()
    };
    let has_all =
        |size: usize, pieces| count(size, &|n, _| n == pieces) == choose(size * size, pieces);
    let has_sparse = |size| count(size, &|n, threat| n == 2 && threat) >= size;
    let has_crowded = |size| {
        [false, true].map(|wanted| count(size, &|n, threat| n >= size && threat == wanted) > 0)
            == [true; 2]
    };
    let promises = [
        (
            (0..=3).all(|size| (0..=size * size).all(|n| has_all(size, n))),
            "every board up to 3×3",
        ),
        (
            (0..=4).all(|size| has_all(size, 3)),
            "every three pieces up to 4×4",
        ),
        ((0..=8).all(|size| has_all(size, 2)), "every pair up to 8×8"),
        ((9..=16).all(has_sparse), "sparse boards up to 16×16"),
        ((4..=16).all(has_crowded), "crowded boards up to 16×16"),
    ];
    promises
        .into_iter()
        .filter(|(kept, _)| !kept)
        .map(|(_, promise)| promise)
        .collect::<Vec<_>>()
}

fn choose(from: usize, count: usize) -> usize {
    (0..count).fold(1, |ways, taken| {
        ways * from.saturating_sub(taken) / (taken + 1)
    })
}
