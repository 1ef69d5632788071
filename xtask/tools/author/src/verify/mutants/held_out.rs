//! Boards that no test uses, on which to try a mutant that passed.

use course::{Exercise, Function};
use oracle::sweeps::{every_board, squares};
use oracle::{Line, Random};
use protocol::{Calls, Expected, Test, ToValue, Value};
use queens::Board;

/// Every 4×4 board, and 200 random boards of each size from 5×5 to 16×16.
pub fn tests(exercise: &Exercise) -> Vec<Test> {
    let threats = exercise
        .functions
        .iter()
        .filter_map(|function| Some((function, function.kind.line()?)));
    let threats: Vec<_> = threats.collect();
    let boards = if threats.is_empty() {
        Vec::new()
    } else {
        boards()
    };
    threats
        .into_iter()
        .map(|(function, line)| test(function, line, &boards))
        .collect::<Vec<_>>()
}

fn boards() -> Vec<Board> {
    let mut random = Random::seeded(99);
    let mut boards = every_board(4);
    for size in 5..=16 {
        for _ in 0..200 {
            let (mut board, pieces) = (Board::new(size), 2 + random.below(2 * size));
            for (row, column) in random.choose(&squares(size), pieces) {
                board.place(row, column);
            }
            boards.push(board);
        }
    }
    boards
}

fn test(function: &Function, line: Line, boards: &[Board]) -> Test {
    let mut test = Test {
        name: "held_out".to_string(),
        function: function.name().to_string(),
        ..Test::default()
    };
    let mut calls = Calls::default();
    for board in boards {
        let questions = match function.signature.parameters.len() {
            1 => vec![(vec![], None)],
            2 => (0..board.size())
                .map(|number| (vec![number], Some((number, number))))
                .collect::<Vec<_>>(),
            _ => squares(board.size())
                .into_iter()
                .map(|(row, column)| (vec![row, column], Some((row, column))))
                .collect::<Vec<_>>(),
        };
        for (numbers, through) in questions {
            let numbers = numbers.iter().map(ToValue::to_value);
            calls.push([board.to_value()].into_iter().chain(numbers).collect());
            let answer = line.attacking_pair(board, through).is_some();
            Expected::Exactly(Value::Bool(answer)).put(&mut test.expected);
            test.length += 1;
        }
    }
    test.calls = calls.bytes().to_vec();
    test
}
