//! The diagram and the search, against a plain list of all solutions.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use queens_play::{Diagram, Square, State, Survey, SurveySearch};

/// Written apart from `Square::attacks`, so that a fault there shows.
fn clash(a: Square, b: Square) -> bool {
    a.row == b.row
        || a.column == b.column
        || a.row + a.column == b.row + b.column
        || a.row + b.column == b.row + a.column
}

fn all_solutions(size: usize) -> Vec<Vec<Square>> {
    (0..size).fold(vec![vec![]], |boards, row| {
        let mut longer = Vec::new();
        for board in boards {
            for square in (0..size).map(|column| Square::new(row, column)) {
                if !board.iter().any(|&queen| clash(queen, square)) {
                    longer.push([&board[..], &[square]].concat());
                }
            }
        }
        longer
    })
}

fn search(size: usize, placed: &[Square]) -> Survey {
    let mut search = SurveySearch::new(size, placed);
    search.run(|_| ControlFlow::Continue(())).clone()
}

/// Checks both engines on one position, and returns the squares that can be played next.
#[track_caller]
fn check(diagram: &Diagram, solutions: &[Vec<Square>], placed: &[Square]) -> Vec<Square> {
    let size = diagram.size();
    let left: Vec<&[Square]> = solutions
        .iter()
        .map(Vec::as_slice)
        .filter(|solution| placed.iter().all(|&queen| solution[queen.row] == queen))
        .collect();
    let uses = |square: Square| left.iter().filter(|s| s[square.row] == square).count() as u32;
    let playable: Vec<Square> = Square::all(size)
        .filter(|&square| uses(square) > 0 && !placed.contains(&square))
        .collect();
    let (forced, viable) = match left.len() {
        1 => (&playable[..], &[][..]),
        _ => (&[][..], &playable[..]),
    };

    let (counted, searched) = (diagram.survey(placed), search(size, placed));
    let position = format!("size {size}, queens {placed:?}");
    let count = Some(left.len() as u32);
    assert_eq!(counted.squares(State::Viable), viable, "{position}");
    assert_eq!(counted.squares(State::Forced), forced, "{position}");
    assert_eq!(counted.solutions(), count, "{position}");
    assert_eq!(counted.example(), left.first().copied(), "{position}");
    assert_eq!(
        searched.solutions(),
        count.filter(|&n| n <= 1),
        "{position}"
    );
    assert_eq!(
        searched
            .example()
            .is_some_and(|example| left.contains(&example)),
        !left.is_empty()
    );

    let queens = [placed, forced].concat();
    for square in Square::all(size) {
        let state = counted.state(square);
        assert_eq!(searched.state(square), state, "{square}, {position}");
        assert_eq!(counted.uses(square), Some(uses(square)), "{position}");
        match state {
            State::Attacked(queen) => assert!(queens.contains(&queen) && clash(queen, square)),
            State::DeadEnd => assert!(!queens.iter().any(|&queen| clash(queen, square))),
            State::Placed => assert!(placed.contains(&square)),
            State::Viable | State::Forced => {}
            State::Undecided => panic!("{square} is undecided, {position}"),
        }
    }
    playable
}

#[test]
fn every_position_that_legal_moves_reach_up_to_size_8() {
    for size in 0..=8 {
        let (diagram, solutions) = (Diagram::build(size), all_solutions(size));
        let mut positions = BTreeSet::from([vec![]]);
        for _ in 0..size {
            let mut after_one_more = BTreeSet::new();
            for placed in positions {
                for square in check(&diagram, &solutions, &placed) {
                    let mut next = [&placed[..], &[square]].concat();
                    next.sort();
                    after_one_more.insert(next);
                }
            }
            positions = after_one_more;
        }
        assert!(
            positions.iter().eq(&solutions),
            "play ends in the solutions"
        );
        for full in &positions {
            assert_eq!(check(&diagram, &solutions, full), []);
        }
    }
}

#[test]
fn seeded_games_on_sizes_9_to_12() {
    let mut random = fastrand::Rng::with_seed(1);
    for size in 9..=12 {
        let (diagram, solutions) = (Diagram::build(size), all_solutions(size));
        for _ in 0..10 {
            let mut placed = Vec::new();
            while let Some(square) = random.choice(check(&diagram, &solutions, &placed)) {
                placed.push(square);
            }
            assert_eq!(placed.len(), size);
        }
    }
}

#[test]
fn seeded_games_on_big_boards_never_reach_a_dead_end() {
    let mut random = fastrand::Rng::with_seed(2);
    for size in [15, 20, 32] {
        let mut survey = search(size, &[]);
        while let Some(square) = random.choice(survey.squares(State::Viable)) {
            survey = search(size, &[survey.placed(), &[square]].concat());
        }
        let queens = [survey.placed(), &survey.squares(State::Forced)].concat();
        assert_eq!(queens.len(), size);
        for (index, &queen) in queens.iter().enumerate() {
            assert!(!queens[..index].iter().any(|&other| clash(queen, other)));
        }
    }
}

#[test]
fn the_largest_board_uses_every_bit() {
    let size = SurveySearch::MAX_SIZE;
    assert_eq!(search(size, &[]).squares(State::Viable).len(), size * size);
}

#[test]
fn an_interrupted_search_carries_on_to_the_same_answer() {
    let placed = [Square::new(0, 0), Square::new(5, 9), Square::new(7, 3)];
    let mut stopped = SurveySearch::new(12, &placed);
    let at_first = stopped.survey().undecided();
    stopped.run(|survey| {
        if survey.undecided() < at_first / 2 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert!((1..at_first).contains(&stopped.survey().undecided()));

    let (resumed, whole) = (
        stopped.run(|_| ControlFlow::Continue(())),
        search(12, &placed),
    );
    assert!(Square::all(12).all(|square| resumed.state(square) == whole.state(square)));
}
