//! The rule of `grade`: a score is uploaded only if nothing unexplained could change it.
//!
//! What can be unexplained is a file, an upload with no owner, a word of the roster, or something
//! that an earlier run saw. Each becomes a [`Hold`] on the scores that it could change.

use std::collections::{BTreeMap, BTreeSet};

use term::text::{listed, some_of};

use super::enrol::Student;
use super::gradebook::{Grade, Gradebook, Hold, Mark, ScoredVersion};
use super::history::{self, History};
use super::overrides::{self, FILE, HOLD, Overrides, SUBMISSION, Target};
use crate::intake::{Download, Role};
use crate::lms::Origin;
use crate::person::folded;

/// Stands for a row of the form `hold:ID`, until the students who share that id are known.
const LET_GO: &str = HOLD;

fn hold(cause: impl Into<String>, advice: &str, row: Option<&str>) -> Hold {
    Hold {
        cause: cause.into(),
        advice: advice.to_string(),
        row: row.map(String::from),
    }
}

/// A hold that the instructor can let go, if they find that the score is right as it is.
fn doubt(cause: impl Into<String>, advice: &str) -> Hold {
    hold(
        cause,
        &format!("{advice}. To let the score stand, add"),
        Some(LET_GO),
    )
}

pub fn apply(book: &mut Gradebook, download: &Download, overrides: &Overrides, history: &History) {
    let class = Class::new(&book.students, download, history);
    let mut all_holds = Vec::new();
    for (index, grade) in book.students.iter().enumerate() {
        let mut holds = Vec::new();
        // A total that the instructor set cannot be changed by anything.
        if grade.decisions.set.is_none() {
            holds.extend(for_files(grade));
            holds.extend(for_rival_uploads(grade, &book.students));
            holds.extend(for_roster(grade));
            holds.extend(class.holds(index, grade));
        }
        all_holds.push(holds);
    }
    if !download.strays.is_empty() {
        let strays = some_of(&download.strays);
        book.notes
            .push(format!("named after no student, and not graded: {strays}"));
    }
    for (grade, holds) in book.students.iter_mut().zip(all_holds) {
        grade.holds = holds;
        hold_outdated_overrides(grade, overrides, history, &class);
    }
    let_go(book, overrides, history);
    hold_split_canvas_groups(&mut book.students);
    for grade in &mut book.students {
        grade.is_held = !grade.holds.is_empty();
        grade
            .notes
            .extend(grade.holds.iter().map(|hold| hold.cause.clone()));
    }
}

/// The exercises in which they lost points because work is missing or untouched.
fn gaps<'a>(grade: &'a Grade) -> impl Iterator<Item = &'a Mark<'a>> {
    let submission = &grade.student.submission;
    let marks = grade.exercises.iter().filter(|mark| mark.falls_short());
    marks.filter(|mark| submission.lacks_work(mark.task.exercise))
}

fn for_files(grade: &Grade) -> Vec<Hold> {
    let submission = &grade.student.submission;
    let mut holds = for_versions(grade);
    let versions = || grade.exercises.iter().flat_map(|mark| &mark.versions);
    // Running a file shows what it is worth, even if it does not count.
    let was_run = |path: &str| {
        let mut compiled = versions().filter(|scored| scored.verdict.report.error.is_none());
        compiled.any(|scored| {
            scored
                .version
                .files()
                .any(|file| file.is_work && file.path == path)
        })
    };
    let has_gaps = gaps(grade).next().is_some();
    let mut paths = Vec::new();
    for file in submission.unexplained().filter(|file| !was_run(&file.path)) {
        let could_raise = |mark: &Mark| {
            let may_be_a_module = file.path.ends_with(".rs") && mark.report.error.is_some();
            let may_answer = file.may_answer.contains(&mark.task.exercise.file_name());
            mark.falls_short() && (may_answer || may_be_a_module)
        };
        if has_gaps || grade.exercises.iter().any(could_raise) {
            paths.push(&file.path);
        }
    }
    if !paths.is_empty() {
        let cause = format!(
            "their work may be in a file that was not graded: {}",
            some_of(&paths)
        );
        holds.push(doubt(cause, "If it is there, set a score or add the code"));
    } else if has_gaps && grade.has_handed_in && submission.is_empty {
        holds.push(doubt(
            "what they handed in is empty",
            "Ask them for their work",
        ));
    }
    for mark in grade
        .exercises
        .iter()
        .filter(|mark| mark.decisions.set.is_none())
    {
        if mark
            .versions
            .iter()
            .any(|scored| scored.verdict.is_breakdown)
        {
            let cause = format!("the grader broke down on {}", mark.report.id);
            holds.push(hold(
                cause,
                "Their page has the cause. Mend it, and run this again",
                None,
            ));
        }
    }
    holds
}

