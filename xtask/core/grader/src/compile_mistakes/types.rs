//! A value of one type where another is needed.

use super::guess::{Declaration, Guess};
use super::rule::{Advice, NO_CODE, Rule, advice, require};
use super::spot::Spot;

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "function-lent-again",
        summary: "it hands on a closure with another `&` at each level",
        codes: &[NO_CODE, "E0275"],
        advise: function_lent_again,
    },
    Rule {
        id: "operator-on-a-diagram",
        summary: "it combines diagrams with an operator",
        codes: &["E0308", "E0369", "E0600"],
        advise: operator_on_a_diagram,
    },
    Rule {
        id: "slice-cloned",
        summary: "it clones a slice where it needs a `Vec`",
        codes: &["E0308", "E0594", "E0596", "E0599"],
        advise: slice_cloned,
    },
    Rule {
        id: "reference-assigned-to",
        summary: "it assigns to a reference, not to what that refers to",
        codes: &["E0308"],
        advise: reference_assigned_to,
    },
    Rule {
        id: "option-unopened",
        summary: "it uses an `Option` without opening it",
        codes: &["E0308", "E0277", "E0368", "E0369", "E0608"],
        advise: option_unopened,
    },
    Rule {
        id: "index-is-a-reference",
        summary: "it indexes with a reference to a number",
        codes: &["E0277"],
        advise: index_is_a_reference,
    },
    Rule {
        id: "control-flow-without-a-value",
        summary: "it has a `ControlFlow` with no `(())`",
        codes: &["E0308", "E0061", "E0532", "E0533"],
        advise: control_flow_without_a_value,
    },
    Rule {
        id: "negative-usize",
        summary: "it makes a `usize` negative",
        codes: &["E0277", "E0599", "E0600"],
        advise: negative_usize,
    },
    Rule {
        id: "signed-and-usize",
        summary: "it mixes signed numbers with `usize`",
        codes: &["E0308", "E0277"],
        advise: signed_and_usize,
    },
    Rule {
        id: "u64-and-usize",
        summary: "it mixes `u64` with `usize`",
        codes: &["E0308", "E0277"],
        advise: u64_and_usize,
    },
];

fn function_lent_again(spot: &Spot) -> Option<Advice> {
    require(spot.at(0) == spot.function()?.name)?;
    let is_lent_again = |&index: &usize| {
        spot.text(index - 1) == "&" && spot.declared_type(index).starts_with(&["&", "impl"])
    };
    let name = spot.text(spot.span.clone().skip(1).find(is_lent_again)?);
    advice(
        format!(
            "`{name}` is a reference already. With another `&` at each level, the recursion needs types without end"
        ),
        format!("hand on each function by its plain name, such as `{name}`"),
    )
}

fn operator_on_a_diagram(spot: &Spot) -> Option<Advice> {
    let is_operator = |word| ["&", "|", "!"].contains(&word);
    let is_beside_one =
        is_operator(spot.after_span()) || [spot.at(-2), spot.at(-1)].into_iter().all(is_operator);
    let is_an_operand = is_beside_one && spot.guess(spot.span.clone()) == Some(Guess::Bdd);
    let is_the_operator = (spot.at(0) == "!" || (spot.span.len() == 1 && is_operator(spot.at(0))))
        && spot.guesses_on_line().contains(&Guess::Bdd);
    require(is_an_operand || is_the_operator)?;
    advice(
        "a `Bdd` is a formula and a `BddVariable` is a name in one. Neither is a `bool`, so `&&`, `||` and `!` do not apply",
        "`set.mk_var(v)` makes a formula of a variable. Join formulas with `a.and(&b)`, `a.or(&b)` and `a.not()`",
    )
}

/// The tokens that the variable at `index` starts as, if they begin with a borrowed parameter.
fn made_from_a_reference(spot: &Spot, index: usize) -> Option<(usize, usize)> {
    let Declaration::Initialised(value) = spot.declaration(index)? else {
        return None;
    };
    require(spot.declared_type(value.start).first() == Some(&"&"))?;
    Some((value.start, value.len()))
}

fn slice_cloned(spot: &Spot) -> Option<Advice> {
    let variable = if spot.at(-1) == "." {
        spot.span.start.checked_sub(2)?
    } else {
        spot.span.start
    };
    let (start, length) = made_from_a_reference(spot, variable)?;
    let is_alias = length == 1 || spot.words(start + 1..start + length) == [".", "clone", "(", ")"];
    require(is_alias && spot.declared_type(start).starts_with(&["&", "["]))?;
    let name = spot.text(start);
    advice(
        format!(
            "`{name}` is a borrowed slice, so line {} copies only the reference, not the list",
            spot.tokens[start].line
        ),
        format!("write `{name}.to_vec()` there, for a list of your own"),
    )
}

fn reference_assigned_to(spot: &Spot) -> Option<Advice> {
    require(spot.at(-1) == "=" && spot.after_span() == ";")?;
    let (start, length) = made_from_a_reference(spot, spot.span.start.checked_sub(2)?)?;
    require(length == 1)?;
    let name = spot.text(start);
    advice(
        format!(
            "`{}` starts as `{name}`, which is a reference. So it cannot hold a new value of its own",
            spot.at(-2)
        ),
        format!(
            "on line {}, start it as `{name}.clone()`",
            spot.tokens[start].line
        ),
    )
}

