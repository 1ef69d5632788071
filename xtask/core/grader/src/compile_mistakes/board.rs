//! Guesses at how `Board` is used.

use course::syntax::Definition;

use super::guess::Guess;
use super::imports::threat_line;
use super::rule::{Advice, Rule, advice, require};
use super::spot::Spot;

const OFFERS: &str = "it has `size()`, `is_occupied(row, column)`, `place(row, column)`, `remove(row, column)`, \
                      `pieces()` and `clone()`. `Board::new(n)` makes an empty one";

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "board-indexed",
        summary: "it indexes the board like a list",
        codes: &["E0608"],
        advise: indexed,
    },
    Rule {
        id: "board-looped-over",
        summary: "it loops over the board itself",
        codes: &["E0277"],
        advise: looped_over,
    },
    Rule {
        id: "function-called-as-method",
        summary: "it calls a function as if it were a method of the board",
        codes: &["E0599"],
        advise: function_as_method,
    },
    Rule {
        id: "board-lacks-it",
        summary: "it uses a method or field that a board does not have",
        codes: &["E0599", "E0609", "E0615", "E0616"],
        advise: lacks_it,
    },
    Rule {
        id: "pieces-is-no-list",
        summary: "it treats `pieces()` as a list",
        codes: &["E0599", "E0608", "E0609"],
        advise: pieces_is_no_list,
    },
    Rule {
        id: "square-is-a-bool",
        summary: "it treats the answer of `is_occupied` as something other than a bool",
        codes: &["E0308", "E0277"],
        advise: square_is_a_bool,
    },
    Rule {
        id: "board-lent-for-reading",
        summary: "it changes a board that is lent only for reading",
        codes: &["E0596", "E0308"],
        advise: lent_for_reading,
    },
    Rule {
        id: "board-only-borrowed",
        summary: "it has a borrowed board where one of its own is needed",
        codes: &["E0308", "E0507"],
        advise: only_borrowed,
    },
    Rule {
        id: "board-given-away",
        summary: "it gives away a board that it should lend",
        codes: &["E0382"],
        advise: given_away,
    },
];

fn is_board(spot: &Spot, offset: isize) -> bool {
    spot.guess_at(offset) == Some(Guess::Board)
}

fn indexed(spot: &Spot) -> Option<Advice> {
    require((spot.at(0) == "[" && is_board(spot, -1)) || (spot.at(1) == "[" && is_board(spot, 0)))?;
    advice(
        "a `Board` is not a list of rows, and has no `[ ]`",
        "`board.is_occupied(row, column)` is true or false. `board.place(row, column)` and `board.remove(row, column)` change a square",
    )
}

fn looped_over(spot: &Spot) -> Option<Advice> {
    require(spot.at(-1) == "in" && spot.after_span() == "{")?;
    let is_whole = spot.span.len() <= 2 && is_board(spot, spot.span.len() as isize - 1);
    let is_its_size = is_board(spot, 0)
        && spot.words(spot.span.start + 1..spot.span.end) == [".", "size", "(", ")"];
    require(is_whole || is_its_size)?;
    advice(
        "neither a `Board` nor its size is something to loop over",
        "`for row in 0..board.size()` goes through the rows' numbers, and `for (row, column) in board.pieces()` through the pieces",
    )
}

fn function_as_method(spot: &Spot) -> Option<Advice> {
    let name = spot.at(0);
    require(spot.at(-1) == "." && is_board(spot, -2))?;
    require(
        threat_line(name).is_some() || spot.functions.iter().any(|function| function.name == name),
    )?;
    let lend = if spot.declared_type(spot.span.start - 2).first() == Some(&"&") {
        ""
    } else {
        "&"
    };
    let rest = if spot.at(2) == ")" { "" } else { ", …" };
    advice(
        format!("`{name}` is a function, not a method of `Board`"),
        format!("hand it the board: `{name}({lend}{}{rest})`", spot.at(-2)),
    )
}

fn lacks_it(spot: &Spot) -> Option<Advice> {
    require(
        (spot.at(-1) == "." && is_board(spot, -2)) || [spot.at(-3), spot.at(-1)] == ["Board", ":"],
    )?;
    match spot.at(0) {
        name @ ("size" | "pieces") if spot.at(-1) == "." => advice(
            format!("`{name}` is a method of `Board`"),
            format!("call it with brackets: `{}.{name}()`", spot.at(-2)),
        ),
        name => advice(format!("a `Board` offers no `{name}`"), OFFERS),
    }
}