/// Another version matters if it scores more, or scores otherwise and has as good a claim.
fn for_versions(grade: &Grade) -> Vec<Hold> {
    // By the folder of the best version: its path, and each comparison.
    let mut by_folder: BTreeMap<&str, (BTreeSet<&str>, Vec<String>)> = BTreeMap::new();
    for mark in grade
        .exercises
        .iter()
        .filter(|mark| mark.decisions.set.is_none())
    {
        let matters = |other: &ScoredVersion| {
            let is_tied = other.version.files().all(|file| file.ranks_first);
            other.earned > mark.earned || (is_tied && other.earned != mark.earned)
        };
        if !mark.versions.iter().any(matters) {
            continue;
        }
        let best = mark
            .versions
            .iter()
            .rev()
            .max_by(|a, b| a.earned.total_cmp(&b.earned));
        let files = best.into_iter().flat_map(|best| best.version.files());
        let name = mark.task.exercise.file_name();
        let has_rivals = !grade.student.submission.rivals[&name].is_empty();
        // If the exercise's own file has no rival, the versions differ in `helpers.rs`.
        let Some(best) = files.into_iter().nth(usize::from(!has_rivals)) else {
            continue;
        };
        let describe = |scored: &ScoredVersion| {
            let paths = listed(scored.version.files().map(|file| &file.path));
            scored
                .version
                .file
                .map(|_| format!("{} with {paths}", scored.earned))
        };
        let scores: Vec<String> = mark.versions.iter().filter_map(describe).collect();
        let folder = best
            .path
            .rsplit_once('/')
            .map_or(&*best.path, |(folder, _)| folder);
        let (paths, comparisons) = by_folder.entry(folder).or_default();
        paths.insert(&best.path);
        comparisons.push(format!(
            "{} scores {}",
            mark.report.id,
            scores.join(", or ")
        ));
    }
    let hold_for = |(folder, (paths, comparisons)): (&str, (BTreeSet<&str>, Vec<String>))| {
        let path = paths
            .first()
            .filter(|_| paths.len() == 1)
            .unwrap_or(&folder);
        let row = overrides::row_text(&grade.person.id, "", path);
        let cause = format!(
            "it is ambiguous which file should count: {}",
            comparisons.join("; ")
        );
        hold(
            cause,
            "Name the file or folder that counts, as in",
            Some(&row),
        )
    };
    by_folder.into_iter().map(hold_for).collect()
}

fn for_rival_uploads(grade: &Grade, class: &[Grade]) -> Option<Hold> {
    let rival_of = |id: &&str| {
        class
            .iter()
            .find(|other| other.student.upload_id() == Some(id))
    };
    let rivals: Vec<&Grade> = grade
        .student
        .rival_uploads
        .iter()
        .filter_map(rival_of)
        .collect();
    let best = rivals
        .iter()
        .max_by(|a, b| a.earned.total_cmp(&b.earned))?
        .student;
    let scores = rivals.iter().map(|rival| {
        format!(
            "`{}` scores {}",
            rival.student.upload_id().unwrap_or_default(),
            rival.earned
        )
    });
    let cause = format!("several submissions fit one student: {}", listed(scores));
    let Some(member) = grade.student.member else {
        return Some(doubt(
            cause,
            "If they are, take all but one out of the download",
        ));
    };
    let owner = if best.is_in_team(&member.group) && best.team.is_some() {
        &member.group
    } else {
        &member.person.id
    };
    let row = overrides::row_text(owner, SUBMISSION, best.upload_id()?);
    Some(hold(cause, "Name the one that counts, as in", Some(&row)))
}

