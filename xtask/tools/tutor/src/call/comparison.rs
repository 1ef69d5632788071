//! One call of the student's function, beside the right answer.

use std::time::Duration;

use anyhow::Result;
use course::{Exercise, TestLimits, Work};
use grader::finding::{self, Finding, Run};
use grader::message::{Marks, Message, Picture};
use grader::recording::Recording;
use grader::run::{CallFailure, CallOutcome, Program};
use grader::{Grader, explain};
use protocol::{Expected, Mode, Value};
use term::text::printable;

use super::expected::ExpectedAnswers;
use super::function_call::FunctionCall;

#[derive(Clone, Copy, PartialEq)]
pub enum Judgement {
    Right,
    /// A wrong answer, or none.
    Wrong,
    Todo,
    /// The right answer is not known, or the call asked too much to be judged.
    Unknown,
}

pub struct Comparison<'a> {
    exercise: &'a Exercise,
    pub call: FunctionCall<'a>,
    pub outcome: CallOutcome,
    work: &'a Work,
    expected: Option<Expected>,
    is_required: bool,
    /// Whether it had as much time as a test.
    had_full_time: bool,
    limits: TestLimits,
}

impl<'a> Comparison<'a> {
    fn run(
        program: &Program<'a>,
        answers: &ExpectedAnswers,
        call: &FunctionCall<'a>,
        time: Duration,
    ) -> Result<Comparison<'a>> {
        let limits = answers.grader.course().limits;
        let (function, arguments) = (call.function, &call.arguments);
        let outcome = program.call(function, arguments, Mode::Inspect, time)?;
        let expected = answers.answer(call)?;
        Ok(Comparison {
            exercise: program.recipe().exercise,
            work: program.recipe().work,
            call: call.clone(),
            outcome,
            expected,
            is_required: answers.is_required(call),
            had_full_time: time.as_secs_f64() >= limits.seconds,
            limits: TestLimits {
                seconds: time.as_secs_f64(),
                ..limits
            },
        })
    }

    /// The first of these calls that is not right, or else the first of all.
    pub fn most_telling(
        program: &Program<'a>,
        answers: &ExpectedAnswers,
        calls: &[FunctionCall<'a>],
        time: Duration,
    ) -> Result<Comparison<'a>> {
        let first = Comparison::run(program, answers, &calls[0], time)?;
        if first.judgement() == Judgement::Right {
            for call in &calls[1..] {
                let comparison = Comparison::run(program, answers, call, time)?;
                if comparison.judgement() != Judgement::Right {
                    return Ok(comparison);
                }
            }
        }
        Ok(first)
    }

    pub fn judgement(&self) -> Judgement {
        match (&self.outcome.result, &self.expected) {
            (Err(CallFailure::Todo(_)), _) => Judgement::Todo,
            (Ok(answer), Some(expected)) if expected.accepts(answer) => Judgement::Right,
            (_, None) => Judgement::Unknown,
            (Err(failure), _)
                if failure.is_timeout() && !(self.is_required && self.had_full_time) =>
            {
                Judgement::Unknown
            }
            _ => Judgement::Wrong,
        }
    }

    /// The same call, step by step. `None` if it cannot be recorded.
    pub fn record(&self, grader: &Grader) -> Result<Option<Recording>> {
        let FunctionCall {
            function,
            arguments,
        } = &self.call;
        let recording = grader.with_recorder(self.exercise, self.work, |recorder| {
            recorder.repeat(function, arguments, &self.outcome.result)
        })?;
        Ok(recording.flatten())
    }

    /// The first wrong step in the call's recording, unless its answer is right.
    pub fn finding(&self, recording: &Recording) -> Option<Finding> {
        if matches!(self.judgement(), Judgement::Right | Judgement::Todo) {
            return None;
        }
        finding::first_wrong_step(Run {
            function: self.call.function,
            arguments: &self.call.arguments,
            expected: self.expected.as_ref()?,
            result: &self.outcome.result,
            recording,
        })
    }

    /// What happened, with a picture.
    pub fn message(&self, finding: Option<&Finding>) -> Message {
        let (function, arguments) = (&self.call.function_as_written(), &self.call.arguments);
        let result = &self.outcome.result;
        let mut message = match result {
            Ok(answer) if self.judgement() != Judgement::Wrong => self.answered(answer),
            _ => explain::what_happened(
                function,
                arguments,
                self.expected.as_ref(),
                result,
                self.work,
                self.limits,
            ),
        };
        if result.is_err()
            && self.judgement() == Judgement::Unknown
            && !self.call.is_of_own_function()
            && !self.is_required
        {
            let excuse = "No test makes this call, so it may ask more than the exercise does.";
            message.notes.insert(0, excuse.to_string());
        }
        if let Some(finding) = finding {
            explain::show_finding(&mut message, finding, self.work);
        }
        message
    }

    /// For an answer that is not known to be wrong.
    fn answered(&self, answer: &Value) -> Message {
        let FunctionCall {
            function,
            arguments,
        } = &self.call;
        let mut message = match answer {
            Value::Text(words) if self.call.is_of_own_function() => {
                Message::new(format!("{} {}", self.call.title(), printable(words)))
            }
            _ => {
                let shown = explain::answer(function, arguments, answer);
                let (fact, note) = match self.expected {
                    Some(_) => (
                        "gave a right answer",
                        "No test makes this call, so \"right\" means the same as the \
                         solution. The stub says which arguments make sense.",
                    ),
                    None => (
                        "gave an answer",
                        "This copy of the course does not know the right answer to this call.",
                    ),
                };
                let mut message = Message::new(match answer.board() {
                    Some(_) => format!("{} {fact}.", function.name()),
                    None => format!("{} {fact}: {shown}", function.name()),
                });
                let is_size = matches!(arguments[..], [Value::Number(_)]);
                if self.expected.is_none() || !(self.is_required || is_size) {
                    message = message.note(note);
                }
                message
            }
        };
        let drawn = |board| Picture::board(board, Marks::default(), "your function returned this");
        message.pictures.extend(explain::given(function, arguments));
        message.pictures.extend(answer.board().map(drawn));
        message
    }
}
