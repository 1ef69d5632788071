//! How the tests of exercise 9 call `search`.

use std::cell::Cell;
use std::ops::ControlFlow;

use queens::Board;

use super::exercise::search;

/// Far more calls of `is_safe` than it takes to get from one solution to the next.
const PLENTY: usize = 50_000;

/// Searches with the rule for "rooks", "queens", "kings" or "knights", and answers `Break`
/// to solution number `stop_at`. Gives each board that `on_solution` was shown, and
/// whether `search` returned `Break`.
pub fn run_search(start: &Board, pieces: String, stop_at: Option<usize>) -> (Vec<Board>, bool) {
    let attacks: fn(usize, usize) -> bool = match pieces.as_str() {
        "rooks" => |down, across| down == 0 || across == 0,
        "queens" => |down, across| down == 0 || across == 0 || down == across,
        "kings" => |down, across| down <= 1 && across <= 1,
        "knights" => |down, across| down * across == 2,
        _ => panic!("the pieces are \"rooks\", \"queens\", \"kings\" or \"knights\""),
    };
    let calls = Cell::new(0);
    let is_safe = |board: &Board, row: usize, column: usize| {
        calls.set(calls.get() + 1);
        if let Some(last) = stop_at {
            assert!(
                calls.get() / PLENTY <= last,
                "search called is_safe {} times, although it only had to reach solution {last}",
                calls.get()
            );
        }
        let mut others = board.pieces().filter(|&piece| piece != (row, column));
        !others.any(|other| attacks(row.abs_diff(other.0), column.abs_diff(other.1)))
    };
    let mut shown = Vec::new();
    let flow = search(start, &is_safe, &mut |board| {
        shown.push(board.clone());
        if stop_at == Some(shown.len()) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    (shown, flow.is_break())
}
