//! Which calls the arguments on a command line ask for.

use anyhow::{Context, Result, anyhow, bail, ensure};
use course::{Exercise, Function, Work, WorkDir};
use grader::Grader;
use grader::report::ExerciseReport;
use protocol::{Test, Value};
use queens::Board;
use term::Label;

use super::examples::{every_line, from_tests, sample};
use super::expected::ExpectedAnswers;
use super::function_call::FunctionCall;
use super::own_function::OwnFunction;
use super::pasted;
use super::values::{self, plain_number};

/// The size that is taken when none is given: the smallest with a search worth watching.
const USUAL_SIZE: &str = "4";

/// What the student is told when [`Request::is_example`].
pub const FROM_THE_TESTS: &str =
    "A size is not enough to call this, so the arguments come from its tests.";

pub struct Request<'a> {
    pub exercise: &'a Exercise,
    pub work: Work,
    /// The same, with a wrapper if the call needs one.
    pub compiled: Work,
    tests: Vec<Test>,
    /// For each function that the arguments fit, its calls. A function about one line that was
    /// given only a board has one call for each line, the most telling first.
    pub calls: Vec<Vec<FunctionCall<'a>>>,
    /// Whether the arguments come from a test, since the student gave only a size.
    pub is_example: bool,
}

impl<'a> Request<'a> {
    pub fn expected_answers(&'a self, grader: &'a Grader) -> ExpectedAnswers<'a> {
        ExpectedAnswers {
            grader,
            exercise: self.exercise,
            tests: &self.tests,
        }
    }

    /// `words` are an exercise, perhaps one of its functions, and the values to call it with,
    /// or a pasted call. An exercise alone means its failing call in `dir`, if it has one.
    pub fn read(
        grader: &'a Grader,
        dir: &WorkDir,
        command: &str,
        words: &[String],
    ) -> Result<Request<'a>> {
        let course = grader.course();
        if let Some(pasted) = pasted::read(words).or_else(|| pasted::read(words.get(1..)?)) {
            let is_called = |function: &&Function| {
                [function.name(), &function.tested().name].contains(&pasted.function.as_str())
            };
            let named = words.first().and_then(|name| course.exercise(name).ok());
            let mut exercises = named.into_iter().chain(&course.exercises);
            let (exercise, function) = exercises
                .find_map(|exercise| Some((exercise, exercise.functions.iter().find(is_called)?)))
                .with_context(|| {
                    format!(
                        "no exercise has a function `{}`. Paste a `call:` line of a failure",
                        pasted.function
                    )
                })?;
            let arguments = [vec![function.name().to_string()], pasted.arguments].concat();
            return Request::new(
                grader,
                command,
                exercise,
                course.work(dir, exercise),
                &arguments,
            );
        }
        let Some((exercise, arguments)) = words.split_first() else {
            bail!(
                "name an exercise and a size, as in `cargo xtask {command} {} 4`",
                course.assigned()?[0].number()
            );
        };
        ensure!(
            exercise.parse::<Board>().is_err() || plain_number(exercise).is_some(),
            "name the exercise first, as in `cargo xtask {command} 3 \"Q./.Q\"`"
        );
        let exercise = course.exercise(exercise)?;
        let work = course.work(dir, exercise);
        if arguments.is_empty() {
            let report = grader.grade(exercise, &work)?;
            return Request::of_report(grader, command, exercise, work, &report);
        }
        Request::new(grader, command, exercise, work, arguments)
    }

    pub fn of_own_function(own: &'a OwnFunction) -> Result<Request<'a>> {
        let function = &own.exercise.functions[0];
        let call = FunctionCall {
            function,
            arguments: Vec::new(),
        };
        let takes = format!(
            "{} takes ({})",
            call.function_as_written().name(),
            function.signature.declarations().join(", ")
        );
        let arguments = values::read(&function.signature, &[], &own.arguments, Board::new)
            .map_err(|error| anyhow!("{error:#}\n{}", Label::Note.plain(&takes)))?;
        Ok(Request {
            exercise: &own.exercise,
            work: own.work.clone(),
            compiled: own.with_wrapper.clone(),
            tests: Vec::new(),
            calls: vec![vec![FunctionCall { arguments, ..call }]],
            is_example: false,
        })
    }

    /// The call that `report` shows failing, or else one of the usual size.
    pub fn of_report(
        grader: &'a Grader,
        command: &str,
        exercise: &'a Exercise,
        work: Work,
        report: &ExerciseReport,
    ) -> Result<Request<'a>> {
        let failing = report
            .main_failures()
            .find_map(|test| test.replay.as_deref());
        Request::new(grader, command, exercise, work, failing.unwrap_or_default())
    }

    fn new(
        grader: &'a Grader,
        command: &str,
        exercise: &'a Exercise,
        work: Work,
        mut arguments: &[String],
    ) -> Result<Request<'a>> {
        let mut functions: Vec<_> = exercise.functions.iter().collect();
        if let Some(&named) = functions
            .iter()
            .find(|function| arguments.first() == Some(&function.signature.name))
        {
            (functions, arguments) = (vec![named], &arguments[1..]);
        }
        let usual = [USUAL_SIZE.to_string()];
        let arguments = if arguments.is_empty() {
            &usual
        } else {
            arguments
        };

        let tests = grader.answer_key(exercise)?;
        let size = if exercise.is_threat() {
            None
        } else {
            plain_number(&arguments.join(" "))
        };
        // A lone number is a size, and not a list of one.
        let takes_list = |function: &Function| {
            function
                .tested()
                .parameters
                .iter()
                .any(|parameter| parameter.ty.has_list())
        };
        let (mut calls, mut errors) = (Vec::new(), Vec::new());
        for function in functions
            .iter()
            .filter(|function| size.is_none() || !takes_list(function))
        {
            match calls_of(exercise, function, arguments) {
                Ok(own) => calls.push(own),
                Err(error) => errors.push(error),
            }
        }

        let is_example = calls.is_empty();
        if is_example && let Some(size) = size {
            let examples = functions
                .iter()
                .filter_map(|function| from_tests(function, &tests, size));
            calls.extend(examples.map(|call| vec![call]));
        }
        if calls.is_empty() {
            let usage = usage(command, exercise, &functions);
            let cause = errors.first().map(|error| format!("{error:#}"));
            bail!(
                "{}\n{usage}",
                cause.as_deref().unwrap_or("a size is not enough")
            );
        }
        Ok(Request {
            exercise,
            compiled: work.clone(),
            work,
            tests,
            calls,
            is_example,
        })
    }
}

