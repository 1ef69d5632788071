//! What a variable, a loop or a function does not do in Rust, but would in Python or JavaScript.

use super::rule::{Advice, NO_CODE, Rule, advice, require};
use super::spot::Spot;

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "inner-function-captures",
        summary: "an inner function uses a variable from outside it",
        codes: &["E0434"],
        advise: inner_function_captures,
    },
    Rule {
        id: "global-variable",
        summary: "it has a variable outside every function",
        codes: &[NO_CODE],
        advise: global_variable,
    },
    Rule {
        id: "variable-out-of-its-block",
        summary: "it uses a variable outside the block that declares it",
        codes: &["E0425"],
        advise: out_of_its_block,
    },
    Rule {
        id: "no-answer-after-the-loop",
        summary: "it has no answer for when its loop ends",
        codes: &["E0308"],
        advise: no_answer_after_the_loop,
    },
    Rule {
        id: "no-return-type",
        summary: "a function returns a value, but declares no type for it",
        codes: &["E0308"],
        advise: no_return_type,
    },
];

fn inner_function_captures(spot: &Spot) -> Option<Advice> {
    let (variable, function) = (spot.at(0), spot.function()?.name);
    advice(
        format!(
            "a `fn` inside another cannot see that one's variables, such as `{variable}`. A closure can, but cannot call itself"
        ),
        format!(
            "make each a parameter of `{function}`, and hand it on in every call. For one that it changes, put `&mut` before the type"
        ),
    )
}

fn global_variable(spot: &Spot) -> Option<Advice> {
    require(spot.at(0) == "let" && spot.bracket().is_empty())?;
    advice(
        "a variable lives inside a function. A `static` would keep its value from one test's call to the next",
        "move it into your function, and hand it to a helper as `&mut`. Or have the helper return its result",
    )
}

fn out_of_its_block(spot: &Spot) -> Option<Advice> {
    let (name, start) = (spot.at(0), spot.function()?.start);
    let declares =
        |&index: &usize| spot.text(index) == name && ["let", "mut"].contains(&spot.text(index - 1));
    let declared = (1..spot.span.start)
        .rev()
        .take_while(|&index| spot.tokens[index].start > start)
        .find(declares)?;
    let block = *spot
        .open_brackets(declared)
        .iter()
        .find(|&&open| spot.text(open) == "{")?;
    require(!spot.open_brackets(spot.span.start).contains(&block))?;
    advice(
        format!(
            "the `{name}` of line {} ends at the `}}` of its block",
            spot.tokens[declared].line
        ),
        format!(
            "declare it before that block, as `let mut {name};`, and inside only assign to it, with no `let`"
        ),
    )
}

fn no_answer_after_the_loop(spot: &Spot) -> Option<Advice> {
    require(["for", "while"].contains(&spot.at(0)) && spot.is_result())?;
    advice(
        "a loop can end, or never start, without reaching a `return`. Then this function has no answer",
        "give the answer for that case after the loop. Inside it, return only what one turn can settle",
    )
}

fn no_return_type(spot: &Spot) -> Option<Advice> {
    require(spot.callee(spot.span.end.checked_sub(1)?) == Some(spot.at(0)))?;
    let callee = spot
        .functions
        .iter()
        .find(|function| function.name == spot.at(0) && !function.has_result)?;
    advice(
        format!(
            "`{}` does not say that it returns anything, so it gives `()`, which is no value",
            callee.name
        ),
        format!(
            "on line {}, write its type after its parameters, such as `-> bool`",
            callee.line
        ),
    )
}
