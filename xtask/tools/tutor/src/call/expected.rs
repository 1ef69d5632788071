//! The right answer to any call, found without a solver: this program is in every handout.

use anyhow::Result;
use course::{Exercise, Kind};
use grader::{Build, Grader, Profile, Recipe};
use oracle::{AnyPlacement, Piece};
use protocol::{Expected, Mode, Test, Value};

use super::function_call::FunctionCall;

/// How many placements there are of 0, 1, 2, … queens: OEIS A000170.
const QUEEN_COUNTS: [u64; 19] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
];

pub struct ExpectedAnswers<'a> {
    pub grader: &'a Grader,
    pub exercise: &'a Exercise,
    pub tests: &'a [Test],
}

impl ExpectedAnswers<'_> {
    /// `None` if this copy of the course cannot know.
    pub fn answer(&self, call: &FunctionCall) -> Result<Option<Expected>> {
        let size = call.arguments.first().and_then(Value::number);
        Ok(match call.function.kind {
            Kind::Threat(line) => call.board().map(|board| {
                let has_threat = line.attacking_pair(board, call.square()).is_some();
                Expected::Exactly(Value::Bool(has_threat))
            }),
            Kind::Find(piece) => self
                .as_tested(call)
                .or_else(|| Some(placement(piece, size?))),
            Kind::Count(piece) => self.as_tested(call).or_else(|| count(piece, size?)),
            Kind::Other if call.is_of_own_function() => None,
            Kind::Task(_) | Kind::Other => match self.as_tested(call) {
                Some(expected) => Some(expected),
                None => self.as_solved(call)?,
            },
        })
    }

    /// Whether the exercise asks for this call, as it does for any about a threat.
    pub fn is_required(&self, call: &FunctionCall) -> bool {
        call.function.is_threat() || self.as_tested(call).is_some()
    }

    fn as_tested(&self, call: &FunctionCall) -> Option<Expected> {
        let mut found = None;
        for test in grader::tests_of(call.function, self.tests) {
            test.for_each_call(&mut |arguments, expected| {
                if arguments == call.arguments {
                    found = Some(expected);
                }
                true
            });
        }
        found
    }

    /// The solution's answer, in a copy that has solutions.
    fn as_solved(&self, call: &FunctionCall) -> Result<Option<Expected>> {
        let course = self.grader.course();
        let Ok(dir) = course.solutions_dir() else {
            return Ok(None);
        };
        let work = course.work(&dir, self.exercise);
        let recipe = Recipe::new(self.exercise, &work, Profile::Opt3);
        let Build::Built(program) = self.grader.build(recipe)? else {
            return Ok(None);
        };
        let time = course.limits.time();
        let outcome = program.call(call.function, &call.arguments, Mode::Quiet, time)?;
        Ok(outcome.result.ok().map(Expected::Exactly))
    }
}

fn placement(piece: Piece, size: usize) -> Expected {
    if piece == Piece::Queen && matches!(size, 2 | 3) {
        Expected::Exactly(Value::Option(None))
    } else {
        Expected::Placement(AnyPlacement { size, piece })
    }
}

fn count(piece: Piece, size: usize) -> Option<Expected> {
    let count = match piece {
        Piece::Rook => (1..=size as u64).try_fold(1, u64::checked_mul)?,
        Piece::Queen => *QUEEN_COUNTS.get(size)?,
    };
    Some(Expected::Exactly(Value::Number(count)))
}
