//! The class's code, laid out as JPlag reads it: a folder for each submission, and the base code.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;

use anyhow::{Context, Result};
use course::Source;

use super::assignment::Assignment;
use super::out::{Out, file_stem};
use super::student::Student;

const README: &str = "jplag/README.txt";
const INSTRUCTIONS: &str = "\
Written by `cargo xtask grade`, which replaces submissions/ and base/ on each run.
To compare the submissions, run this here:

    java -jar jplag.jar -l rust -bc base submissions
";

/// Writes nothing if the folder is the instructor's own, and then says so.
pub fn write(out: &Out, assignment: &Assignment, students: &[Student]) -> Result<Option<String>> {
    let is_ours = files::has_marker(&out.dir.join(README), "cargo xtask grade");
    if out.dir.join("jplag").exists() && !is_ours {
        return Ok(Some(
            "jplag/ was left alone, since `grade` did not make it".to_string(),
        ));
    }
    let mut texts = BTreeMap::from([(README.to_string(), INSTRUCTIONS)]);
    for wanted in &assignment.wanted {
        texts.insert(format!("jplag/base/{}", wanted.name), wanted.stub.text());
        for student in students {
            if let Some(file) = student.submission.files.get(&wanted.name)
                && let Source::Text(text) = &file.source
                && file.source != wanted.stub
            {
                let folder = file_stem(student.work_id());
                texts.insert(format!("jplag/submissions/{folder}/{}", wanted.name), text);
            }
        }
    }
    for folder in ["jplag/base", "jplag/submissions"].map(|name| out.dir.join(name)) {
        if folder.exists() {
            fs::remove_dir_all(&folder)
                .with_context(|| format!("{} cannot be removed", folder.display()))?;
        }
    }
    for (name, text) in texts {
        files::create_parent(&out.dir.join(&name))?;
        out.write(&name, |file| Ok(file.write_all(text.as_bytes())?))?;
    }
    Ok(None)
}
