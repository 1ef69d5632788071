//! The autograder zip: Gradescope's two scripts, and a handout that can also `grade`.
//!
//! It holds no solutions, so none can be read there, with a sandbox or without.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use grader::explain::text::{counted, labelled, printable, wrapped};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::contents::Handout;
use crate::{dependencies, files};

const SCRIPTS: [(&str, &str); 2] = [
    ("setup.sh", include_str!("../templates/setup.sh")),
    (
        "run_autograder",
        include_str!("../templates/run_autograder"),
    ),
];

/// Writes the zip, and says what to do with it.
pub fn write(mut handout: Handout, path: &Path, offline: bool) -> Result<String> {
    let shown = printable(&path.display().to_string());
    ensure!(
        (path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
            && !path.is_dir(),
        "`{shown}` is no name for a zip. Try `cargo xtask handout --gradescope autograder.zip`"
    );
    handout.add_crate("xtask/tools/class");
    handout.add_crate("xtask/tools/gradescope");
    let mut course = handout.files()?;
    dependencies::settle(&mut course, offline)?;

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    for (name, script) in SCRIPTS {
        zip.start_file(name, options.unix_permissions(0o755))?;
        // Git on Windows may have given them line endings that bash cannot read.
        let script = script.replace('\r', "").replace("@TOOLCHAIN@", toolchain());
        zip.write_all(script.as_bytes())?;
    }
    for (name, contents) in course {
        zip.start_file(format!("course/{name}"), options.unix_permissions(0o644))?;
        zip.write_all(&contents)?;
    }
    let zip = zip.finish()?.into_inner();

    let course = &handout.course;
    let mut lines = Vec::new();
    if path.is_file() && files::read(path)? != zip {
        let backup = course.shown(&course.back_up(path)?);
        lines.push(format!("The earlier zip is saved as {backup}"));
    }
    files::write(path, &zip)?;
    let assigned = course.assigned()?;
    let points: f64 = assigned.iter().map(|e| course.points(e)).sum();
    let exercises = counted(assigned.len(), "exercise");
    lines.push(wrapped(&format!("Wrote {shown}: {exercises}.")));
    let next = format!(
        "in Gradescope, set the autograder's points to {}, and upload the zip under \
         Configure Autograder",
        (points * 100.0).round() / 100.0
    );
    lines.push(labelled("next: ", &next));
    Ok(lines.join("\n"))
}

/// The instructor's own release of Rust, so that both give the same verdicts.
fn toolchain() -> &'static str {
    let version = grader::COMPILER_VERSION.split(' ').nth(1);
    version.filter(|v| !v.contains('-')).unwrap_or("stable")
}
