//! Each variation is wrong, and in a way of its own.

use std::collections::BTreeSet;

use oracle::sweeps::{every_board, squares};
use oracle::{Line, Variation};

#[test]
fn no_two_of_the_right_function_and_the_wrong_ones_answer_alike() {
    for line in Line::ALL {
        let answers = |wrong: Option<Variation>| {
            let mut answers = Vec::new();
            for board in every_board(3) {
                answers.push(wrong.map_or(line.has_threat(&board), |variation| {
                    variation.has_threat(line, &board)
                }));
                answers.extend(squares(board.size()).into_iter().map(|square| match wrong {
                    Some(variation) => variation.has_threat_through(line, &board, square),
                    None => line.has_threat_through(&board, square),
                }));
            }
            answers
        };
        let versions = Variation::all(line).map(Some).into_iter().chain([None]);
        let behaviours: BTreeSet<Vec<bool>> = versions.map(answers).collect();
        assert_eq!(behaviours.len(), 7, "{line:?}");
    }
}