fn pieces_is_no_list(spot: &Spot) -> Option<Advice> {
    let close = spot
        .span
        .start
        .checked_sub(if spot.at(-1) == "." { 2 } else { 1 })?;
    require(spot.callee(close) == Some("pieces"))?;
    advice(
        "`pieces()` gives one `(row, column)` after another, and is not a list",
        "loop over it, or use `.count()`. For a list, write `let list: Vec<_> = board.pieces().collect();`",
    )
}

fn square_is_a_bool(spot: &Spot) -> Option<Advice> {
    let is_compared = [spot.at(-1), spot.at(0)] != ["=", "true"]
        && spot.at(-1) == "="
        && spot.callee(spot.span.start.checked_sub(3)?) == Some("is_occupied");
    let is_added = ["+", "="].contains(&spot.at(0))
        && spot.words(spot.span.end + 1..spot.span.end + 3) == [".", "is_occupied"];
    require(is_compared || is_added)?;
    advice(
        "`is_occupied` gives true or false, not a number or a letter",
        "use it as the condition itself: `if board.is_occupied(row, column) { … }`",
    )
}

fn lent_for_reading(spot: &Spot) -> Option<Advice> {
    let last = spot.span.end.checked_sub(1)?;
    let name = spot.text(last);
    require(spot.span.len() <= 3 && spot.guess(last..last + 1) == Some(Guess::Board))?;
    let is_read_only = spot.declared_type(last) == ["&", "Board"];
    let callee = spot
        .open_brackets(spot.span.start)
        .first()
        .map(|&open| spot.text(open.saturating_sub(1)));
    let callee = spot
        .functions
        .iter()
        .find(|function| Some(function.name) == callee);
    let wants_to_change = callee.is_some_and(|callee| {
        spot.header(callee)
            .windows(3)
            .any(|three| three == ["&", "mut", "Board"])
    });
    if !is_read_only {
        require(wants_to_change && spot.words(spot.span.clone()) == ["&", name])?;
        let lent = if spot.declared_type(last).first() == Some(&"&") {
            name.to_string()
        } else {
            format!("&mut {name}")
        };
        return advice(
            "that function changes the board, and `&` lends it only for reading",
            format!("hand it `{lent}`. A board of your own must be made with `let mut`"),
        );
    }
    require(
        wants_to_change
            || [spot.after_span(), spot.text(spot.span.end + 1)] == [".", "place"]
            || spot.text(spot.span.end + 1) == "remove",
    )?;
    let function = spot.function()?.name;
    let note = format!("`{name}` is a `&Board`, which is lent only for reading");
    if spot
        .exercise
        .functions
        .iter()
        .any(|graded| graded.name() == function)
    {
        advice(
            note,
            format!(
                "the signature must stay as it is. Change a copy: `let mut copy = {name}.clone();`"
            ),
        )
    } else {
        advice(
            note,
            format!(
                "make that parameter `{name}: &mut Board`. Whoever owns the board then hands over `&mut {name}`"
            ),
        )
    }
}

fn only_borrowed(spot: &Spot) -> Option<Advice> {
    let last = spot.span.end.checked_sub(1)?;
    require(spot.span.len() <= 2 && spot.at(0) != "&" && ["Some", "push"].contains(&spot.at(-2)))?;
    require(matches!(spot.declared_type(last)[..], ["&", .., "Board"]))?;
    let name = spot.text(last);
    advice(
        format!("`{name}` is only lent to this function, so it cannot be given away"),
        format!("give a copy: `{name}.clone()`"),
    )
}

fn given_away(spot: &Spot) -> Option<Advice> {
    let last = spot.span.end.checked_sub(1)?;
    require(spot.guess(last..last + 1) == Some(Guess::Board))?;
    let takes_a_board = |function: &&Definition| {
        spot.header(function)
            .windows(2)
            .any(|two| two == [":", "Board"])
            && is_passed_to(spot, spot.text(last), function.name)
    };
    let taker = spot.functions.iter().find(takes_a_board)?;
    advice(
        format!(
            "`{}` takes a `Board` for good, so its caller has it no more",
            taker.name
        ),
        format!(
            "on line {}, make that parameter a `&mut Board`, or a `&Board` if it only looks. Whoever owns the board then hands over `&mut board` or `&board`",
            taker.line
        ),
    )
}

/// Whether the file has a call of `function` with the bare `variable` as an argument.
fn is_passed_to(spot: &Spot, variable: &str, function: &str) -> bool {
    (1..spot.tokens.len()).any(|index| {
        spot.text(index) == variable
            && ["(", ","].contains(&spot.text(index - 1))
            && [")", ","].contains(&spot.text(index + 1))
            && spot
                .open_brackets(index)
                .first()
                .is_some_and(|&open| spot.text(open.saturating_sub(1)) == function)
    })
}
