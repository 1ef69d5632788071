//! Fills in the arguments that the student did not give.

use course::Function;
use marking::asked_square;
use oracle::Line;
use protocol::{Test, Value};
use queens::Board;

use super::function_call::FunctionCall;

/// A piece at each end of one line. Ends, and lines off the middle, are what loops miss.
pub fn sample(line: Line, size: usize) -> Board {
    let squares = (0..size).flat_map(|row| (0..size).map(move |column| (row, column)));
    let through = (
        size / 2,
        (size / 2).saturating_sub(usize::from(line == Line::Diagonal)),
    );
    let on_line: Vec<_> = squares
        .filter(|&square| line.joins(through, square))
        .collect();
    let mut board = Board::new(size);
    for &(row, column) in on_line.first().into_iter().chain(on_line.last()) {
        board.place(row, column);
    }
    board
}

/// The arguments that ask about each row, column or square, the fullest line first.
pub fn every_line(line: Line, board: &Board) -> Vec<Vec<Value>> {
    let numbers = || (0..board.size() as u64).map(Value::Number);
    let with_board = |rest: Vec<Value>| [vec![Value::Board(board.clone())], rest].concat();
    let mut calls: Vec<Vec<Value>> = match line {
        Line::Row | Line::Column => numbers().map(|n| with_board(vec![n])).collect(),
        _ => numbers()
            .flat_map(|row| numbers().map(move |column| vec![row.clone(), column]))
            .map(with_board)
            .collect(),
    };
    calls.sort_by_cached_key(|arguments| {
        let asked = asked_square(line, arguments).unwrap_or_default();
        std::cmp::Reverse(board.pieces().filter(|&at| line.joins(asked, at)).count())
    });
    calls
}

/// The plainest of the calls in the tests that come nearest to this size.
pub fn from_tests<'a>(
    function: &'a Function,
    tests: &[Test],
    size: usize,
) -> Option<FunctionCall<'a>> {
    let size_of = |argument: &Value| match argument {
        Value::List(items) => Some(items.len()),
        other => other.board().map(Board::size).or(other.number()),
    };
    let mut best: Option<((usize, usize), Vec<Value>)> = None;
    for test in grader::tests_of(function, tests) {
        test.for_each_call(&mut |arguments, _| {
            let distance = size.abs_diff(arguments.iter().find_map(size_of).unwrap_or(0));
            let rank = (distance, arguments.iter().map(oddness).sum());
            if best.as_ref().is_none_or(|(best, _)| rank < *best) {
                best = Some((rank, arguments.to_vec()));
            }
            true
        });
    }
    best.map(|(_, arguments)| FunctionCall {
        function,
        arguments,
    })
}

/// How far an argument is from the plain puzzle: queens, from an empty board to the end.
fn oddness(argument: &Value) -> usize {
    match argument {
        Value::Board(board) => board.pieces().count(),
        Value::Text(text) => usize::from(text != "queens"),
        Value::Option(limit) => usize::from(limit.is_some()),
        _ => 0,
    }
}
