//! `cargo xtask submit`: packs a student's work into the zip that `grade` expects.

use std::fs;

use anyhow::{Result, ensure};
use course::{Course, Exercise, HELPERS, Source};
use grader::{Grader, view};
use packing::Zip;
use term::text::{counted, printable, wrapped};
use term::{Arguments, Command, Exit, Label};

pub const COMMAND: Command = Command {
    name: "submit",
    usage: USAGE,
    run,
};

const USAGE: &str = "\
Packs your exercises into a zip to hand in, and shows how they stand.

Usage: cargo xtask submit [FILE]

With no FILE, it writes submission.zip, beside COURSE.md.";

fn run(mut arguments: Arguments) -> Result<Exit> {
    let file = arguments.first_path()?;
    arguments.finish()?;
    let course = Course::find()?;
    let path = file.unwrap_or_else(|| course.root.join("submission.zip"));
    let shown = printable(&course.shown(&path));
    ensure!(
        packing::is_zip_name(&path),
        "`{shown}` does not end in .zip. Plain `cargo xtask submit` packs every exercise"
    );
    let (zip, count) = pack(&course)?;
    warn_of_copies(&course)?;
    if let Some(remark) = zip.save(&course, &path)? {
        term::say(&remark)?;
    }
    term::say(&wrapped(&format!(
        "Packed {} into {shown}.",
        counted(count, "file")
    )))?;
    course::checksums::warn_of_changes(&course);
    // The zip comes first, so that no trouble with grading can cost a deadline.
    term::say(&match overview() {
        Ok(overview) => format!("\n{overview}\n"),
        Err(error) => Label::Note.painted(&format!("Your work was not checked: {error:#}")),
    })?;
    let next = format!("Nothing has been sent yet. Upload {shown} where your instructor asks.");
    term::finish(&Label::Next.painted(&next))
}

/// A zip of each file that is graded, assigned or not, and how many those are.
fn pack(course: &Course) -> Result<(Zip, usize)> {
    let (mut zip, mut count) = (Zip::default(), 0);
    let names = course.exercises.iter().map(Exercise::file_name);
    for name in names.chain([HELPERS.to_string()]) {
        let path = course.exercises_dir().join(&name);
        let name = format!("exercises/{name}");
        match Source::read(&path) {
            Source::Text(_) => {
                zip.add(&name, &files::read(&path)?)?;
                count += 1;
            }
            Source::Missing => term::say(&Label::Warning.painted(&format!("{name} is missing")))?,
            Source::Unreadable(reason) => {
                term::say(
                    &Label::Warning.painted(&format!("{name} is left out, because {reason}")),
                )?;
            }
        }
    }
    ensure!(
        count > 0,
        "exercises/ holds nothing to hand in. Put your files back there"
    );
    Ok((zip, count))
}

/// A file such as `01_rows copy.rs` may hold the work that the student means to hand in.
fn warn_of_copies(course: &Course) -> Result<()> {
    for entry in fs::read_dir(course.root.join("exercises"))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_graded = course
            .exercises
            .iter()
            .any(|exercise| exercise.file_name() == name);
        if name.starts_with(|first: char| first.is_ascii_digit())
            && name.ends_with(".rs")
            && !is_graded
        {
            term::say(&Label::Warning.painted(&format!(
                "exercises/{} is left out, because no exercise has that name",
                printable(&name)
            )))?;
        }
    }
    Ok(())
}

fn overview() -> Result<String> {
    supervisor::signals::exit_on_termination()?;
    let grader = Grader::new(Course::find()?)?;
    let course = grader.course();
    let assigned = course.assigned()?;
    let report = grader.grade_folder(&course.exercises_dir(), &assigned)?;
    let graded: Vec<_> = assigned.into_iter().zip(&report.exercises).collect();
    Ok(view::overview(course, &graded))
}
