//! A solver that counts: each moment at which it adds to its count, beside the solutions.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use term::text::counted;

use super::full_board::{lost, unfinished};
use super::kind::FindingKind;
use super::model::{Finding, Run};
use super::{decision, words};
use crate::recording::{Effect, ProbeKind, Recording, Shape, Variable};
use crate::search::{Placement, Search, is_within};

/// A moment at which the code counts: a base case that returns a number, or a `count += 1`.
struct Tally {
    step: usize,
    amount: i128,
}

struct Counting<'a> {
    run: Run<'a>,
    search: &'a Search,
    solutions: Vec<Placement>,
    tallies: Vec<Tally>,
    /// The calls of the recursive function that return a count, each with that count.
    counts: Vec<(usize, i128)>,
}

pub(super) fn finding(run: Run, search: &Search, answer: u64) -> Option<Finding> {
    let recording = run.recording;
    let recursive =
        (0..recording.calls.len()).find(|&call| recording.recursive_parent(call).is_some());
    let is_of_the_search = |call: usize| {
        recursive.is_some_and(|other| {
            Rc::ptr_eq(
                &recording.calls[call].function,
                &recording.calls[other].function,
            )
        })
    };
    let count_of = |call: usize| Some((call, recording.calls[call].result.as_ref()?.amount()?));
    let mut counts: Vec<_> = (0..recording.calls.len())
        .filter(|&call| is_of_the_search(call))
        .filter_map(count_of)
        .collect();
    counts.sort_by_key(|&(call, _)| recording.calls[call].steps.end);
    let counting = Counting {
        run,
        search,
        solutions: search.puzzle.solutions(),
        tallies: tallies(recording, &counts, answer.into()),
        counts,
    };
    let findings = [
        counting.wrong_tally(),
        counting.wrong_weight(answer.into()),
        counting.wrong_sum(answer.into()),
        counting.missed(answer.into()),
    ];
    findings
        .into_iter()
        .flatten()
        .min_by_key(|finding| finding.step)
}

fn tallies(recording: &Recording, counts: &[(usize, i128)], answer: i128) -> Vec<Tally> {
    let mut counters = HashMap::new();
    let mut tallies = Vec::new();
    for (index, step) in recording.steps.iter().enumerate() {
        let is_plain = step.kind() == ProbeKind::Statement
            && matches!(
                step.probe.effect,
                Effect::None | Effect::DropsValue | Effect::Returns
            );
        let Some(next) = step.next.filter(|&next| is_plain && next == index + 1) else {
            continue;
        };
        let named = || {
            step.variables
                .iter()
                .filter(|variable| step.probe.names(&variable.name))
        };
        for Variable { name, value } in named() {
            let growth = recording.steps[next]
                .value(name)
                .and_then(|new| Some(new.amount()? - value.amount()?));
            // `total += below` only passes a count on.
            let adds_a_variable = value.number().is_some() && named().count() > 1;
            if let Some(amount @ 1..) = growth
                && !adds_a_variable
                && *counters
                    .entry(name)
                    .or_insert_with(|| is_a_counter(recording, name, answer))
            {
                tallies.push(Tally {
                    step: index,
                    amount,
                });
            }
        }
    }
    let parents: HashSet<usize> = counts
        .iter()
        .filter_map(|&(call, _)| recording.recursive_parent(call))
        .collect();
    for &(call, count) in counts {
        let steps = &recording.calls[call].steps;
        if count > 0
            && !parents.contains(&call)
            && !tallies.iter().any(|tally| steps.contains(&tally.step))
        {
            let amount = count - carried_in(recording, call);
            tallies.push(Tally {
                step: recording.last_step_of(call),
                amount,
            });
        }
    }
    tallies.retain(|tally| tally.amount > 0);
    tallies.sort_by_key(|tally| tally.step);
    tallies
}

/// Whether a variable is what the answer is made of: a number that no test reads, or a list of
/// boards that only grows.
fn is_a_counter(recording: &Recording, name: &str, answer: i128) -> bool {
    let mut values = recording
        .steps
        .iter()
        .rev()
        .filter_map(|step| step.value(name));
    let Some(last) = values.next() else {
        return false;
    };
    let naming = || recording.probes.iter().filter(|probe| probe.names(name));
    match &last.shape {
        Shape::List(items) | Shape::Set(items) => {
            let holds_boards = items
                .iter()
                .all(|item| matches!(item.shape, Shape::Board(_) | Shape::List(_) | Shape::Set(_)));
            holds_boards && answer > 0 && last.amount() == Some(answer)
        }
        _ => {
            let is_returned = naming().any(|probe| probe.effect == Effect::Returns)
                || last.amount() == Some(answer);
            is_returned && naming().all(|probe| probe.kind != ProbeKind::Test)
        }
    }
}

