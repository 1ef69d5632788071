//! Which calls the words on a command line ask for.

use anyhow::{Result, bail, ensure};
use course::{Exercise, Function};
use grader::Grader;
use grader::explain::rust_text;
use grader::explain::text::labelled;
use marking::asked_square;
use oracle::Square;
use protocol::{Test, Value};
use queens::Board;

use super::Truth;
use super::examples::{every_line, from_tests, sample};
use super::values::{self, plain_number};

/// The size that is taken when none is given: the smallest with a search worth watching.
const USUAL_SIZE: &str = "4";

/// What the student is told when [`Request::is_example`].
pub const BORROWED: &str =
    "A size is not enough to call this, so the arguments come from its tests.";

/// One call.
#[derive(Clone)]
pub struct Question<'a> {
    pub function: &'a Function,
    pub arguments: Vec<Value>,
}

impl Question<'_> {
    pub fn board(&self) -> Option<&Board> {
        self.arguments.iter().find_map(Value::board)
    }

    /// For a threat function about one line, a square on that line.
    pub fn square(&self) -> Option<Square> {
        asked_square(self.function.line?, &self.arguments)
    }

    /// The call in brief: a board that is drawn anyway is only named.
    pub fn title(&self) -> String {
        let brief = |argument: &Value| match argument {
            Value::Board(_) => "&board".to_string(),
            Value::Text(text) => format!("{text:?}"),
            other => rust_text::value(other)
                .replace("vec!", "")
                .replace(".parse().unwrap()", ""),
        };
        let arguments = Vec::from_iter(self.arguments.iter().map(brief)).join(", ");
        format!("{}({arguments})", self.function.tested().name)
    }
}

pub struct Request<'a> {
    pub exercise: &'a Exercise,
    key: Vec<Test>,
    /// For each function that the words fit, its calls. A function about one line that was
    /// given only a board has one call for each line, the most telling first.
    pub questions: Vec<Vec<Question<'a>>>,
    /// Whether the arguments were borrowed from a test, since the words gave only a size.
    pub is_example: bool,
}

impl<'a> Request<'a> {
    pub fn truth(&'a self, grader: &'a Grader) -> Truth<'a> {
        Truth {
            grader,
            exercise: self.exercise,
            key: &self.key,
        }
    }

    /// The words are an exercise, perhaps one of its functions, and the arguments.
    pub fn read(grader: &'a Grader, command: &str, words: &[String]) -> Result<Request<'a>> {
        let Some((exercise, mut words)) = words.split_first() else {
            bail!("name an exercise and a size, as in `cargo xtask {command} 7 4`");
        };
        ensure!(
            exercise.parse::<Board>().is_err() || plain_number(exercise).is_some(),
            "name the exercise first, as in `cargo xtask {command} 3 \"Q./.Q\"`"
        );
        let exercise = grader.course.exercise(exercise)?;
        let mut functions = Vec::from_iter(&exercise.functions);
        if let Some(&named) = (functions.iter()).find(|f| words.first() == Some(&f.signature.name))
        {
            (functions, words) = (vec![named], &words[1..]);
        }
        let usual = [USUAL_SIZE.to_string()];
        let words = if words.is_empty() { &usual } else { words };

        let key = grader.key(exercise)?;
        let size = plain_number(&words.join(" ")).filter(|_| !exercise.is_threat());
        // A lone number is a size, and not a list of one.
        let takes_list = |f: &Function| f.tested().declarations().concat().contains(['[', '<']);
        let (mut questions, mut errors) = (Vec::new(), Vec::new());
        for function in functions
            .iter()
            .filter(|f| size.is_none() || !takes_list(f))
        {
            match calls_of(function, words) {
                Ok(calls) => questions.push(calls),
                Err(error) => errors.push(error),
            }
        }

        let is_example = questions.is_empty();
        if let (true, Some(size)) = (is_example, size) {
            let examples = functions.iter().filter_map(|f| from_tests(f, &key, size));
            questions.extend(examples.map(|question| vec![question]));
        }
        if questions.is_empty() {
            let usage = usage(command, exercise, &functions);
            let cause = errors.first().map(|error| format!("{error:#}"));
            bail!(
                "{}\n{usage}",
                cause.as_deref().unwrap_or("a size is not enough")
            );
        }
        Ok(Request {
            exercise,
            key,
            questions,
            is_example,
        })
    }
}

fn calls_of<'a>(function: &'a Function, words: &[String]) -> Result<Vec<Question<'a>>> {
    let signature = function.tested();
    let question = |arguments| Question {
        function,
        arguments,
    };
    let Some(line) = function.line else {
        return Ok(vec![question(values::read(signature, words, Board::new)?)]);
    };
    let sample = |size| sample(line, size);
    let mut board_only = signature.clone();
    board_only.parameters.truncate(1);
    if let Ok([Value::Board(board)]) = values::read(&board_only, words, sample).as_deref()
        && signature.parameters.len() > 1
    {
        let calls = every_line(line, board);
        ensure!(!calls.is_empty(), "a 0×0 board has no line to ask about");
        return Ok(calls.into_iter().map(question).collect());
    }
    let question = question(values::read(signature, words, sample)?);
    if let Some(((row, column), board)) = question.square().zip(question.board()) {
        let (size, number) = (board.size(), row.max(column));
        ensure!(
            number < size,
            "{number} is off this {size}×{size} board: rows and columns count from 0"
        );
    }
    Ok(vec![question])
}

fn usage(command: &str, exercise: &Exercise, functions: &[&Function]) -> String {
    let takes = |function: &&Function| {
        let (tested, name) = (function.tested(), function.name());
        let parameters = tested.declarations().join(", ");
        let note = match function.driver {
            Some(_) => format!("{name} is called through {}({parameters})", tested.name),
            None => format!("{name} takes ({parameters})"),
        };
        labelled("note: ", &note)
    };
    let mut lines = Vec::from_iter(functions.iter().map(takes));
    let number = exercise.number();
    lines.push(match exercise.is_threat() {
        true => format!("help: for example, cargo xtask {command} {number} \"Q../.Q./...\""),
        false => format!("help: a size alone always works: cargo xtask {command} {number} 4"),
    });
    lines.join("\n")
}
