//! A solver's answers side by side as n grows, and what is true of the wrong ones.

use course::Kind;
use oracle::Flaw;
use protocol::{Expected, Value};
use term::text::listed;

use crate::evidence::a_line;
use crate::message::{Count, Picture};
use crate::run::{FunctionResults, TestOutcome};

/// One test that made one call with only a size.
struct Entry {
    n: usize,
    expected: Expected,
    /// `None` if the call did not return, or returned one of many right answers.
    actual: Option<Value>,
    /// `None` if the test did not finish.
    is_right: Option<bool>,
}

impl Entry {
    /// The student's count and the right one.
    fn counts(&self) -> Option<(u128, u128)> {
        match (&self.actual, &self.expected) {
            (Some(Value::Number(said)), Expected::Exactly(Value::Number(right))) => {
                Some((u128::from(*said), u128::from(*right)))
            }
            _ => None,
        }
    }
}

/// Empty for a function that takes more than a size.
pub(super) struct Sizes(Vec<Entry>);

impl Sizes {
    pub(super) fn of(results: &FunctionResults) -> Sizes {
        let mut entries = Vec::new();
        for (test, outcome) in results.outcomes.iter().filter(|(test, _)| test.length == 1) {
            if let Some((arguments, expected)) = marking::call_at(test, 0)
                && let [Value::Number(n)] = arguments[..]
            {
                let (actual, is_right) = match (outcome, &expected) {
                    (TestOutcome::Passed(_), Expected::Exactly(right)) => {
                        (Some(right.clone()), Some(true))
                    }
                    (TestOutcome::Passed(_), _) => (None, Some(true)),
                    (TestOutcome::Failed(_, failure), _) => {
                        (failure.result.clone().ok(), Some(false))
                    }
                    _ => (None, None),
                };
                let n = n as usize;
                entries.push(Entry {
                    n,
                    expected,
                    actual,
                    is_right,
                });
            }
        }
        entries.sort_by_key(|entry| entry.n);
        Sizes(entries)
    }

    /// The student's counts beside the right ones, if it is a function that counts.
    pub(super) fn counts(&self) -> Option<Picture> {
        let mut counts = Vec::new();
        for entry in &self.0 {
            let Expected::Exactly(Value::Number(expected)) = entry.expected else {
                return None;
            };
            counts.push(Count {
                n: entry.n,
                actual: entry.counts().map(|(said, _)| said as u64),
                expected,
                has_failed: entry.is_right == Some(false),
            });
        }
        (!counts.is_empty()).then_some(Picture::Counts(counts))
    }

    /// "it is right up to n = 3", if it is.
    pub(super) fn progress(&self) -> Option<String> {
        let right = self
            .0
            .iter()
            .take_while(|entry| entry.is_right == Some(true));
        Some(match right.last()?.n {
            0 => "it is right for n = 0".to_string(),
            n => format!("it is right up to n = {n}"),
        })
    }

    fn with(&self, is_right: Option<bool>) -> Vec<&Entry> {
        self.0
            .iter()
            .filter(|entry| entry.is_right == is_right)
            .collect()
    }

    /// The sizes for which it is right.
    pub(super) fn extent(&self) -> Option<String> {
        let wrong = self.with(Some(false));
        let first = wrong.first()?;
        let is_complete = self.with(None).is_empty();
        let right = self.with(Some(true));
        if !is_complete || right.iter().all(|entry| entry.n < first.n) {
            self.progress()
        } else if wrong.len() >= 3 && wrong.iter().all(|entry| entry.n % 2 == first.n % 2) {
            Some(format!(
                "it only goes wrong when n is {}",
                ["even", "odd"][first.n % 2]
            ))
        } else if right.len() < wrong.len() {
            Some(format!(
                "it is right only for n = {}",
                listed(right.iter().map(|entry| entry.n))
            ))
        } else {
            Some(format!(
                "it only goes wrong for n = {}",
                listed(wrong.iter().map(|entry| entry.n))
            ))
        }
    }

    /// Sentences that are true of all its answers.
    pub(super) fn findings(&self, kind: Kind) -> Vec<String> {
        let wrong = self.with(Some(false));
        let mut findings: Vec<String> = self.extent().into_iter().collect();
        if wrong.len() >= 2 {
            let is_solver = kind != Kind::Other;
            match self.count_finding(&wrong, is_solver) {
                None if is_solver => findings.extend(placement_finding(&wrong)),
                finding => findings.extend(finding),
            }
        }
        findings
    }

    fn count_finding(&self, wrong: &[&Entry], is_solver: bool) -> Option<String> {
        let counts: Vec<(u128, u128)> = wrong.iter().map(|e| e.counts()).collect::<Option<_>>()?;
        let all = |holds: &dyn Fn(u128, u128) -> bool| counts.iter().all(|&(a, b)| holds(a, b));
        let (said, right) = counts[0];
        let factor = said.checked_div(right).unwrap_or(0);
        let right_for = |n: usize| Some(self.0.iter().find(|entry| entry.n == n)?.counts()?.1);
        let is_for_one_less = |entry: &&Entry| {
            entry.n == 0 || right_for(entry.n - 1) == entry.counts().map(|(said, _)| said)
        };
        let finding = if all(&|said, _| said == 0) {
            "is 0".to_string()
        } else if wrong.len() >= 3 && wrong.iter().all(is_for_one_less) {
            let from = if wrong[0].n == 0 {
                "from n = 1 on "
            } else {
                ""
            };
            format!("{from}is the right one for n - 1")
        } else if all(&|a, b| a + right == b + said) {
            let side = if said > right { "high" } else { "low" };
            format!("is too {side} by {}", said.abs_diff(right))
        } else if all(&|said, right| said == factor * right) {
            format!("is {factor} times the right one")
        } else if is_solver && all(&|said, right| said > right) {
            "is too high: it counts something that is no solution, or counts one twice".to_string()
        } else if is_solver && all(&|said, right| said < right) {
            "is too low: some solutions are never counted".to_string()
        } else {
            return None;
        };
        Some(format!("every wrong count {finding}"))
    }
}

fn placement_finding(wrong: &[&Entry]) -> Option<String> {
    if wrong
        .iter()
        .all(|entry| entry.actual == Some(Value::Option(None)))
    {
        return Some("it never returns a bad board, but gives up when there is a good one".into());
    }
    let mut flaws = Vec::new();
    for entry in wrong {
        if let Expected::Placement(wanted) = entry.expected {
            flaws.extend(
                wanted
                    .flaws(entry.actual.as_ref()?.board()?)
                    .into_iter()
                    .map(|flaw| match flaw {
                        Flaw::Size(_) => "the size is wrong".to_string(),
                        Flaw::Pieces(count) if count < wanted.size => {
                            "pieces are missing".to_string()
                        }
                        Flaw::Pieces(_) => "there are too many pieces".to_string(),
                        Flaw::Attack(line, _) => format!("pieces share {}", a_line(line)),
                    }),
            );
        }
    }
    flaws.sort();
    flaws.dedup();
    (1..=2).contains(&flaws.len()).then(|| {
        format!(
            "all that is ever wrong with its boards is that {}",
            flaws.join(", or that ")
        )
    })
}
