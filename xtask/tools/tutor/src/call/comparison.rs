//! One call of the student's function, beside the right answer.

use std::time::Duration;

use anyhow::Result;
use course::TestLimits;
use grader::Cancel;
use grader::explain::{self, rust_text};
use grader::message::{Detail, Marks, Message, Picture};
use grader::run::Program;
use grader::run::{CallFailure, CallOutcome};
use protocol::{Expected, Mode, Value};

use super::expected::ExpectedAnswers;
use super::question::Question;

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
    pub question: Question<'a>,
    pub outcome: CallOutcome,
    expected: Option<Expected>,
    is_required: bool,
    limits: TestLimits,
}

impl<'a> Comparison<'a> {
    pub fn run(
        program: &Program,
        answers: &ExpectedAnswers,
        question: &Question<'a>,
        mode: Mode,
    ) -> Result<Comparison<'a>> {
        let limits = answers.grader.course().limits;
        let time = Duration::from_secs_f64(limits.seconds);
        let (function, arguments) = (question.function, &question.arguments);
        Ok(Comparison {
            outcome: program.call(function, arguments, mode, time, &Cancel::default())?,
            expected: answers.answer(question)?,
            is_required: answers.is_required(question),
            question: question.clone(),
            limits,
        })
    }

    /// The first of these calls that is not right, or else the first of all.
    pub fn most_telling(
        program: &Program,
        answers: &ExpectedAnswers,
        questions: &[Question<'a>],
        mode: Mode,
    ) -> Result<Comparison<'a>> {
        let first = Comparison::run(program, answers, &questions[0], mode)?;
        if first.judgement() == Judgement::Right {
            for question in &questions[1..] {
                let comparison = Comparison::run(program, answers, question, mode)?;
                if comparison.judgement() != Judgement::Right {
                    return Ok(comparison);
                }
            }
        }
        Ok(first)
    }

    pub fn judgement(&self) -> Judgement {
        match (&self.outcome.result, &self.expected) {
            _ if self.outcome.is_trace_cut => Judgement::Unknown,
            (Err(CallFailure::Todo(_)), _) => Judgement::Todo,
            (Ok(answer), Some(expected)) if expected.accepts(answer) => Judgement::Right,
            (_, None) => Judgement::Unknown,
            (Err(failure), _) if failure.is_timeout() && !self.is_required => Judgement::Unknown,
            _ => Judgement::Wrong,
        }
    }

    /// What happened, with a picture, and both answers.
    pub fn message(&self) -> Message {
        let (function, arguments) = (self.question.function, &self.question.arguments);
        let name = function.name();
        let given = explain::given_board(function, arguments);
        let mut message = match (&self.outcome.result, &self.expected) {
            (Ok(answer), Some(expected)) if !expected.accepts(answer) => {
                explain::wrong_answer(function, arguments, expected, answer)
            }
            (Ok(answer), expected) => {
                let mut message = match expected {
                    Some(_) => Message::new(format!("{name} gave a right answer")),
                    None => Message::new(format!("{name} gave an answer")).note(
                        "this copy of the course does not know the right answer to this call",
                    ),
                };
                let is_size = matches!(arguments[..], [Value::Number(_)]);
                if expected.is_some() && !self.is_required && !is_size {
                    message = message.note(
                        "no test makes this call, so \"right\" means the same as the solution. \
                         The stub says which arguments make sense",
                    );
                }
                let drawn =
                    |board| Picture::board(board, Marks::default(), "the board that it returned");
                let pictures = given.into_iter().chain(answer.board().map(drawn));
                message.pictures.extend(pictures);
                message
            }
            (Err(failure), _) => {
                let mut message = explain::call_failure(name, failure, self.limits);
                if self.judgement() == Judgement::Unknown {
                    let excuse =
                        "no test makes this call, so it may ask more than the exercise does";
                    message.notes.insert(0, excuse.to_string());
                }
                message.pictures.extend(given);
                message
            }
        };
        let expected = self.expected.as_ref().map(|expected| match expected {
            Expected::Placement(_) => "Some of any valid placement".to_string(),
            exact => rust_text::expected(exact),
        });
        let actual = self.outcome.result.as_ref().ok().map(rust_text::value);
        let details = [expected.map(Detail::Expected), actual.map(Detail::Actual)];
        message.details.splice(..0, details.into_iter().flatten());
        message
    }
}
