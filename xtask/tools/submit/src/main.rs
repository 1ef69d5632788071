//! `cargo xtask submit`: packs a student's work into the zip that `grade` expects.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use course::{Course, Exercise, HELPERS, Source};
use grader::explain::text::{counted, labelled, printable, wrapped};
use grader::{Grader, view};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Packs your exercises into a zip to hand in, and shows how they stand
    Submit {
        /// Where to write it [default: submission.zip, beside COURSE.md]
        file: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    let Command::Submit { file } = Command::parse();
    run(file).unwrap_or_else(|error| view::refuse(&error))
}

fn run(file: Option<PathBuf>) -> Result<ExitCode> {
    let course = Course::find()?;
    let path = file.unwrap_or_else(|| course.root.join("submission.zip"));
    let shown = printable(&course.shown(&path));
    ensure!(
        (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("zip")),
        "`{shown}` does not end in .zip. Plain `cargo xtask submit` packs every exercise"
    );
    let work = read_work(&course)?;
    save(&course, &path, &zip(&work)?).with_context(|| format!("{shown} cannot be written"))?;
    view::say(&wrapped(&format!(
        "Packed {} into {shown}.",
        counted(work.len(), "file")
    )));

    // The zip comes first, so that no trouble with grading can cost a deadline.
    match standing(&course) {
        Ok(overview) => view::say(&format!("\n{overview}\n")),
        Err(error) => view::say(&labelled(
            "note: ",
            &format!("it is not checked: {error:#}"),
        )),
    }
    let next = format!("upload {shown} where your instructor asks. Nothing has been sent");
    view::finish(&view::painted(&labelled("next: ", &next)))
}

/// The name and bytes of each file that is graded, assigned or not.
fn read_work(course: &Course) -> Result<Vec<(String, Vec<u8>)>> {
    let names = course.exercises.iter().map(Exercise::file_name);
    let mut work = Vec::new();
    for name in names.chain([HELPERS.to_string()]) {
        let path = course.exercises_dir().join(&name);
        let name = format!("exercises/{name}");
        match Source::read(&path) {
            Source::Text(_) => work.push((name, fs::read(&path)?)),
            Source::Missing => view::say(&labelled("warning: ", &format!("{name} is missing"))),
            Source::Unreadable(reason) => {
                let warning = format!("{name} is left out, because {reason}");
                view::say(&labelled("warning: ", &warning));
            }
        }
    }
    if work.is_empty() {
        bail!("exercises/ holds nothing to hand in. Put your files back there");
    }
    Ok(work)
}

/// The same work always gives the same bytes.
fn zip(work: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
    for (name, contents) in work {
        zip.start_file(name, options)?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// An earlier zip may be the only copy of earlier work.
fn save(course: &Course, path: &Path, zip: &[u8]) -> Result<()> {
    if path.is_file() && fs::read(path)? != zip {
        let backup = course.shown(&course.back_up(path)?);
        view::say(&format!("The earlier zip is saved as {backup}"));
    }
    Ok(fs::write(path, zip)?)
}

fn standing(course: &Course) -> Result<String> {
    let assigned = course.assigned()?;
    let report = Grader::new(course.clone())?.grade_folder(&course.exercises_dir(), &assigned)?;
    let graded = Vec::from_iter(assigned.into_iter().zip(&report.exercises));
    Ok(view::overview(course, &graded))
}