fn option_unopened(spot: &Spot) -> Option<Advice> {
    let is_operator = spot.span.len() <= 2 && !spot.at(0).starts_with(char::is_alphanumeric);
    let is_option = if is_operator {
        [spot.guess_at(-1), spot.guess_at(spot.span.len() as isize)].contains(&Some(Guess::Option))
    } else {
        spot.guess(spot.span.clone()) == Some(Guess::Option)
    };
    let is_returned_as_one = spot.is_result() && spot.returns(spot.function()?) == Some("Option");
    // One that ends a block may only lack a `return` or a `;`.
    require(is_option && !is_returned_as_one && spot.after_span() != "}" && spot.at(-2) != "Some")?;
    advice(
        "this is an `Option`: either `Some(value)` or `None`. The value must be taken out before it is used",
        "where you get it, write `let Some(name) = … else { … };`. The `else` is what happens when there is none, and ends in `break`, `continue` or `return`",
    )
}

fn index_is_a_reference(spot: &Spot) -> Option<Advice> {
    let name = spot.at(0);
    require([spot.at(-1), spot.at(1)] == ["[", "]"])?;
    let start =
        (0..spot.span.start).rfind(|&index| spot.words(index..index + 3) == ["for", name, "in"])?;
    let list = start + 3;
    let is_borrowed = spot.text(list) == "&" || spot.declared_type(list).starts_with(&["&", "["]);
    require(
        (is_borrowed && [spot.text(list + 1), spot.text(list + 2)].contains(&"{"))
            || spot.words(list + 1..list + 6) == [".", "iter", "(", ")", "{"],
    )?;
    advice(
        format!(
            "a loop over a borrowed list only lends each item, so `{name}` is a reference, and an index must be a number"
        ),
        format!(
            "on line {}, write `for &{name} in`",
            spot.tokens[start].line
        ),
    )
}

fn control_flow_without_a_value(spot: &Spot) -> Option<Advice> {
    let [.., "ControlFlow", ":", ":", name @ ("Break" | "Continue")] =
        spot.words(spot.span.clone())[..]
    else {
        return None;
    };
    require(spot.after_span() != "(" || spot.text(spot.span.end + 1) == ")")?;
    advice(
        format!("`{name}` holds a value. Here that is `()`, which stands for nothing"),
        format!("write `ControlFlow::{name}(())`"),
    )
}

fn negative_usize(spot: &Spot) -> Option<Advice> {
    let guesses = spot.guesses_on_line();
    if [spot.at(-1), spot.at(0)] == [".", "abs"]
        && guesses.contains(&Guess::Usize)
        && !guesses.contains(&Guess::Signed)
    {
        return advice(
            "a `usize` is never negative, so it has no `abs`, and `a - b` panics if b is larger",
            "for the distance between two, write `a.abs_diff(b)`",
        );
    }
    require(
        spot.at(0) == "-"
            && spot.span.len() == 2
            && spot.at(1).parse::<u64>().is_ok()
            && spot.at(-1) != "[",
    )?;
    advice(
        "rows, columns and indexes are `usize`, which has no negative numbers",
        "to step back, test `x > 0` and then subtract. For \"none yet\", use an `Option`",
    )
}

fn signed_and_usize(spot: &Spot) -> Option<Advice> {
    let guesses = spot.guesses_on_line();
    let own = spot.guess(spot.span.clone());
    let brackets = spot.open_brackets(spot.span.start);
    let callee = brackets
        .first()
        .map_or("", |&open| spot.text(open.saturating_sub(1)));
    let is_a_coordinate =
        ["is_occupied", "place", "remove"].contains(&callee) || spot.bracket() == "[";
    let is_a_method = ["is_occupied", "place", "remove"].contains(&spot.at(0))
        && guesses.contains(&Guess::Signed);
    let is_a_number = matches!(own, Some(Guess::Signed | Guess::Usize));
    let is_mixed =
        is_a_number && guesses.contains(&Guess::Signed) && guesses.contains(&Guess::Usize);
    require((own == Some(Guess::Signed) && is_a_coordinate) || is_a_method || is_mixed)?;
    advice(
        "rows, columns and sizes are `usize`, and Rust never mixes that with a signed number",
        "convert with `as`: do the sums and comparisons in the signed type, check that the result is 0 or more, and only then use it `as usize`",
    )
}

fn u64_and_usize(spot: &Spot) -> Option<Advice> {
    let returns_u64 = spot.returns(spot.function()?) == Some("u64");
    let guesses = spot.guesses_on_line();
    let own = spot.guess(spot.span.clone());
    let is_returned = returns_u64 && own == Some(Guess::Usize) && spot.is_result();
    let is_totalled = returns_u64
        && spot
            .line_words()
            .iter()
            .any(|word| ["sum", "product"].contains(word))
        && (own == Some(Guess::Usize) || ["sum", "product"].contains(&spot.at(0)))
        && guesses.contains(&Guess::Usize);
    let is_mixed = matches!(own, Some(Guess::U64 | Guess::Usize))
        && guesses.contains(&Guess::U64)
        && guesses.contains(&Guess::Usize);
    require(is_returned || is_totalled || is_mixed)?;
    advice(
        "a count here is a `u64`, and a size is a `usize`. Rust never converts between them by itself",
        "convert the `usize` with `as u64`, as in `n as u64`",
    )
}
