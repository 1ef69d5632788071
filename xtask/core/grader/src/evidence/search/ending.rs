//! What a search makes of the solutions that it reaches.

use std::collections::HashSet;

use protocol::{Expected, Value};
use term::text::counted;

use super::coverage;
use super::tries::{Search, Try};
use crate::evidence::fact::Fact;
use crate::fact_kind::FactKind;
use crate::run::{CallFailure, PanicKind};

/// What went wrong with the solution that this try made, if it made one.
pub(super) fn at_solution(
    search: &Search,
    index: usize,
    result: &Result<Value, CallFailure>,
) -> Option<Fact> {
    let this = &search.tries[index];
    if !this.is_solution() {
        return None;
    }
    let fact = match result {
        Ok(Value::Option(returned)) => {
            let (instead, asks) = if returned.is_some() {
                (
                    "another board",
                    "was the solution on the board that you return, or on a copy? What happens to its pieces afterwards?",
                )
            } else {
                (
                    "None",
                    "which tests lie between this line and returning the board? Is each the right way round, and does the news get back through every call?",
                )
            };
            Fact::new(
                FactKind::HoldsSolution,
                format!("it had this solution on a board, and returned {instead}"),
                asks,
            )
        }
        Err(CallFailure::Panic(message, _))
            if PanicKind::of(message) == PanicKind::OffTheBoard
                && index + 1 == search.tries.len()
                && search.steps[search.steps.len() - 1].after() == this.after =>
        {
            Fact::new(
                FactKind::PastFullBoard,
                "the board held a whole solution by then, and it went on",
                "what should end the search once every row has a piece? Is that test true here?",
            )
        }
        _ => return None,
    };
    Some(
        fact.at(&this.step.site)
            .on(&this.after, &[this.square], "the last piece"),
    )
}

/// The facts about a search in which no single step is at fault.
pub(super) fn of_sound_search(
    search: &Search,
    expected: &Expected,
    result: &Result<Value, CallFailure>,
) -> Vec<Fact> {
    match (result, expected) {
        (Err(failure), _) if failure.is_timeout() => slowness(search).into_iter().collect(),
        _ if !search.is_complete => Vec::new(),
        (Ok(Value::Number(said)), Expected::Exactly(Value::Number(right))) => {
            of_count(search, *said as usize, *right as usize)
        }
        (Ok(answer), _) if search.tests_as_it_goes => {
            let unfinished = answer.board().map(|board| {
                let says = format!("it never reached a solution, and returned a board with {}", counted(board.pieces().count(), "piece"));
                Fact::new(FactKind::ReturnsUnfinished, says, "how does your code learn that the search failed, and what should it return then?")
            });
            coverage::first_gap(search)
                .into_iter()
                .chain(unfinished)
                .collect()
        }
        _ => Vec::new(),
    }
}

fn of_count(search: &Search, said: usize, right: usize) -> Vec<Fact> {
    let solutions: Vec<&Try> = search
        .tries
        .iter()
        .filter(|this| this.is_solution())
        .collect();
    let mut distinct = HashSet::new();
    let repeats: Vec<&&Try> = solutions
        .iter()
        .filter(|this| !distinct.insert(&this.after))
        .collect();
    let mut facts = Vec::new();
    if said > right
        && let Some(again) = repeats.first()
    {
        let times = solutions
            .iter()
            .filter(|this| this.after == again.after)
            .count();
        let fact = Fact::new(
            FactKind::RepeatsSolution,
            format!("it reached this same solution {times} times"),
            "in how many ways can your search put down the same pieces?",
        );
        facts.push(fact.at(&again.step.site).on(
            &again.after,
            &[again.square],
            "placed last, the second time",
        ));
    }
    let gap = if distinct.len() < right {
        coverage::first_gap(search)
    } else {
        None
    };
    let miscount = (said != solutions.len() && said != distinct.len())
        .then(|| miscount(search, &solutions, said));
    // A count that is higher than what it reached may double half of the search, on purpose.
    let in_order = if said > solutions.len() {
        [miscount, gap]
    } else {
        [gap, miscount]
    };
    facts.extend(in_order.into_iter().flatten());
    facts
}

fn miscount(search: &Search, solutions: &[&Try], said: usize) -> Fact {
    let full = search.tries.iter().filter(|this| this.is_full()).count();
    let reached = counted(solutions.len(), "solution");
    let fact = if full > solutions.len() && (said == full || !search.tests_as_it_goes) {
        Fact::new(
            FactKind::Miscounts,
            format!(
                "it built {}, with {reached} among them, and said {said}",
                counted(full, "full board")
            ),
            "which of those boards does your test let it count?",
        )
    } else {
        Fact::new(
            FactKind::Miscounts,
            format!("its board reached {reached}, and it said {said}"),
            "at which moment is one added to the count, and how does that number get back through each call?",
        )
    };
    match (solutions.first(), search.questions.first()) {
        (_, Some(question)) if !search.tests_as_it_goes => fact.at(&question.step.site),
        (Some(solution), _) => fact.at(&solution.step.site),
        (None, _) => fact,
    }
}

fn slowness(search: &Search) -> Option<Fact> {
    if search.tests_as_it_goes {
        return None;
    }
    let first = search.questions.first()?;
    let fact = Fact::new(
        FactKind::TestsOnlyFullBoards,
        "it asks about threats only once a board is full",
        "when the first two pieces clash, how many boards does it still build on them?",
    );
    Some(fact.at(&first.step.site))
}