/// The count so far, in code that hands it to each call, as in `count = go(row + 1, count)`.
fn carried_in(recording: &Recording, call: usize) -> i128 {
    let details = &recording.calls[call];
    let is_carried = |name: &&String| {
        let mut statements = recording
            .probes
            .iter()
            .filter(|probe| probe.effect != Effect::Declares);
        statements.any(|probe| probe.assigns(name) && probe.reads.contains(&details.function.name))
    };
    let carried = details.function.parameters.iter().find(is_carried);
    carried
        .and_then(|name| recording.steps[details.steps.start].number(name))
        .unwrap_or(0)
}

impl Counting<'_> {
    /// How many solutions have all the pieces of the placement at `step`.
    fn completions(&self, step: usize) -> i128 {
        let placement = self.search.placement_at(step);
        self.solutions
            .iter()
            .filter(|solution| is_within(placement, solution))
            .count() as i128
    }

    /// Some code builds a full board inside the test that lets a tally run. Gives the last step
    /// that holds that board, or else the tally's own.
    fn judged_at(&self, tally: usize) -> usize {
        let recording = self.run.recording;
        let is_full =
            |&step: &usize| self.search.placement_at(step).len() == self.search.puzzle.size;
        let test = recording.steps[tally]
            .previous
            .map(|test| &recording.steps[test]);
        let helper = test
            .filter(|test| test.kind() == ProbeKind::Test && !is_full(&tally))
            .and_then(|test| test.calls_made.last())
            .filter(|&&call| recording.recursive_parent(call).is_none());
        helper
            .and_then(|&call| recording.calls[call].steps.clone().rfind(is_full))
            .unwrap_or(tally)
    }

    /// The first board that it counts, and should not.
    fn wrong_tally(&self) -> Option<Finding> {
        let (run, search) = (self.run, self.search);
        // For each solution that is counted, the move that had led to it.
        let mut counted_after = HashMap::new();
        self.tallies.iter().find_map(|&Tally { step, amount }| {
            let step = self.judged_at(step);
            let placement = search.placement_at(step);
            if search.puzzle.is_solution(placement) {
                let node = search.node_at[step];
                let arrival = search
                    .moves
                    .iter()
                    .rposition(|made| made.node == node && made.step <= step);
                if *counted_after.entry(node).or_insert(arrival) == arrival {
                    return None;
                }
                let says = "Your function counted this solution a second time.";
                let finding = Finding::new(
                    FindingKind::RepeatsSolution,
                    step,
                    says,
                    "In which two ways does your search reach this board?",
                );
                let last_move = search.moves.iter().rfind(|made| made.step <= step);
                let loops = last_move
                    .into_iter()
                    .flat_map(|made| run.recording.turns_around(made.made_by).take(2));
                let steps = loops
                    .map(|turn| run.recording.turns[turn].steps.start)
                    .chain([step]);
                return Some(
                    finding
                        .quoting(run, steps)
                        .on(search.puzzle.board(placement), &[]),
                );
            }
            if amount == self.completions(step) {
                return None;
            }
            decision::accepted(run, search, step, "counted the board")
                .or_else(|| unfinished(run, search, step, "counted this board"))
        })
    }

    /// It counts each solution once, but as more than 1.
    fn wrong_weight(&self, answer: i128) -> Option<Finding> {
        let &Tally { step, amount } = self.tallies.first()?;
        let (solutions, placement) = (self.solutions.len(), self.search.placement_at(step));
        let counts_each_once =
            self.tallies.len() == solutions && self.search.puzzle.is_solution(placement);
        if amount == 1 || !counts_each_once || answer != amount * solutions as i128 {
            return None;
        }
        let says = format!("Your function counted this solution as {amount}.");
        let finding = Finding::new(
            FindingKind::Miscounts,
            step,
            says,
            "How many placements is one full board?",
        );
        Some(
            finding
                .quoting(self.run, [step])
                .on(self.search.puzzle.board(placement), &[]),
        )
    }

    fn tallied_in(&self, call: usize) -> i128 {
        let steps = &self.run.recording.calls[call].steps;
        self.tallies
            .iter()
            .filter(|tally| steps.contains(&tally.step))
            .map(|tally| tally.amount)
            .sum()
    }

    /// The deepest call whose count is neither what it counted, nor the right one.
    fn wrong_sum(&self, answer: i128) -> Option<Finding> {
        let (run, recording) = (self.run, self.run.recording);
        let (call, count) =
            self.counts
                .iter()
                .copied()
                .chain([(0, answer)])
                .find(|&(call, count)| {
                    let own = count - carried_in(recording, call);
                    own != self.tallied_in(call)
                        && own != self.completions(recording.calls[call].steps.start)
                })?;
        let steps = &recording.calls[call].steps;
        let is_a_child = |&&(other, _): &&(usize, i128)| {
            other != call
                && steps.contains(&recording.calls[other].steps.start)
                && recording
                    .recursive_parent(other)
                    .is_none_or(|parent| parent == call)
        };
        let children: Vec<(usize, i128)> = self.counts.iter().filter(is_a_child).copied().collect();
        let (title, last) = (recording.title(call), recording.last_step_of(call));
        let last_tally = self
            .tallies
            .iter()
            .rfind(|tally| steps.contains(&tally.step));
        let says = if children.is_empty() {
            let tallied = usize::try_from(self.tallied_in(call))
                .ok()
                .filter(|&tallied| tallied > 0)?;
            format!(
                "Your code counted {} while `{title}` ran, but that call returned {count}.",
                counted(tallied, "solution")
            )
        } else {
            let results = words::first_few(
                children
                    .iter()
                    .map(|(_, count)| count.to_string())
                    .collect(),
            );
            let calls = if children.len() == 1 { "call" } else { "calls" };
            format!(
                "`{title}` got {results} from the {calls} that it made, but it returned {count}."
            )
        };
        // A call that found something, and then the last, show best what is done with the counts.
        let telling = children
            .iter()
            .find(|(_, count)| *count > 0)
            .into_iter()
            .chain(children.last());
        let mut quoted: Vec<usize> = telling
            .filter_map(|&(child, _)| recording.calls[child].made_by)
            .collect();
        quoted.reverse();
        if children.is_empty() {
            quoted.extend(last_tally.map(|tally| tally.step));
            quoted.extend(
                last_tally
                    .and_then(|tally| recording.calls[recording.steps[tally.step].call].made_by),
            );
        }
        let question = "How does your code make its result from those numbers?";
        let finding = Finding::new(FindingKind::Miscounts, last, says, question)
            .quoting(run, quoted.into_iter().chain([last]));
        let placement = self.search.placement_at(steps.start);
        Some(if placement.is_empty() {
            finding
        } else {
            finding.on(self.search.puzzle.board(placement), &[])
        })
    }

    /// The first solution that is in no count, because it was not counted or never reached.
    fn missed(&self, answer: i128) -> Option<Finding> {
        let (run, search) = (self.run, self.search);
        let total: i128 = self.tallies.iter().map(|tally| tally.amount).sum();
        // Code that counts half of the solutions and doubles that misses none.
        if answer == self.solutions.len() as i128 || answer > total {
            return None;
        }
        let right_calls = self
            .counts
            .iter()
            .map(|&(call, count)| (run.recording.calls[call].steps.start, count));
        let right_calls = right_calls
            .filter(|&(step, count)| count == self.completions(step))
            .map(|(step, _)| step);
        let nearly_full = self
            .tallies
            .iter()
            .map(|tally| tally.step)
            .filter(|&step| search.placement_at(step).len() + 1 >= search.puzzle.size);
        let settled: Vec<&Placement> = right_calls
            .chain(nearly_full)
            .map(|step| search.placement_at(step))
            .collect();
        let is_missed = |solution: &&Placement| {
            !settled
                .iter()
                .any(|placement| is_within(placement, solution))
        };
        let missed: Vec<&Placement> = self.solutions.iter().filter(is_missed).collect();
        let uncounted = search
            .nodes
            .iter()
            .find(|node| missed.contains(&&*node.placement));
        let uncounted = uncounted.map(|node| {
            lost(
                run,
                search,
                node.first_step,
                "Your function had this solution, but it did not count it.",
            )
        });
        uncounted
            .into_iter()
            .chain(decision::passed_over(run, search, missed.into_iter()))
            .min_by_key(|finding| finding.step)
    }
}
