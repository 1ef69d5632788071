//! The right answer to any call, found without a solver: this program is in every handout.

use std::time::Duration;

use anyhow::Result;
use course::{Exercise, Function, Work};
use grader::build::{Goal, Recipe};
use grader::{Cancel, Grader};
use oracle::{AnyPlacement, Piece};
use protocol::{Expected, Mode, Test, Value};

use super::Question;

/// How many placements there are of 0, 1, 2, … pieces: OEIS A000142 and A000170.
#[rustfmt::skip]
const PUBLISHED_COUNTS: [(Piece, &[u64]); 2] = [
    (Piece::Rook, &[
        1, 1, 2, 6, 24, 120, 720, 5040, 40_320, 362_880, 3_628_800, 39_916_800, 479_001_600,
        6_227_020_800, 87_178_291_200, 1_307_674_368_000, 20_922_789_888_000,
        355_687_428_096_000, 6_402_373_705_728_000, 121_645_100_408_832_000,
        2_432_902_008_176_640_000,
    ]),
    (Piece::Queen, &[
        1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184,
        14_772_512, 95_815_104, 666_090_624,
    ]),
];

pub struct Truth<'a> {
    pub grader: &'a Grader,
    pub exercise: &'a Exercise,
    pub key: &'a [Test],
}

impl Truth<'_> {
    /// `None` if this copy of the course cannot know.
    pub fn answer(&self, question: &Question) -> Result<Option<Expected>> {
        let known = by_the_rules(question)
            .or_else(|| self.as_tested(question))
            .or_else(|| self.past_the_tests(question));
        match known {
            Some(expected) => Ok(Some(expected)),
            None => self.as_solved(question),
        }
    }

    /// Whether the exercise asks for this call, as it does for any about a threat.
    pub fn is_required(&self, question: &Question) -> bool {
        question.function.line.is_some() || self.as_tested(question).is_some()
    }

    /// The piece that a function places or counts, if its tests show that.
    pub fn piece(&self, function: &Function) -> Option<Piece> {
        let by_size = self.by_size(function);
        let counted = || published(&by_size).map(|(piece, _)| piece);
        placed(&by_size).or_else(counted)
    }

    fn for_each_call(&self, function: &Function, mut visit: impl FnMut(&[Value], Expected)) {
        let name = &function.tested().name;
        for test in self.key.iter().filter(|test| test.function == *name) {
            test.for_each_call(&mut |arguments, expected| {
                visit(arguments, expected);
                true
            });
        }
    }

    fn as_tested(&self, question: &Question) -> Option<Expected> {
        let mut found = None;
        self.for_each_call(question.function, |arguments, expected| {
            if arguments == question.arguments {
                found = Some(expected);
            }
        });
        found
    }

    /// What the tests expect of a function that takes only a size.
    fn by_size(&self, function: &Function) -> Vec<(usize, Expected)> {
        let mut answers = Vec::new();
        self.for_each_call(function, |arguments, expected| {
            if let [Value::Number(size)] = arguments {
                answers.push((*size as usize, expected));
            }
        });
        answers
    }

    /// A solver's answer for a size that its tests do not reach.
    fn past_the_tests(&self, question: &Question) -> Option<Expected> {
        let size = question.arguments.first()?.number()?;
        let by_size = self.by_size(question.function);
        if let Some(piece) = placed(&by_size) {
            // Every board from 4×4 up has a placement.
            return (size >= 4).then_some(Expected::Placement(AnyPlacement { size, piece }));
        }
        let (_, counts) = published(&by_size)?;
        Some(Expected::Exactly(Value::Number(*counts.get(size)?)))
    }

    /// The solution's answer, in a copy that has solutions.
    fn as_solved(&self, question: &Question) -> Result<Option<Expected>> {
        let course = &self.grader.course;
        let is_solver = self.piece(question.function).is_some();
        // Past the published counts, no solution would finish either.
        let (Ok(dir), false) = (course.solutions_dir(), is_solver) else {
            return Ok(None);
        };
        let (work, cancel) = (Work::read(course, &dir, self.exercise), Cancel::default());
        let recipe = Recipe::new(self.exercise, &work, Goal::Optimised);
        let Ok(program) = self.grader.build(recipe, &cancel)? else {
            return Ok(None);
        };
        let time = Duration::from_secs_f64(course.limits.seconds);
        let (function, arguments) = (question.function, &question.arguments);
        let called = program.call(function, arguments, Mode::Quiet, time, &cancel)?;
        Ok(called.result.ok().map(Expected::Exactly))
    }
}

fn by_the_rules(question: &Question) -> Option<Expected> {
    let (line, board) = (question.function.line?, question.board()?);
    let has_threat = line.attacking_pair(board, question.square()).is_some();
    Some(Expected::Exactly(Value::Bool(has_threat)))
}

fn placed(by_size: &[(usize, Expected)]) -> Option<Piece> {
    by_size.iter().find_map(|(_, expected)| match expected {
        Expected::Placement(wanted) => Some(wanted.piece),
        Expected::Exactly(_) => None,
    })
}

/// The published counts that agree with every test.
fn published(by_size: &[(usize, Expected)]) -> Option<(Piece, &'static [u64])> {
    PUBLISHED_COUNTS.into_iter().find(|(_, counts)| {
        let agrees = |(size, expected): &(usize, Expected)| {
            (counts.get(*size)).is_some_and(|&count| expected.accepts(&Value::Number(count)))
        };
        by_size.iter().any(|(size, _)| *size >= 4) && by_size.iter().all(agrees)
    })
}

#[cfg(test)]
mod tests;
