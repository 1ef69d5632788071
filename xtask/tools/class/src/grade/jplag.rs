//! The class's code, laid out as JPlag reads it: a folder for each submission, and the base code.

use std::collections::BTreeMap;

use anyhow::Result;

use super::assignment::Assignment;
use super::enrol::Student;
use super::out::{Out, file_stem};
use crate::intake::CourseFile;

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
    for CourseFile { name, stub, .. } in &assignment.files.assigned {
        texts.insert(format!("jplag/base/{name}"), stub.text());
        for student in students {
            if let Some(file) = student
                .submission
                .files
                .get(name)
                .filter(|file| file.is_work)
            {
                let folder = file_stem(student.work_id());
                texts.insert(
                    format!("jplag/submissions/{folder}/{name}"),
                    file.source.text(),
                );
            }
        }
    }
    out.remove("jplag/base")?;
    out.remove("jplag/submissions")?;
    for (name, text) in texts {
        out.write(&name, text.as_bytes())?;
    }
    Ok(None)
}
