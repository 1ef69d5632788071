//! Grades every program of the catalogue, and prints the matrix of verdicts.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::Result;
use course::{Exercise, Work};
use grader::report::{ExerciseReport, Status, TestStatus};
use grader::{Cancel, Grader, parallel, view};

use crate::Faults;
use crate::catalogue::{Catalogue, Program, Wrong};
use crate::exercise::outcome;
use crate::folder::Folder;

/// What is amiss with the verdict on one program.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    NotCaught,
    Misnamed,
    CrossesOver,
    TooWide,
    Refused,
}

struct Cell<'a> {
    program: &'a Program<'a>,
    flaws: Vec<(Flaw, String)>,
}

/// Verdicts by all that they take from a student, so that equal work is graded once.
type Verdicts = Mutex<HashMap<(String, Work), Status>>;

pub fn run(grader: &Grader, exercises: &[&Exercise], catalogue: &Catalogue) -> Result<Faults> {
    let verdicts = Verdicts::default();
    let wrong = parallel::map(&Vec::from_iter(&catalogue.wrong), |wrong| {
        grade_wrong(grader, exercises, wrong, &verdicts)
    });
    let wrong: Vec<Cell> = wrong.into_iter().collect::<Result<_>>()?;
    let right = parallel::map(&Vec::from_iter(&catalogue.right), |right| {
        grade_right(grader, right)
    });
    let right: Vec<Cell> = right.into_iter().collect::<Result<_>>()?;

    view::say(&table("Mistakes (x: caught)", 'x', exercises, &wrong));
    view::say(&table("Styles (+: passed)", '+', exercises, &right));
    let with = |cells: &[Cell], flaw| {
        cells
            .iter()
            .filter(|cell| cell.flaws.iter().any(|(found, _)| *found == flaw))
            .count()
    };
    view::say(&format!(
        "\n{} wrong answers, of {} mistakes: {} caught, {} not, {} crossing over, {} misnamed",
        wrong.len(),
        ids(&wrong).len(),
        wrong.len() - with(&wrong, Flaw::NotCaught),
        with(&wrong, Flaw::NotCaught),
        with(&wrong, Flaw::CrossesOver),
        with(&wrong, Flaw::Misnamed),
    ));
    let passed = right.len() - with(&right, Flaw::Refused);
    let styles = ids(&right).len();
    view::say(&format!(
        "{} correct answers, in {styles} styles: {passed} passed",
        right.len()
    ));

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

fn grade_right<'a>(grader: &Grader, program: &'a Program) -> Result<Cell<'a>> {
    let report = grader
        .assess(program.exercise, &program.work, &Cancel::default())?
        .report;
    let refusal = (Flaw::Refused, format!("must pass. {}", outcome(&report)));
    let flaws = Vec::from_iter((report.status != Status::Passed).then_some(refusal));
    Ok(Cell { program, flaws })
}

fn grade_wrong<'a>(
    grader: &Grader,
    exercises: &[&Exercise],
    wrong: &'a Wrong,
    verdicts: &Verdicts,
) -> Result<Cell<'a>> {
    let (program, cancel) = (&wrong.program, &Cancel::default());
    let folder = Folder::copy_of(&grader.course, &grader.course.solutions_dir()?)?;
    folder.put(program)?;
    let report = grader
        .assess(program.exercise, &folder.work(program.exercise), cancel)?
        .report;
    let mut flaws = own_flaws(wrong, &report);
    for other in exercises
        .iter()
        .filter(|other| other.id != program.exercise.id)
    {
        let key = (other.id.clone(), folder.work(other));
        let known = verdicts.lock().unwrap().get(&key).copied();
        let status = match known {
            Some(status) => status,
            None => grader.grade(other, &key.1, cancel)?.status,
        };
        verdicts.lock().unwrap().insert(key, status);
        if status != Status::Passed {
            flaws.push((
                Flaw::CrossesOver,
                format!("leaves {} not passing", other.id),
            ));
        }
    }
    Ok(Cell { program, flaws })
}

fn own_flaws(Wrong { mistake, .. }: &Wrong, report: &ExerciseReport) -> Vec<(Flaw, String)> {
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
    if failure.mistake.as_ref() != Some(&mistake.id) {
        let name = failure.mistake.as_deref().unwrap_or("nothing");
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
    let mut lines = report
        .tests
        .iter()
        .flat_map(|test| &test.message)
        .flat_map(|m| m.lines());
    if let Some(line) = lines.find(|line| line.chars().count() > grader::explain::text::WIDTH) {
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
    let numbers = String::from_iter(exercises.iter().map(|e| format!("{:>3}", e.number())));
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
