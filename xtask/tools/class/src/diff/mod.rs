//! `cargo xtask diff`: a student's code beside the solution.

mod arguments;
mod behaviour;
mod class;
mod columns;
mod pair;
mod style;
mod unified;

use anyhow::{Context, Result, bail, ensure};
use colored::Colorize;
use course::{Course, Exercise, HELPERS, WorkDir};
use grader::report::ExerciseReport;
use grader::{Grader, parallel};
use maud::{Markup, html};
use term::text::{indented, printable, wrapped_within};
use term::{Arguments, Command, Exit};

use self::arguments::{Colour, Options, TITLE, USAGE};
use self::pair::{Pair, Side};
use crate::compare::{Code, Comparison, RightAnswers, side_by_side};
use crate::grade::{self, pages};
use crate::one_student;

pub const COMMAND: Command = Command {
    name: "diff",
    usage: USAGE,
    run,
};

/// All that is shown of one file.
struct Difference {
    pair: Pair,
    behaviour: String,
    /// For the view in two columns.
    comparisons: Vec<Comparison>,
}

fn run(arguments: Arguments) -> Result<Exit> {
    let options = Options::read(arguments)?;
    supervisor::signals::exit_on_termination()?;
    if options.wants_patch() || options.html.is_some() || options.colour != Colour::Auto {
        let is_wanted = options.colour == Colour::Always && options.html.is_none();
        colored::control::set_override(is_wanted);
    }
    if let Some(path) = &options.html {
        pages::ensure_replaceable(path)?;
    }
    let course = Course::find()?;
    let exercises = course.select(&options.names)?;
    course.solutions_dir().context("`diff` cannot compare")?;
    if let (Some(dir), None, [_, ..]) = (&options.dir, &options.student, &options.names[..])
        && let Some(class) = one_student::read_class(&course, dir)?
    {
        ensure!(
            !options.text_only,
            "a class is grouped by what its code does. Leave out --text-only, or choose one \
             student with --student NAME"
        );
        return class::run(&course, &exercises, (dir, &class), &options);
    }

    let differences = differences(&course, &exercises, &options)?;
    match &options.html {
        Some(path) => pages::write_file(path, TITLE, differences.iter().map(section))?,
        None => differences
            .iter()
            .try_for_each(|difference| show(difference, &options))?,
    }
    let mut pairs = differences.iter().map(|difference| &difference.pair);
    if let Some(trouble) = pairs.clone().find_map(Pair::trouble) {
        bail!(trouble);
    }
    Ok(Exit::success_if(!pairs.any(Pair::differs)))
}

/// One student's files, beside the solutions or beside another student's.
fn differences(
    course: &Course,
    exercises: &[&Exercise],
    options: &Options,
) -> Result<Vec<Difference>> {
    let student = match &options.dir {
        Some(dir) => Side::foreign(course, dir, options.student.as_deref())?,
        None => Side::own("student", course.exercises_dir()),
    };
    let other = match (&options.dir, &options.against) {
        (Some(dir), Some(name)) => Side::foreign(course, dir, Some(name))?,
        _ => Side::own("the solution", course.solutions_dir()?),
    };
    let (mut runs, mut known) = (Vec::new(), Vec::new());
    if options.against.is_none() && !options.text_only {
        runs = behaviours(course, exercises, &student)?;
    }
    if options.against.is_none() && options.side_by_side {
        known = RightAnswers::read(course, exercises);
    }

    let mut differences = Vec::new();
    for (index, exercise) in exercises.iter().enumerate() {
        let code = |side: &Side| Code::of(exercise, &side.work(course, exercise));
        let (behaviour, report) = runs.get(index).cloned().unzip();
        let comparisons = match known.get(index) {
            Some(known) => known.beside(&code(&student), &student.name, report.as_ref()),
            None if options.side_by_side => side_by_side(
                [&code(&student), &code(&other)],
                [&student.name, &other.name],
            ),
            None => Vec::new(),
        };
        differences.push(Difference {
            pair: student.pair(&other, &exercise.file_name(), options.ignore_style)?,
            behaviour: behaviour.unwrap_or_default(),
            comparisons,
        });
    }
    if differences
        .iter()
        .any(|difference| difference.pair.uses_helpers())
    {
        differences.push(Difference {
            pair: student.pair(&other, HELPERS, options.ignore_style)?,
            behaviour: String::new(),
            comparisons: Vec::new(),
        });
    }
    Ok(differences)
}

/// For each exercise, its behaviour in words, and the verdict that they come from.
fn behaviours(
    course: &Course,
    exercises: &[&Exercise],
    student: &Side,
) -> Result<Vec<(String, ExerciseReport)>> {
    let mut grader = Grader::new(course.clone())?;
    let solutions = grader.grade_folder(&course.solutions_dir()?, exercises)?;
    if let WorkDir::Foreign(_) = student.dir {
        grader = grader.sandboxed_if_possible();
    }
    let pairs: Vec<_> = exercises.iter().zip(&solutions.exercises).collect();
    parallel::try_map(&pairs, |(exercise, solution)| {
        let work = student.work(course, exercise);
        let verdict = grade::verdict(&grader, exercise, work, None, true)?;
        let key = grader.answer_key(exercise)?;
        Ok((
            behaviour::compare(exercise, &key, &verdict, solution),
            verdict.report,
        ))
    })
}

fn show(difference: &Difference, options: &Options) -> Result<()> {
    let Difference {
        pair,
        behaviour,
        comparisons,
    } = difference;
    if options.wants_patch() {
        return term::say_bytes(&unified::patch(pair, behaviour));
    }
    let mut text = format!("{}\n", pair.heading().bold());
    if !behaviour.is_empty() {
        text += &format!("{}\n", indented(behaviour, 2));
    }
    if pair.differs() && !options.side_by_side {
        text += &format!("\n{}", unified::painted(pair));
    }
    for comparison in comparisons {
        // Two students' code is shown even if it is the same, since that is the evidence.
        if !comparison.is_same || options.against.is_some() {
            text += &format!("\n{}", columns::draw(comparison, options.width()));
        } else if pair.differs() {
            text += &format!(
                "\n{}\n",
                wrapped_within(&comparison.summary, options.width())
            );
        }
    }
    term::say(&text)
}

fn section(difference: &Difference) -> Markup {
    html! {
        h2 { (difference.pair.heading()) }
        @if !difference.behaviour.is_empty() { pre { (printable(&difference.behaviour)) } }
        @for comparison in &difference.comparisons { (pages::code::comparison(comparison)) }
    }
}
