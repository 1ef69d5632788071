//! One call of the student's function, beside the right answer.

use std::time::Duration;

use anyhow::Result;
use course::Limits;
use grader::Cancel;
use grader::build::Program;
use grader::explain::drawing::{Marks, draw};
use grader::explain::{Message, mishap, rust_text, wrong};
use grader::run::{Called, Mishap};
use protocol::{Expected, Mode, Value};

use super::{Question, Truth};

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Right,
    /// A wrong answer, or none.
    Wrong,
    Todo,
    /// The right answer is not known, or the call asked too much to be judged.
    Unknown,
}

pub struct Trial<'a> {
    pub question: Question<'a>,
    pub called: Called,
    expected: Option<Expected>,
    is_required: bool,
    limits: Limits,
}

impl<'a> Trial<'a> {
    pub fn run(
        program: &Program,
        truth: &Truth,
        question: &Question<'a>,
        mode: Mode,
    ) -> Result<Trial<'a>> {
        let limits = truth.grader.course.limits;
        let time = Duration::from_secs_f64(limits.seconds);
        let (function, arguments) = (question.function, &question.arguments);
        Ok(Trial {
            called: program.call(function, arguments, mode, time, &Cancel::default())?,
            expected: truth.answer(question)?,
            is_required: truth.is_required(question),
            question: question.clone(),
            limits,
        })
    }

    /// The first of these calls that is not right, or else the first of all.
    pub fn most_telling(
        program: &Program,
        truth: &Truth,
        questions: &[Question<'a>],
        mode: Mode,
    ) -> Result<Trial<'a>> {
        let first = Trial::run(program, truth, &questions[0], mode)?;
        if first.outcome() == Outcome::Right {
            for question in &questions[1..] {
                let trial = Trial::run(program, truth, question, mode)?;
                if trial.outcome() != Outcome::Right {
                    return Ok(trial);
                }
            }
        }
        Ok(first)
    }

    pub fn outcome(&self) -> Outcome {
        match (&self.called.result, &self.expected) {
            _ if self.called.is_trace_cut => Outcome::Unknown,
            (Err(Mishap::Todo(_)), _) => Outcome::Todo,
            (Ok(answer), Some(expected)) if expected.accepts(answer) => Outcome::Right,
            (_, None) => Outcome::Unknown,
            (Err(mishap), _) if mishap.is_timeout() && !self.is_required => Outcome::Unknown,
            _ => Outcome::Wrong,
        }
    }

    /// What happened, with a picture, and both answers.
    pub fn message(&self) -> Message {
        let (function, arguments) = (self.question.function, &self.question.arguments);
        let name = function.name();
        let given = wrong::question(function, arguments);
        let mut message = match (&self.called.result, &self.expected) {
            (Ok(answer), Some(expected)) if !expected.accepts(answer) => {
                wrong::answer(function, arguments, expected, answer)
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
                let drawn = |board| draw(board, Marks::default(), "the board that it returned");
                let pictures = given.into_iter().chain(answer.board().map(drawn));
                message.pictures.extend(pictures);
                message
            }
            (Err(mishap), _) => {
                let mut message = mishap::explain(name, mishap, self.limits);
                if self.outcome() == Outcome::Unknown {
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
        let actual = self.called.result.as_ref().ok().map(rust_text::value);
        let lines = [("expected", expected), ("actual", actual)].into_iter();
        let lines = lines.filter_map(|(label, text)| Some(rust_text::detail(label, &text?)));
        message.details.splice(..0, lines);
        message
    }
}
