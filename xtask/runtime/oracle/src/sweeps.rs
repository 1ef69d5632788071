//! Whole families of boards. Each catches mistakes that the others let through.
//!
//! The boards and their order are a stored format: a fingerprint in `xtask/course/mistakes`
//! hashes the index of each wrong call. Add a new sweep rather than change one.

use queens::Board;

use crate::{AnyPlacement, Line, Random, Square};

/// Every square of a board, in reading order.
pub fn squares(size: usize) -> Vec<Square> {
    (0..size * size).map(|at| (at / size, at % size)).collect()
}

/// Every board that there is, from 0×0 to `largest`×`largest`.
pub fn every_board(largest: usize) -> Vec<Board> {
    let mut boards = Vec::new();
    for size in 0..=largest {
        for pieces in 0..=size * size {
            fill(&mut Board::new(size), &squares(size), pieces, &mut boards);
        }
    }
    boards
}

/// Every way to put exactly this many pieces on a board, up to `largest`×`largest`.
pub fn every_choice_of(pieces: usize, largest: usize) -> Vec<Board> {
    let mut boards = Vec::new();
    for size in 0..=largest {
        fill(&mut Board::new(size), &squares(size), pieces, &mut boards);
    }
    boards
}

/// Boards from 9×9 to 16×16 with few pieces. Each line of this direction gets
/// to be the only threat, since chance alone would rarely pick the short ones.
pub fn sparse(direction: Line) -> Vec<Board> {
    let mut random = Random::seeded(1);
    let mut boards = Vec::new();
    for size in 9..=16 {
        for pieces in 0..6 {
            boards.push(board_of(size, &random.choose(&squares(size), pieces)));
        }
        for line in lines(direction, size) {
            if line.len() > 2 {
                boards.push(board_of(size, &random.choose(&line, 2)));
            }
            boards.push(board_of(size, &[line[0], line[line.len() - 1]]));
        }
    }
    boards
}

/// Boards from 4×4 to 16×16 with many pieces, up to a full board. Some are as
/// crowded as can be with no threat in this direction, or with just one.
pub fn crowded(direction: Line) -> Vec<Board> {
    let mut random = Random::seeded(2);
    let mut boards = Vec::new();
    for size in 4..=16 {
        let all = squares(size);
        for pieces in [0, 1, 3, 4, size, 2 * size, all.len() / 2, all.len()] {
            boards.push(board_of(size, &random.choose(&all, pieces)));
        }
        let lines = lines(direction, size);
        for extra in [0, 0, 1, 1, 1, 1, 2, 3] {
            let busy = random.below(lines.len());
            let mut pieces = Vec::new();
            for (index, line) in lines.iter().enumerate() {
                pieces.extend(random.choose(line, if index == busy { 1 + extra } else { 1 }));
            }
            boards.push(board_of(size, &pieces));
        }
    }
    boards
}

/// Every valid placement, in reading order. It does not search: it numbers the
/// orders of the columns, and keeps those without a flaw.
pub fn every_placement(wanted: AnyPlacement) -> Vec<Board> {
    let size = wanted.size;
    let factorial = |n: usize| (1..=n).product::<usize>();
    let numbered = |number: usize| {
        let mut columns: Vec<_> = (0..size).collect();
        let digit = |row: usize| number / factorial(size - 1 - row) % (size - row);
        let pieces = (0..size).map(|row| (row, columns.remove(digit(row))));
        board_of(size, &pieces.collect::<Vec<_>>())
    };
    let boards = (0..factorial(size)).map(numbered);
    boards
        .filter(|board| wanted.flaws(board).is_empty())
        .collect::<Vec<_>>()
}

/// Every board that holds some, all or none of the pieces of one of these, each once.
pub fn every_part_of(boards: &[Board]) -> Vec<Board> {
    let mut parts = Vec::new();
    for board in boards {
        let pieces: Vec<_> = board.pieces().collect();
        for count in 0..=pieces.len() {
            fill(&mut Board::new(board.size()), &pieces, count, &mut parts);
        }
    }
    parts.sort_by_cached_key(|part| part.pieces().collect::<Vec<_>>());
    parts.dedup();
    parts
}

fn fill(board: &mut Board, free: &[Square], pieces: usize, boards: &mut Vec<Board>) {
    if pieces == 0 {
        return boards.push(board.clone());
    }
    for (index, &(row, column)) in free.iter().enumerate() {
        board.place(row, column);
        fill(board, &free[index + 1..], pieces - 1, boards);
        board.remove(row, column);
    }
}

fn board_of(size: usize, pieces: &[Square]) -> Board {
    let mut board = Board::new(size);
    for &(row, column) in pieces {
        board.place(row, column);
    }
    board
}

fn lines(direction: Line, size: usize) -> Vec<Vec<Square>> {
    let mut lines: Vec<Vec<Square>> = Vec::new();
    for square in squares(size) {
        match lines
            .iter_mut()
            .find(|line| direction.joins(line[0], square))
        {
            Some(line) => line.push(square),
            None => lines.push(vec![square]),
        }
    }
    lines
}
