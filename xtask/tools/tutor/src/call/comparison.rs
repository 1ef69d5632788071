//! One call of the student's function, beside the right answer.

use std::time::Duration;

use anyhow::Result;
use course::{Exercise, TestLimits, Work};
use grader::Cancel;
use grader::evidence::{Fact, facts_of_call};
use grader::explain;
use grader::message::{Detail, Marks, Message, Picture};
use grader::run::{CallFailure, CallOutcome, Program, recording_mode};
use protocol::{Expected, Value};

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
    pub exercise: &'a Exercise,
    pub question: Question<'a>,
    pub outcome: CallOutcome,
    /// If it did not give the right answer, what it did.
    pub facts: Vec<Fact>,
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
        question: &Question<'a>,
        time: Duration,
    ) -> Result<Comparison<'a>> {
        let limits = answers.grader.course().limits;
        let (function, arguments) = (question.function, &question.arguments);
        let outcome = program.call(
            function,
            arguments,
            recording_mode(function),
            time,
            &Cancel::default(),
        )?;
        let expected = answers.answer(question)?;
        let facts = match (&expected, &outcome.result) {
            (None, _) | (_, Err(CallFailure::Todo(_))) => Vec::new(),
            (Some(expected), Ok(answer)) if expected.accepts(answer) => Vec::new(),
            (Some(expected), _) => facts_of_call(program, function, arguments, expected, &outcome)?,
        };
        Ok(Comparison {
            exercise: program.recipe().exercise,
            work: program.recipe().work,
            question: question.clone(),
            outcome,
            facts,
            expected,
            is_required: answers.is_required(question),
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
        questions: &[Question<'a>],
        time: Duration,
    ) -> Result<Comparison<'a>> {
        let first = Comparison::run(program, answers, &questions[0], time)?;
        if first.judgement() == Judgement::Right {
            for question in &questions[1..] {
                let comparison = Comparison::run(program, answers, question, time)?;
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

    /// What happened, with a picture, and both answers.
    pub fn message(&self) -> Message {
        let (function, arguments) = (self.question.function, &self.question.arguments);
        let name = function.name();
        let given = explain::given(function, arguments);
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
                let mut message = explain::call_failure(name, failure, self.work, self.limits);
                if self.judgement() == Judgement::Unknown && !self.is_required {
                    let excuse =
                        "no test makes this call, so it may ask more than the exercise does";
                    message.notes.insert(0, excuse.to_string());
                }
                if let CallFailure::Panic(_, Some(site)) = failure {
                    message
                        .pictures
                        .push(Picture::Line(explain::excerpt(site, self.work)));
                }
                message.pictures.extend(given);
                message
            }
        };
        let expected = self.expected.as_ref().map(|expected| match expected {
            Expected::Placement(_) => "Some of any valid placement".to_string(),
            Expected::Exactly(answer) => explain::answer(function, arguments, answer),
        });
        let actual = self
            .outcome
            .result
            .as_ref()
            .ok()
            .map(|answer| explain::answer(function, arguments, answer));
        let details = [expected.map(Detail::Expected), actual.map(Detail::Actual)];
        message.details.splice(..0, details.into_iter().flatten());
        explain::show_facts(&mut message, &self.facts, self.work);
        message
    }
}