fn calls_of<'a>(
    exercise: &Exercise,
    function: &'a Function,
    arguments: &[String],
) -> Result<Vec<FunctionCall<'a>>> {
    let signature = function.tested();
    let call = |values| FunctionCall {
        function,
        arguments: values,
    };
    let Some(line) = function.kind.line() else {
        return Ok(vec![call(values::read(
            signature,
            &exercise.types,
            arguments,
            Board::new,
        )?)]);
    };
    let sample = |size| sample(line, size);
    let mut board_only = signature.clone();
    board_only.parameters.truncate(1);
    if let Ok([Value::Board(board)]) = values::read(&board_only, &[], arguments, sample).as_deref()
        && signature.parameters.len() > 1
    {
        let lines = every_line(line, board);
        ensure!(!lines.is_empty(), "a 0×0 board has no line to ask about");
        return Ok(lines.into_iter().map(call).collect());
    }
    let call = call(values::read(signature, &[], arguments, sample)?);
    if let Some(((row, column), board)) = call.square().zip(call.board()) {
        let (size, number) = (board.size(), row.max(column));
        ensure!(
            number < size,
            "{number} is off this {size}×{size} board: rows and columns count from 0"
        );
    }
    Ok(vec![call])
}

fn usage(command: &str, exercise: &Exercise, functions: &[&Function]) -> String {
    let takes = |function: &&Function| {
        let (tested, name) = (function.tested(), function.name());
        let parameters = tested.declarations().join(", ");
        let note = match function.driver {
            Some(_) => format!(
                "{name} takes ({}). Some of those cannot be typed, so they are made \
                 for you from ({parameters})",
                function.signature.parameter_names().join(", ")
            ),
            None => format!("{name} takes ({parameters})"),
        };
        Label::Note.plain(&note)
    };
    let mut lines: Vec<_> = functions.iter().map(takes).collect();
    let number = exercise.number();
    lines.push(if exercise.is_threat() {
        format!("help: for example, cargo xtask {command} {number} \"Q../.Q./...\"")
    } else {
        format!("help: you can give only the board's size: cargo xtask {command} {number} 4")
    });
    lines.join("\n")
}
