//! `cargo xtask diff`: a student's code beside the solution.

mod arguments;
mod behaviour;
mod changes;
mod pair;
mod patch;
mod screen;
mod style;

use anyhow::{Context, Result, bail};
use course::{Course, Exercise, HELPERS, WorkDir};
use grader::{Cancel, Grader, parallel};
use term::{Arguments, Command, Exit};

use self::arguments::{Colour, Options, USAGE};
use self::pair::{Folders, Pair};
use crate::one_student;

pub const COMMAND: Command = Command {
    name: "diff",
    usage: USAGE,
    run,
};

fn run(arguments: Arguments) -> Result<Exit> {
    let options = Options::read(arguments)?;
    supervisor::signals::exit_on_termination()?;
    if options.wants_patch() || options.colour != Colour::Auto {
        colored::control::set_override(options.colour == Colour::Always);
    }
    let course = Course::find()?;
    let exercises = course.select(&options.names)?;
    let solutions = course.solutions_dir().context("`diff` cannot compare")?;
    let folders = match &options.dir {
        Some(dir) => Folders::foreign(
            dir,
            one_student::read(&course, dir, options.student.as_deref())?,
            solutions,
        ),
        None => Folders::own(&course, solutions),
    };
    let behaviours = if options.text_only {
        vec![String::new(); exercises.len()]
    } else {
        behaviours(&course, &exercises, &folders)?
    };

    let mut files = Vec::new();
    for (exercise, behaviour) in exercises.iter().zip(behaviours) {
        let pair = folders.pair(&exercise.file_name(), options.ignore_style)?;
        files.push((pair, behaviour));
    }
    if files.iter().any(|(pair, _)| pair.uses_helpers()) {
        files.push((folders.pair(HELPERS, options.ignore_style)?, String::new()));
    }
    for (pair, behaviour) in &files {
        show(pair, behaviour, &options)?;
    }

    if let Some(trouble) = files.iter().find_map(|(pair, _)| pair.trouble()) {
        bail!(trouble);
    }
    Ok(Exit::success_if(
        !files.iter().any(|(pair, _)| pair.differs()),
    ))
}

fn behaviours(course: &Course, exercises: &[&Exercise], folders: &Folders) -> Result<Vec<String>> {
    let mut grader = Grader::new(course.clone())?;
    let solutions = grader
        .grade_folder(&folders.solutions, exercises)?
        .exercises;
    if let WorkDir::Foreign(_) = folders.student {
        grader = grader.sandboxed_if_possible();
    }
    let student = match &folders.handed_in {
        None => grader.grade_folder(&folders.student, exercises)?.exercises,
        Some(submission) => parallel::try_map(exercises, |exercise| {
            grader.grade(exercise, &submission.work(exercise), &Cancel::default())
        })?,
    };
    let mut behaviours = Vec::new();
    for (index, exercise) in exercises.iter().enumerate() {
        let key = grader.answer_key(exercise)?;
        behaviours.push(behaviour::compare(
            exercise,
            &key,
            &student[index],
            &solutions[index],
        ));
    }
    Ok(behaviours)
}

fn show(pair: &Pair, behaviour: &str, options: &Options) -> Result<()> {
    if options.wants_patch() {
        return term::say_bytes(&patch::write(pair, behaviour));
    }
    let columns = options.side_by_side.then(|| options.width());
    term::say(&screen::draw(pair, behaviour, columns))
}
