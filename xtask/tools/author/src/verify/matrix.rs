//! Grades every program of the catalogue, and prints the matrix of verdicts.

use anyhow::Result;
use course::Exercise;
use grader::catalogue::{Catalogue, Program, Wrong};
use grader::report::{ExerciseReport, Status, TestStatus};
use grader::{Grader, parallel, view};
use term::text::counted;

use super::tracing;
use super::verdict::{Faults, fresh_verdict, outcome};

/// What is amiss with the verdict on one program.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    NotCaught,
    Misnamed,
    /// It fails another function of its exercise too.
    CrossesOver,
    TooWide,
    Refused,
    /// It cannot be recorded, or a finding speaks against it.
    Untraceable,
}

struct Cell<'a> {
    program: &'a Program<'a>,
    flaws: Vec<(Flaw, String)>,
}

pub fn run(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<Faults> {
    let wrong = parallel::try_map(&catalogue.wrong, |wrong| grade_wrong(grader, wrong))?;
    let right = parallel::try_map(&catalogue.right, |right| grade_right(grader, right))?;

    term::say(&table("Mistakes (x: caught)", 'x', exercises, &wrong))?;
    term::say(&table("Styles (+: passed)", '+', exercises, &right))?;
    let with = |cells: &[Cell], flaw| {
        cells
            .iter()
            .filter(|cell| cell.flaws.iter().any(|(found, _)| *found == flaw))
            .count()
    };
    term::say(&format!(
        "\n{} wrong answers, of {} mistakes: {} caught, {} not, {} crossing over, {} misnamed",
        wrong.len(),
        ids(&wrong).len(),
        wrong.len() - with(&wrong, Flaw::NotCaught),
        with(&wrong, Flaw::NotCaught),
        with(&wrong, Flaw::CrossesOver),
        with(&wrong, Flaw::Misnamed),
    ))?;
    let passed = right.len() - with(&right, Flaw::Refused);
    let styles = ids(&right).len();
    term::say(&format!(
        "{} correct answers, in {styles} styles: {passed} passed, {} recorded with no finding",
        right.len(),
        passed - with(&right, Flaw::Untraceable)
    ))?;

    term::say(&quizzes(grader, &catalogue.right)?)?;

    let mut faults = Faults::new();
    for Cell { program, flaws } in wrong.iter().chain(&right) {
        let (id, exercise) = (&program.id, &program.exercise.id);
        faults.extend(
            flaws
                .iter()
                .map(|(_, words)| format!("{id}, in {exercise}, {words}")),
        );
    }
    Ok(faults)
}

/// How many right answers about threats, rooks or queens get a full quiz, and why the others do
/// not.
fn quizzes(grader: &Grader, right: &[Program]) -> Result<String> {
    let is_asked_about = |program: &&Program| {
        let mut functions = program.exercise.functions.iter();
        functions.all(|function| function.is_threat() || function.kind.piece().is_some())
    };
    let programs: Vec<&Program> = right.iter().filter(is_asked_about).collect();
    let reasons = parallel::try_map(&programs, |Program { id, exercise, work }| {
        let quiz = quiz::make(grader, exercise, work, quiz::USUAL_SEED)?;
        let questions = counted(quiz.questions.len(), "question");
        Ok(quiz
            .reason
            .map(|reason| format!("\n  {id}, in {}, gets {questions}. {reason}", exercise.id)))
    })?;
    let reasons: Vec<String> = reasons.into_iter().flatten().collect();
    Ok(format!(
        "{} of {} get a quiz of at least {} questions{}",
        programs.len() - reasons.len(),
        programs.len(),
        quiz::MIN_QUESTIONS,
        reasons.concat()
    ))
}

fn grade_right<'a>(grader: &Grader, program: &'a Program) -> Result<Cell<'a>> {
    let report = fresh_verdict(grader, program.exercise, &program.work)?;
    let mut flaws = Vec::new();
    if report.status != Status::Passed {
        flaws.push((Flaw::Refused, format!("must pass. {}", outcome(&report))));
    } else if let Some(fault) = tracing::fault(grader, program.exercise, &program.work)? {
        flaws.push((Flaw::Untraceable, fault));
    }
    Ok(Cell { program, flaws })
}

fn grade_wrong<'a>(grader: &Grader, wrong: &'a Wrong) -> Result<Cell<'a>> {
    let program = &wrong.program;
    let report = fresh_verdict(grader, program.exercise, &program.work)?;
    Ok(Cell {
        program,
        flaws: flaws_of(wrong, &report),
    })
}

fn flaws_of(Wrong { mistake, .. }: &Wrong, report: &ExerciseReport) -> Vec<(Flaw, String)> {
    let function = &mistake.function;
    let Some(failure) = report
        .main_failures()
        .find(|test| test.function == *function)
    else {
        return vec![(
            Flaw::NotCaught,
            format!(
                "must fail {function}: mend the program, or add a test that it fails. {}",
                outcome(report)
            ),
        )];
    };
    let mut flaws = Vec::new();
    let name = failure
        .mistake
        .as_ref()
        .map_or("nothing", |named| &named.id);
    if name != mistake.id {
        let words = format!(
            "is named {name} in {function}. Run `cargo xtask verify --update`. If that does \
             not help, two entries behave alike: join them, and say only what they share"
        );
        flaws.push((Flaw::Misnamed, words));
    }
    let mut failed = report
        .tests
        .iter()
        .filter(|test| test.status == TestStatus::Failed);
    if let Some(test) = failed.find(|test| test.function != *function) {
        flaws.push((Flaw::CrossesOver, format!("fails {} too", test.function)));
    }
    let messages = report.tests.iter().flat_map(|test| &test.message);
    let text = messages.map(view::plain).collect::<Vec<_>>().join("\n");
    if let Some(line) = text
        .lines()
        .find(|line| line.chars().count() > term::text::WIDTH)
    {
        flaws.push((
            Flaw::TooWide,
            format!("has a message wider than 80 columns: {line}"),
        ));
    }
    flaws
}

fn ids<'a>(cells: &'a [Cell]) -> Vec<&'a str> {
    let mut ids = Vec::new();
    for cell in cells {
        if !ids.contains(&&*cell.program.id) {
            ids.push(&*cell.program.id);
        }
    }
    ids
}

/// A row for each id and a column for each exercise. `!` is a fault.
fn table(heading: &str, mark: char, exercises: &[&Exercise], cells: &[Cell]) -> String {
    let numbers: String = exercises
        .iter()
        .map(|exercise| format!("{:>3}", exercise.number()))
        .collect();
    let mut table = format!("\n{heading:<32}{numbers}");
    for id in ids(cells) {
        table += &format!("\n{id:<32}");
        for exercise in exercises {
            let here =
                |cell: &&Cell| cell.program.id == id && cell.program.exercise.id == exercise.id;
            let symbol = match cells.iter().filter(here).map(|cell| cell.flaws.len()).max() {
                None => '.',
                Some(0) => mark,
                Some(_) => '!',
            };
            table += &format!("{symbol:>3}");
        }
    }
    table
}
