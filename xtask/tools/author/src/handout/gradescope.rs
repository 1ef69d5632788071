//! The autograder zip: Gradescope's two scripts, and a handout that can also `grade`.
//!
//! It holds no solutions, so none can be read there, with a sandbox or without.

use std::path::Path;

use anyhow::{Result, ensure};
use packing::Zip;
use term::Label;
use term::text::{counted, printable, wrapped};

use super::contents::Handout;
use super::dependencies;

const SCRIPTS: [(&str, &str); 2] = [
    ("setup.sh", include_str!("../../templates/setup.sh")),
    (
        "run_autograder",
        include_str!("../../templates/run_autograder"),
    ),
];

/// Writes the zip, and says what to do with it.
pub fn write(mut handout: Handout, path: &Path, offline: bool) -> Result<String> {
    let shown = printable(&path.display().to_string());
    ensure!(
        packing::is_zip_name(path),
        "`{shown}` is no name for a zip. Try `cargo xtask handout --gradescope autograder.zip`"
    );
    handout.add_crate("xtask/tools/class");
    let mut course = handout.files()?;
    dependencies::resolve(&mut course, offline)?;

    let mut zip = Zip::default();
    for (name, script) in SCRIPTS {
        // Git on Windows may have given them line endings that bash cannot read.
        let script = script.replace('\r', "").replace("@TOOLCHAIN@", toolchain());
        zip.add_script(name, script.as_bytes())?;
    }
    for (name, contents) in course {
        zip.add(&format!("course/{name}"), &contents)?;
    }

    let course = &handout.course;
    for exercise in course.assigned()? {
        let path = course.private_tests_file(exercise);
        if path.is_file() {
            zip.add(
                &format!("course/{}", course.shown(&path)),
                &files::read(&path)?,
            )?;
        }
    }
    let mut lines = Vec::new();
    lines.extend(zip.save(course, path)?);
    let assigned = course.assigned()?;
    let points: f64 = assigned
        .iter()
        .map(|exercise| course.points(exercise))
        .sum();
    let exercises = counted(assigned.len(), "exercise");
    lines.push(wrapped(&format!("Wrote {shown}: {exercises}.")));
    let next = format!(
        "in Gradescope, set the autograder's points to {}, and upload the zip under \
         Configure Autograder",
        (points * 100.0).round() / 100.0
    );
    lines.push(Label::Next.painted(&next));
    Ok(lines.join("\n"))
}

/// The instructor's own release of Rust, so that both give the same verdicts.
fn toolchain() -> &'static str {
    let version = grader::COMPILER_VERSION.split(' ').nth(1);
    version
        .filter(|number| !number.contains('-'))
        .unwrap_or("stable")
}