fn for_roster(grade: &Grade) -> Option<Hold> {
    let standing = &grade.student.member?.standing;
    if standing.is_excused {
        let advice = "They stay so if you do nothing. To replace that, set their total";
        return Some(hold("Canvas has them as excused", advice, None));
    }
    gaps(grade).next()?;
    if standing.has_more_time {
        return Some(doubt(
            "Moodle gives them an extension",
            "Grade again when it has ended",
        ));
    }
    let sign = standing
        .sign_of_work
        .as_ref()
        .filter(|_| !grade.has_handed_in)?;
    let cause = format!("the roster shows work ({sign}), but the download has none");
    Some(doubt(cause, "Download the submissions again"))
}

/// What is unexplained in the class as a whole.
#[derive(Default)]
struct Class {
    /// The uploads and loose files that have no owner.
    unowned: Vec<String>,
    has_new_unowned_work: bool,
    /// The ids under which an earlier run saw work, and which fit nobody now.
    vanished: Vec<String>,
    /// By a student's index, the functions of theirs that passed in an earlier run.
    passed_before: BTreeMap<usize, BTreeSet<String>>,
    /// A Canvas group whose members are not known.
    unknown_group: Option<String>,
    /// The roster's groups in which a member handed in work under their own name.
    groups_with_work: BTreeSet<String>,
}

impl Class {
    fn new(grades: &[Grade], download: &Download, history: &History) -> Class {
        let mut class = Class {
            unowned: download.strays.clone(),
            ..Class::default()
        };
        let students = grades.iter().map(|grade| grade.student);
        for student in students.filter(|student| !student.submission.sent.is_empty()) {
            let is_from_canvas = matches!(student.origin(), Some(Origin::Canvas { .. }));
            match (&student.team, student.group()) {
                _ if student.is_unowned => {
                    class.unowned.extend(student.upload_id().map(String::from));
                    class.has_new_unowned_work |= history.has_new_files(student);
                }
                (Some(team), "") if is_from_canvas => class.unknown_group = Some(team.clone()),
                (Some(_), _) | (None, "") => {}
                (None, group) => class.groups_with_work.extend([folded(group)]),
            }
        }
        let people: Vec<_> = grades.iter().map(|grade| grade.person).collect();
        for (id, work) in &history.earlier_work {
            let has_it = |index: &usize| grades[*index].student.upload_id() == Some(id);
            let mut owners: Vec<usize> = (0..grades.len()).filter(has_it).collect();
            // An upload that is there and is nobody's was set aside by an override.
            if !download.uploads.iter().any(|upload| upload.id() == id) {
                owners.extend(work.person.position_in(&people));
                class.vanished.extend(owners.is_empty().then(|| id.clone()));
            }
            for owner in owners {
                class
                    .passed_before
                    .entry(owner)
                    .or_default()
                    .extend(work.passed.clone());
            }
        }
        class
    }

    fn holds(&self, index: usize, grade: &Grade) -> Vec<Hold> {
        let student: &Student = grade.student;
        let has_gaps = gaps(grade).next().is_some();
        let is_absent = has_gaps && !grade.has_handed_in;
        let mut holds = Vec::new();

        // Canvas and Moodle put all of a student's files under one name. Others may have two.
        let may_own_more = has_gaps && student.origin().is_none() && !student.is_unowned;
        if !self.unowned.is_empty() && (may_own_more || student.is_in_doubt) {
            let cause = format!("no owner was found for {}", some_of(&self.unowned));
            let advice = format!(
                "Name a submission's owner with a row like `STUDENT,{SUBMISSION},,NAME,`, and put \
                 a loose file in its student's folder"
            );
            holds.push(doubt(cause, &advice));
        }

        let has_lost_work = self.passed_before.get(&index).is_some_and(|passed| {
            let mut shares = gaps(grade).flat_map(|mark| &mark.functions);
            is_absent || shares.any(|share| !share.passed && passed.contains(share.name))
        });
        let advice = "Grade the whole download again, with any late work put into it";
        if has_lost_work {
            holds.push(doubt(
                "an earlier run had work of theirs that is missing now",
                advice,
            ));
        } else if is_absent && !self.vanished.is_empty() {
            let ids = some_of(&self.vanished);
            holds.push(doubt(
                format!("an earlier run had work that may be theirs: {ids}"),
                advice,
            ));
        }

        if let Some(group) = self.unknown_group.as_ref().filter(|_| is_absent) {
            let cause = format!("they may be in a group such as `{group}`, which shares one grade");
            holds.push(doubt(cause, "Add a column `group` to the roster"));
        }
        let has_nothing = has_gaps && student.submission.sent.is_empty();
        if has_nothing && self.groups_with_work.contains(&folded(student.group())) {
            let advice =
                format!("If that is the team's work, add a row like `TEAM,{SUBMISSION},,NAME,`");
            holds.push(doubt(
                "a teammate handed in work under their own name",
                &advice,
            ));
        }
        holds
    }
}

