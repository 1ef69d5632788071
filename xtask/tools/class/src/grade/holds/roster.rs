//! Holds for what the roster says of a student: their status, their dates and their grade.

use std::collections::BTreeMap;

use crate::grade::enrol::Student;
use crate::grade::gradebook::{Grade, Hold};
use crate::grade::overrides::HOLD;
use crate::grade::roster::Member;
use crate::lms::Origin;
use crate::table;

/// What Canvas's or Moodle's roster says of them.
pub fn for_standing(grade: &Grade) -> Option<Hold> {
    let standing = &grade.student.member?.standing;
    if standing.has_more_time && grade.has_gaps() {
        let advice = "Grade again when it has ended";
        return Some(Hold::doubt("Moodle gives them an extension", advice));
    }
    let sent = &grade.student.submission.sent;
    let is_text_sent = sent.iter().any(|file| file.path.contains("onlinetext"));
    if standing.has_text && !is_text_sent && grade.has_gaps() {
        let cause = "their work may be in the worksheet's online text";
        return Some(Hold::doubt(
            cause,
            "If it is there, set a score or add the code",
        ));
    }
    let (before, now) = (&grade.past.submitted_at, &standing.submitted_at);
    if before != now && !now.is_empty() && !sent.is_empty() {
        let cause = format!("the roster's date went from {before} to {now}, but no file is new");
        return Some(Hold::doubt(
            &cause,
            "Download the submissions and the worksheet again",
        ));
    }
    let sign = standing.sign_of_work.as_ref()?;
    let cause = format!("the roster shows work ({sign}), but the download has none");
    grade
        .seems_absent()
        .then(|| Hold::doubt(&cause, "Download the submissions again"))
}

/// Whether a `cell` of the gradebook is this `part` of the maximum.
fn shows(cell: &str, part: f64, grade: &Grade) -> bool {
    let maximum = grade.student.member.and_then(|row| row.standing.maximum);
    let points = part * maximum.unwrap_or(grade.max_score);
    table::number(cell).is_some_and(|number| (number - points).abs() < 0.011)
}

/// What someone else put in the gradebook, if an upload would replace it.
pub fn entered_grade(grade: &Grade, class: &[Grade]) -> Option<String> {
    // Canvas passes one member's grade on to the whole group.
    let team = class
        .iter()
        .filter(|other| grade.team.is_some() && other.team == grade.team);
    let mut uploaded = team.chain([grade]).flat_map(|member| &member.past.uploaded);
    let cell = grade.student.grade_in_roster();
    let is_ours = ["", "-"].contains(&cell) || uploaded.any(|&part| shows(cell, part, grade));
    let seen = [(!is_ours).then_some(cell), grade.past.entered.as_deref()];
    let differs = |cell: &&str| !shows(cell, grade.score / grade.max_score, grade);
    seen.into_iter().flatten().find(differs).map(String::from)
}

pub fn for_entered_grade(grade: &Grade) -> Option<Hold> {
    let entered = grade.past.entered.as_ref()?;
    let cause = format!("the gradebook has the grade {entered}, which did not come from here");
    let advice = "It stays if you do nothing. To replace it, add";
    Some(Hold::new(&cause, advice, Some(HOLD.to_string())))
}

/// If a score that was replaced turns up in the gradebook again, someone has typed it.
pub fn forget_replaced_uploads(grade: &mut Grade) {
    let (cell, uploaded) = (grade.student.grade_in_roster(), &grade.past.uploaded);
    let seen = uploaded.iter().find(|&&part| shows(cell, part, grade));
    let latest = uploaded.last().filter(|_| grade.is_held);
    grade.past.uploaded = seen.into_iter().chain(latest).copied().collect();
}

/// A penalty, or the lack of one, must be about the files that count.
pub fn for_lateness(grade: &Grade, class_shows_lateness: bool) -> Option<Hold> {
    let student = grade.student;
    if (student.upload).is_some_and(|upload| upload.sender.is_late && upload.has_files_on_time) {
        let cause = "they get the late penalty, but some of their files came on time";
        return Some(Hold::new(
            cause,
            "Set their total, with or without it",
            None,
        ));
    }
    if student.is_late() || student.submission.sent.is_empty() {
        return None;
    }
    if student
        .member
        .is_some_and(|member| member.standing.denies_work)
    {
        let cause = "the worksheet shows no submission, so it cannot say whether theirs was late";
        return Some(Hold::doubt(cause, "Download the worksheet again"));
    }
    if grade.past.has_undated_files {
        let cause = "their files have changed, but the worksheet's date has not";
        return Some(Hold::doubt(cause, "Download the worksheet again"));
    }
    let cause = "nothing shows whether their work was late";
    (class_shows_lateness && !shows_lateness(student) && grade.score > 0.0)
        .then(|| Hold::doubt(cause, "If it was, first take the penalty off under adjust"))
}

/// Whether Canvas's download or Moodle's worksheet says when this work came.
pub fn shows_lateness(student: &Student) -> bool {
    let sender = student.upload.map(|upload| &upload.sender.person);
    let has_status = |member: &Member| member.standing.sign_of_work.is_some();
    sender.is_some_and(|sender| {
        !sender.canvas_id.is_empty()
            || (!sender.moodle_id.is_empty() && student.member.is_some_and(has_status))
    })
}

/// In Canvas each row grades the whole group, so of two scores only one would stand.
pub fn hold_split_canvas_groups(grades: &mut [Grade]) {
    let mut groups: BTreeMap<&Origin, Vec<&mut Grade>> = BTreeMap::new();
    for grade in grades {
        if let Some(origin @ Origin::Canvas { .. }) = grade.student.origin() {
            groups.entry(origin).or_default().push(grade);
        }
    }
    for group in groups.into_values() {
        let outcome = |grade: &Grade| (grade.score, grade.holds.is_empty());
        if group
            .iter()
            .any(|grade| outcome(grade) != outcome(group[0]))
        {
            let cause = "Canvas gives one grade to a whole group, but this group's scores differ";
            let advice = "Have Canvas grade each student individually, and enter these by hand";
            for grade in group {
                grade.holds.push(Hold::new(cause, advice, None));
            }
        }
    }
}
