//! Everyone's feedback in one zip, under the names by which Canvas and Moodle know its owner.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use packing::Zip;
use term::text::some_of;

use crate::grade::gradebook::{Grade, Gradebook};
use crate::grade::out::{CANVAS_FEEDBACK, MOODLE_FEEDBACK, Out};
use crate::grade::{letter, pages};
use crate::intake::Origin;

pub(super) fn write(out: &Out, book: &Gradebook) -> Result<Vec<String>> {
    let mut owners: BTreeMap<&Origin, Vec<&Grade>> = BTreeMap::new();
    for grade in &book.students {
        if let Some(origin) = &grade.student.submission.origin {
            owners.entry(origin).or_default().push(grade);
        }
    }
    // One that this run does not replace would still be there to upload.
    out.remove(CANVAS_FEEDBACK)?;
    out.remove(MOODLE_FEEDBACK)?;
    let (name, button) = match owners.keys().next() {
        Some(Origin::Canvas(_)) => (CANVAS_FEEDBACK, "Re-Upload Submissions"),
        Some(Origin::Moodle(_)) => (MOODLE_FEEDBACK, "Upload multiple feedback files in a zip"),
        None => return Ok(Vec::new()),
    };
    let (mut zip, mut unlike) = (Zip::default(), Vec::new());
    for (origin, team) in owners {
        if team.iter().any(|grade| grade.is_held) {
            continue;
        }
        // All of a team get the one file, so it must say nothing that is meant for one of them.
        let text = letter::whole(team[0]);
        if team.iter().any(|grade| letter::whole(grade) != text) {
            unlike.push(team[0].student.work_id());
            continue;
        }
        let page = || pages::feedback_page(book, team[0], team[0].team.unwrap_or(team[0].label()));
        match origin {
            Origin::Moodle(prefix) => {
                zip.add(
                    &format!("{prefix}_assignsubmission_file_feedback.html"),
                    &page()?,
                )?;
            }
            // Canvas shows it under the name of the student's own file, so it must be of that type.
            Origin::Canvas(upload) if packing::is_zip_name(Path::new(upload)) => {
                let mut inner = Zip::default();
                inner.add("feedback.html", &page()?)?;
                zip.add(upload, &inner.finish()?)?;
            }
            Origin::Canvas(upload) => zip.add(upload, text.as_bytes())?,
        }
    }
    let bytes = zip.finish()?;
    out.write(name, |file| Ok(file.write_all(&bytes)?))?;
    let mut advice = vec![format!("{name} goes back with \"{button}\"")];
    if !unlike.is_empty() {
        advice.push(format!(
            "it leaves out {}, whose members' feedback differs. Send them their pages from feedback/",
            some_of(&unlike)
        ));
    }
    Ok(advice)
}