/// A score or a file that was chosen for other work is not known to be meant.
fn hold_outdated_overrides(
    grade: &mut Grade,
    overrides: &Overrides,
    history: &History,
    class: &Class,
) {
    let may_have_arrived = class.has_new_unowned_work && !grade.has_handed_in;
    for rule in overrides
        .rules
        .iter()
        .filter(|rule| rule.names(grade.student))
    {
        let role = rule.choice.as_ref().map(|choice| &choice.role);
        let is_standing_rule = role == Some(&Role::NoAnswer) || rule.target == Target::Everyone;
        let is_outdated =
            !is_standing_rule && (may_have_arrived || history.is_outdated(rule, grade));
        grade.outdated.insert(history::row_key(rule), is_outdated);
        if is_outdated {
            let cause = format!(
                "work may have been handed in again since line {} of {FILE} was written, or the \
                 maximum changed",
                rule.line
            );
            if rule.score.is_some() || role.is_some() {
                grade
                    .holds
                    .push(hold(cause, "Delete that line, or reword its reason", None));
            } else {
                grade.notes.push(cause);
            }
        }
    }
}

/// Gives each [`doubt`] an id, and drops those whose id is in the overrides. An id stands for
/// these students with these files, so an old row never lets a new doubt go.
fn let_go(book: &mut Gradebook, overrides: &Overrides, history: &History) {
    let mut rows = BTreeMap::new();
    for rule in &overrides.rules {
        if let Target::Hold(id) = &rule.target {
            rows.insert(id, rule.line);
        }
    }
    let hash = |parts: &[String]| packing::sha256(parts.join("\n").as_bytes());
    let evidence = |grade: &Grade, hold: &Hold| {
        let files = grade.student.submission.sent.iter();
        let files = files.map(|file| file.sha256.as_ref().unwrap_or(&file.path).clone());
        hash(
            &[
                vec![grade.person.id.clone(), hold.cause.clone()],
                files.collect(),
            ]
            .concat(),
        )
    };
    let mut ids = Vec::new();
    for (hold, students) in book.grouped(|grade| &grade.holds) {
        if hold.row.as_deref() != Some(LET_GO) {
            continue;
        }
        let all: Vec<_> = students
            .iter()
            .map(|&index| evidence(&book.students[index], hold))
            .collect();
        let shared_id = hash(&all)[..8].to_string();
        for (index, evidence) in students.into_iter().zip(all) {
            // A row still counts for a student after others who shared it were settled otherwise.
            let last_id = history.hold_id(book.students[index].person, &evidence);
            let id = last_id
                .filter(|id| rows.contains_key(id))
                .unwrap_or(&shared_id);
            ids.push((index, hold.clone(), evidence, id.clone()));
        }
    }
    let mut unused = rows.clone();
    for (index, hold, evidence, id) in ids {
        let grade = &mut book.students[index];
        grade.holds.retain(|other| *other != hold);
        if !rows.contains_key(&id) {
            let row = overrides::row_text(&format!("{HOLD}{id}"), "", "");
            grade.holds.push(Hold {
                row: Some(row),
                ..hold
            });
        }
        unused.remove(&id);
        grade.hold_ids.insert(evidence, id);
    }
    for line in unused.values() {
        book.notes.push(format!(
            "line {line} of {FILE} fits no hold now, so it can be deleted"
        ));
    }
}

/// In Canvas each row grades the whole group, so of two scores only one would stand.
fn hold_split_canvas_groups(grades: &mut [Grade]) {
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
                grade.holds.push(hold(cause, advice, None));
            }
        }
    }
}
