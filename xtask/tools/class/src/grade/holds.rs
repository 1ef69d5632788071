//! The rule of `grade`: a score is uploaded only if nothing unexplained could change it.
//!
//! What can be unexplained is a file, an upload with no owner, a word of the roster, or something
//! that an earlier run saw. Each becomes a [`Hold`] on the scores that it could change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use term::text::{listed, some_of};

use super::enrol::Student;
use super::gradebook::{Grade, Gradebook, Hold, Mark, ScoredVersion};
use super::history::{self, EarlierWork, History};
use super::overrides::{self, FILE, HOLD, Overrides, Rule, SUBMISSION, TOTAL, Target};
use super::roster::Member;
use crate::intake::{Download, File, Role, SentFile, Version};
use crate::lms::Origin;
use crate::person::{Person, folded, is_small_number, phrases, plain_id};
use crate::table;

fn hold(cause: &str, advice: &str, row: Option<String>) -> Hold {
    let (cause, advice) = (cause.to_string(), advice.to_string());
    Hold { cause, advice, row }
}

/// A hold that the instructor can dismiss. [`dismiss`] completes its row with an id.
fn doubt(cause: &str, advice: &str) -> Hold {
    let advice = format!("{advice}. To let the score stand, add");
    hold(cause, &advice, Some(HOLD.to_string()))
}

pub fn apply(book: &mut Gradebook, download: &Download, overrides: &Overrides, history: &History) {
    let class = Class::new(&book.students, download, history);
    for grade in &mut book.students {
        grade.past = history.past(grade);
    }
    for index in 0..book.students.len() {
        book.students[index].past.entered = entered_grade(&book.students[index], &book.students);
        let grade = &book.students[index];
        let mut holds = for_unapplied_points(grade, overrides);
        holds.extend(for_entered_grade(grade));
        // A total that the instructor set stands, unless it is outdated.
        if grade.decisions.set.is_none() {
            holds.extend(for_ungraded_files(grade));
            holds.extend(for_versions(grade));
            holds.extend(for_shared_correction(grade, overrides));
            holds.extend(for_breakdown(grade));
            holds.extend(for_rival_uploads(grade, &book.students));
            holds.extend(for_standing(grade));
            holds.extend(
                book.assignment
                    .late_penalty
                    .and_then(|_| for_lateness(grade, &class)),
            );
            let misfiled = class.for_misfiled_work(grade);
            holds.extend(misfiled.or_else(|| class.for_unowned_work(grade)));
            holds.extend(class.for_earlier_work(grade));
            holds.extend(class.for_teammates(grade));
            holds.extend(class.for_mention(grade));
            holds.extend(class.for_wrong_download(grade));
        }
        let grade = &mut book.students[index];
        grade.holds = holds;
        hold_outdated_overrides(grade, overrides, history, &class);
    }
    dismiss(book, overrides, history);
    hold_split_canvas_groups(&mut book.students);
    for grade in &mut book.students {
        grade.is_held = !grade.holds.is_empty();
        let causes = grade.holds.iter().map(|hold| hold.cause.clone());
        grade.notes.extend(causes);
        forget_replaced_uploads(grade);
    }
    let headings: BTreeSet<_> = overrides.unread.iter().map(|cell| &cell.heading).collect();
    for heading in headings {
        let note = format!("the column `{heading}` of {FILE} is not read");
        book.notes.push(note);
    }
    if !download.strays.is_empty() {
        let note = format!("named after no student: {}", some_of(&download.strays));
        book.notes.push(note);
    }
}

/// The exercises whose scores the instructor has not set.
fn open_marks<'a>(grade: &'a Grade) -> impl Iterator<Item = &'a Mark<'a>> {
    let marks = grade.exercises.iter();
    marks.filter(|mark| mark.decisions.set.is_none())
}

/// The exercises in which they lost points because work is missing or untouched.
fn gaps<'a>(grade: &'a Grade) -> impl Iterator<Item = &'a Mark<'a>> {
    let submission = &grade.student.submission;
    open_marks(grade).filter(|mark| mark.falls_short() && submission.lacks_work(mark.task.exercise))
}

fn has_gaps(grade: &Grade) -> bool {
    gaps(grade).next().is_some()
}

fn seems_absent(grade: &Grade) -> bool {
    !grade.has_handed_in && has_gaps(grade)
}

/// Points that the instructor wrote down, and that are not in the score.
fn for_unapplied_points(grade: &Grade, overrides: &Overrides) -> Vec<Hold> {
    let mut holds = BTreeSet::new();
    let rules = || (overrides.rules.iter()).filter(|rule| rule.names(grade.student));
    for cell in overrides.unread.iter().filter(|cell| cell.may_be_points) {
        if rules().any(|rule| rule.line == cell.line) {
            let cause = format!("{FILE} may have points for them under `{}`", cell.heading);
            let advice = "Head that column `adjust`, or start its heading with `note`";
            holds.insert(hold(&cause, advice, None));
        }
    }
    if !overrides.unused_files.is_empty() {
        let cause = format!("nothing reads {}", some_of(&overrides.unused_files));
        let advice = format!("Put its rows in {FILE}, or add a row that names it, or move it away");
        holds.insert(doubt(&cause, &advice));
    }
    let adjustments: Vec<&Rule> = rules().filter(|rule| rule.adjust.is_some()).collect();
    for (index, rule) in adjustments.iter().enumerate() {
        let is_the_same = |other: &&&Rule| {
            (&other.target, &other.exercise, other.adjust, &other.reason)
                == (&rule.target, &rule.exercise, rule.adjust, &rule.reason)
        };
        if let Some(first) = adjustments[..index].iter().find(is_the_same) {
            let cause = format!(
                "lines {} and {} of {FILE} are the same",
                first.line, rule.line
            );
            holds.insert(hold(&cause, "Keep one, or reword its reason", None));
        }
    }
    let has_points = |rule: &Rule| rule.exercise != TOTAL && rule.score.or(rule.adjust).is_some();
    if rules().any(Rule::sets_total)
        && !overrides.has_own_total(grade.student)
        && rules().any(|rule| rule.is_personal() && has_points(rule))
    {
        let cause = "their team's total would replace their own points in an exercise";
        holds.insert(hold(cause, "Give them a total of their own", None));
    }
    let is_cut = |mark: &Mark| mark.decisions.unlimited_score(mark.earned) > mark.score;
    if grade.decisions.unlimited_score(grade.earned) > grade.score
        || grade.exercises.iter().any(is_cut)
    {
        let advice = "Enter extra credit in the gradebook yourself";
        holds.insert(doubt("a bonus is cut off at the maximum", advice));
    }
    holds.into_iter().collect()
}

/// Any file could fill a gap. To replace a wrong answer, it must point to that exercise.
fn for_ungraded_files(grade: &Grade) -> Option<Hold> {
    let (submission, has_gaps) = (&grade.student.submission, has_gaps(grade));
    if submission.is_empty && grade.has_handed_in && has_gaps {
        return Some(doubt("what they handed in is empty", "Ask for their work"));
    }
    // Running a file shows what it is worth, even if it does not count.
    let mut were_run = BTreeSet::new();
    for scored in grade.exercises.iter().flat_map(|mark| &mark.versions) {
        if scored.verdict.report.error.is_none() {
            were_run.extend(scored.version.files().map(|file| &file.path));
        }
    }
    let could_raise = |file: &SentFile, mark: &Mark| {
        let may_be_a_module = file.path.ends_with(".rs") && mark.report.error.is_some();
        let may_answer = file.may_answer.contains(&mark.task.exercise.file_name());
        mark.falls_short() && (may_answer || may_be_a_module)
    };
    let paths: Vec<&String> = submission
        .unexplained()
        .filter(|file| !were_run.contains(&file.path))
        .filter(|file| has_gaps || open_marks(grade).any(|mark| could_raise(file, mark)))
        .map(|file| &file.path)
        .collect();
    let names = some_of(&paths);
    let cause = format!("their work may be in a file that was not graded: {names}");
    let advice = "If it is there, set a score or add the code";
    (!paths.is_empty()).then(|| doubt(&cause, advice))
}

/// Another version matters if it scores more, or scores otherwise and has as good a claim.
fn for_versions(grade: &Grade) -> Vec<Hold> {
    let mut by_choice: BTreeMap<(&str, &str), Vec<String>> = BTreeMap::new();
    for mark in open_marks(grade) {
        let matters = |other: &ScoredVersion| {
            let is_tied = other.version.files().all(|file| file.ranks_first);
            other.earned > mark.earned || (is_tied && other.earned != mark.earned)
        };
        if mark.versions.iter().any(matters) {
            let mut scores = Vec::new();
            for ScoredVersion {
                version, earned, ..
            } in &mark.versions
            {
                let paths = listed(version.files().map(|file| &file.path));
                scores.extend(version.file.map(|_| format!("{earned} with {paths}")));
            }
            let comparison = format!("{} scores {}", mark.report.id, scores.join(", or "));
            let choice = best_choice(mark);
            let chosen = |mark| versions_in(mark, choice);
            let suits = |mark| {
                let best = best_score(mark);
                best == 0.0
                    || (chosen(mark).next().is_some()
                        && chosen(mark).all(|version| version.earned == best))
            };
            // A row with no exercise chooses for all of them, so it must cost none of them points.
            let exercise = if chosen(mark).next().is_none() {
                "helpers"
            } else if open_marks(grade).all(suits) {
                ""
            } else {
                &mark.report.id
            };
            by_choice
                .entry((exercise, choice))
                .or_default()
                .push(comparison);
        }
    }
    let hold_for = |((exercise, choice), comparisons): ((&str, &str), Vec<String>)| {
        let comparisons = comparisons.join("; ");
        let cause = format!("it is ambiguous which file should count: {comparisons}");
        let row = overrides::row_text(&grade.person.id, exercise, choice);
        hold(
            &cause,
            "Name the file or folder that counts, as in",
            Some(row),
        )
    };
    by_choice.into_iter().map(hold_for).collect()
}

fn best_score(mark: &Mark) -> f64 {
    let scores = mark.versions.iter().map(|scored| scored.earned);
    scores.fold(0.0, f64::max)
}

/// The versions whose exercise file is at `path`, or under it.
fn versions_in<'a>(mark: &'a Mark, path: &'a str) -> impl Iterator<Item = &'a ScoredVersion<'a>> {
    let is_there = move |file: &File| Path::new(&file.path).starts_with(path);
    (mark.versions.iter()).filter(move |scored| scored.version.file.is_some_and(is_there))
}

/// The path that chooses the best version. It is a folder if that holds no other version, since
/// the same row can then settle other exercises too.
fn best_choice<'a>(mark: &'a Mark) -> &'a str {
    let mut ranked: Vec<&ScoredVersion> = mark.versions.iter().collect();
    ranked.sort_by(|a, b| b.earned.total_cmp(&a.earned));
    let paths = |file_of: fn(&Version<'a>) -> Option<&'a File>| -> Vec<&'a str> {
        let files = ranked.iter().map(|scored| file_of(&scored.version));
        files
            .map(|file| file.map_or("", |file| &file.path))
            .collect()
    };
    let mut choices = paths(|version| version.file);
    if choices.iter().all(|path| *path == choices[0]) {
        choices = paths(|version| version.helpers);
    }
    let best = choices[0];
    let holds_no_other = |folder: &&str| {
        let is_inside = |path: &&str| path.starts_with(&format!("{folder}/"));
        choices
            .iter()
            .copied()
            .filter(is_inside)
            .all(|path| path == best)
    };
    let folder = best.rsplit_once('/').map(|(folder, _)| folder);
    folder.filter(holds_no_other).unwrap_or(best)
}

/// Attachments often have one name, so saving the second replaces the first.
fn for_shared_correction(grade: &Grade, overrides: &Overrides) -> Option<Hold> {
    let is_shared = |file: &&File| {
        let adds_it = |rule: &&Rule| {
            let mut choices = rule.choice.iter();
            choices.any(|choice| choice.added.is_some() && choice.matches(&file.path))
        };
        let mut rules = overrides.rules.iter().filter(adds_it);
        let first = rules.next();
        first.is_some_and(|first| rules.any(|other| other.target != first.target))
    };
    let mut files = open_marks(grade).flat_map(|mark| mark.versions[0].version.files());
    let path = &files.find(is_shared)?.path;
    let cause = format!("the correction {path} counts for several students");
    Some(doubt(
        &cause,
        "Save each one's files in a folder of their own",
    ))
}

fn for_breakdown(grade: &Grade) -> Option<Hold> {
    let mut versions = open_marks(grade).flat_map(|mark| &mark.versions);
    let broken = versions.find(|scored| scored.verdict.is_breakdown)?;
    let cause = format!("the grader broke down on {}", broken.verdict.report.id);
    let advice = "Their page has the cause. Mend it, and run this again";
    Some(hold(&cause, advice, None))
}

fn for_rival_uploads(grade: &Grade, class: &[Grade]) -> Option<Hold> {
    let mut rivals = Vec::new();
    for &id in &grade.student.rival_uploads {
        let is_its_sender = |other: &&Grade| other.student.upload_id() == Some(id);
        rivals.extend(class.iter().find(is_its_sender).map(|rival| (id, rival)));
    }
    let (best_id, best) = rivals
        .iter()
        .max_by(|(_, a), (_, b)| a.earned.total_cmp(&b.earned))?;
    let describe = |(id, rival): &(&str, &Grade)| format!("`{id}` scores {}", rival.earned);
    let scores = listed(rivals.iter().map(describe));
    let cause = format!("several submissions fit one student: {scores}");
    let Some(member) = grade.student.member else {
        let advice = "If they are one student's, take all but one out of the download";
        return Some(doubt(&cause, advice));
    };
    let team = best.team.filter(|team| *team == member.group);
    let row = overrides::row_text(team.unwrap_or(&member.person.id), SUBMISSION, best_id);
    Some(hold(&cause, "Name the one that counts, as in", Some(row)))
}

/// What Canvas's or Moodle's roster says of them.
fn for_standing(grade: &Grade) -> Option<Hold> {
    let standing = &grade.student.member?.standing;
    if standing.has_more_time && has_gaps(grade) {
        let advice = "Grade again when it has ended";
        return Some(doubt("Moodle gives them an extension", advice));
    }
    let sent = &grade.student.submission.sent;
    let is_text_sent = sent.iter().any(|file| file.path.contains("onlinetext"));
    if standing.has_text && !is_text_sent && has_gaps(grade) {
        let cause = "their work may be in the worksheet's online text";
        return Some(doubt(cause, "If it is there, set a score or add the code"));
    }
    let (before, now) = (&grade.past.submitted_at, &standing.submitted_at);
    if before != now && !now.is_empty() && !sent.is_empty() {
        let cause = format!("the roster's date went from {before} to {now}, but no file is new");
        return Some(doubt(
            &cause,
            "Download the submissions and the worksheet again",
        ));
    }
    let sign = standing.sign_of_work.as_ref()?;
    let cause = format!("the roster shows work ({sign}), but the download has none");
    seems_absent(grade).then(|| doubt(&cause, "Download the submissions again"))
}

/// Whether a `cell` of the gradebook is this `part` of the maximum.
fn shows(cell: &str, part: f64, grade: &Grade) -> bool {
    let maximum = grade.student.member.and_then(|row| row.standing.maximum);
    let points = part * maximum.unwrap_or(grade.max_score);
    table::number(cell).is_some_and(|number| (number - points).abs() < 0.011)
}

/// What someone else put in the gradebook, if an upload would replace it.
fn entered_grade(grade: &Grade, class: &[Grade]) -> Option<String> {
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

fn for_entered_grade(grade: &Grade) -> Option<Hold> {
    let entered = grade.past.entered.as_ref()?;
    let cause = format!("the gradebook has the grade {entered}, which did not come from here");
    let advice = "It stays if you do nothing. To replace it, add";
    Some(hold(&cause, advice, Some(HOLD.to_string())))
}

/// If a score that was replaced turns up in the gradebook again, someone has typed it.
fn forget_replaced_uploads(grade: &mut Grade) {
    let (cell, uploaded) = (grade.student.grade_in_roster(), &grade.past.uploaded);
    let seen = uploaded.iter().find(|&&part| shows(cell, part, grade));
    let latest = uploaded.last().filter(|_| grade.is_held);
    grade.past.uploaded = seen.into_iter().chain(latest).copied().collect();
}

/// A penalty, or the lack of one, must be about the files that count.
fn for_lateness(grade: &Grade, class: &Class) -> Option<Hold> {
    let student = grade.student;
    if (student.upload).is_some_and(|upload| upload.sender.is_late && upload.has_files_on_time) {
        let cause = "they get the late penalty, but some of their files came on time";
        return Some(hold(cause, "Set their total, with or without it", None));
    }
    if student.is_late() || student.submission.sent.is_empty() {
        return None;
    }
    if student
        .member
        .is_some_and(|member| member.standing.denies_work)
    {
        let cause = "the worksheet shows no submission, so it cannot say whether theirs was late";
        return Some(doubt(cause, "Download the worksheet again"));
    }
    if grade.past.has_undated_files {
        let cause = "their files have changed, but the worksheet's date has not";
        return Some(doubt(cause, "Download the worksheet again"));
    }
    let cause = "nothing shows whether their work was late";
    (class.shows_lateness && !shows_lateness(student) && grade.score > 0.0)
        .then(|| doubt(cause, "If it was, first take the penalty off under adjust"))
}

/// Whether Canvas's download or Moodle's worksheet says when this work came.
fn shows_lateness(student: &Student) -> bool {
    let sender = student.upload.map(|upload| &upload.sender.person);
    let has_status = |member: &Member| member.standing.sign_of_work.is_some();
    sender.is_some_and(|sender| {
        !sender.canvas_id.is_empty()
            || (!sender.moodle_id.is_empty() && student.member.is_some_and(has_status))
    })
}

/// What is unexplained in the class as a whole.
#[derive(Default)]
struct Class<'a> {
    /// The uploads and loose files that have no owner.
    unowned: Vec<&'a str>,
    /// Whether no course system says who sent one of those. It could then be anybody's.
    has_nameless_work: bool,
    /// By a student's id, a path that bears one student's name inside another's upload.
    misfiled: BTreeMap<&'a str, String>,
    /// Those who have sent files since the last run.
    new_senders: Vec<&'a Student<'a>>,
    /// The ids under which an earlier run saw work, and which fit nobody now.
    vanished: Vec<&'a str>,
    /// By a student's id, what earlier runs saw of theirs.
    earlier: BTreeMap<&'a str, Vec<&'a EarlierWork>>,
    /// A Canvas group whose members are not known.
    unknown_group: Option<&'a str>,
    /// The roster's groups that have work, each as its [`team_key`].
    groups_with_work: BTreeSet<String>,
    /// By the id of someone who seems absent, a file of another's that names them.
    mentions: BTreeMap<&'a str, String>,
    /// Whether it can be told of any work whether it was late.
    shows_lateness: bool,
    /// The sections in which most have no work. `None` is the whole class.
    idle_sections: BTreeSet<Option<&'a str>>,
}

impl<'a> Class<'a> {
    fn new(grades: &[Grade<'a>], download: &'a Download, history: &'a History) -> Class<'a> {
        let mut class = Class::default();
        let students = || grades.iter().map(|grade| grade.student);
        for student in students().filter(|student| !student.submission.sent.is_empty()) {
            if history.has_new_files(student) {
                class.new_senders.push(student);
            }
            match (&student.team, student.group()) {
                _ if student.is_unowned => class.unowned.extend(student.upload_id()),
                (Some(team), "") if student.is_from_canvas() => class.unknown_group = Some(team),
                (_, "") => {}
                (_, group) => class.groups_with_work.extend([team_key(group)]),
            }
        }
        class
            .unowned
            .extend(download.strays.iter().map(String::as_str));

        let is_nameless = |student: &Student| {
            let has_work = !student.submission.sent.is_empty();
            student.is_unowned && has_work && student.origin().is_none()
        };
        class.has_nameless_work = !download.strays.is_empty() || students().any(is_nameless);
        class.misfiled = misfiled(&students().collect::<Vec<_>>());
        class.shows_lateness = students().any(shows_lateness);
        class.mentions = mentions(grades);
        class.idle_sections = idle_sections(grades);

        let people: Vec<_> = students().map(|student| &student.person).collect();
        for (id, work) in &history.earlier_work {
            let senders = students().filter(|student| student.upload_id() == Some(id));
            let mut owners: Vec<_> = senders.map(|student| &student.person).collect();
            // An upload that is still there and is nobody's was set aside by an override.
            if !download.uploads.iter().any(|upload| upload.id() == id) {
                match work.person.position_in(&people) {
                    Some(index) => owners.push(people[index]),
                    None => class.vanished.push(id),
                }
            }
            for owner in owners {
                class.earlier.entry(&owner.id).or_default().push(work);
            }
        }
        class
    }

    fn for_unowned_work(&self, grade: &Grade) -> Option<Hold> {
        let student = grade.student;
        // Canvas and Moodle put all of a student's files under one name. Others may have two.
        let could_gain = if self.has_nameless_work {
            open_marks(grade).any(Mark::falls_short)
        } else {
            student.origin().is_none() && has_gaps(grade)
        };
        if self.unowned.is_empty() || !(student.is_in_doubt || (could_gain && !student.is_unowned))
        {
            return None;
        }
        let cause = format!("no owner was found for {}", some_of(&self.unowned));
        let advice = "Name a submission's owner with a row like `STUDENT,submission,,NAME,`, and \
                      put a loose file in its student's folder";
        Some(doubt(&cause, advice))
    }

    fn for_misfiled_work(&self, grade: &Grade) -> Option<Hold> {
        let path = self.misfiled.get(&*grade.person.id)?;
        let cause = format!("one student's work seems to be inside another submission: {path}");
        Some(doubt(&cause, "Move it to the top of the download"))
    }

    fn for_earlier_work(&self, grade: &Grade) -> Option<Hold> {
        let advice = "Grade the whole download again, with any late work put into it";
        let Some(earlier) = self.earlier.get(&*grade.person.id) else {
            let ids = some_of(&self.vanished);
            let cause = format!("an earlier run had work that may be theirs: {ids}");
            return (!ids.is_empty() && seems_absent(grade)).then(|| doubt(&cause, advice));
        };
        let submission = &grade.student.submission;
        let is_sent =
            |digest: &String| submission.sent.iter().any(|file| file.identity() == digest);
        // If every file is still there, it was the tests or the instructor that changed a verdict.
        let has_lost = |mark: &Mark, work: &EarlierWork| {
            let mut failed = mark.functions.iter().filter(|share| !share.passed);
            failed.any(|share| work.passed.contains(share.name))
                && (submission.lacks_work(mark.task.exercise) || !work.files.iter().all(is_sent))
        };
        let has_lost_some =
            open_marks(grade).any(|mark| earlier.iter().any(|work| has_lost(mark, work)));
        let cause = "an earlier run had work of theirs that is missing now";
        (has_lost_some || seems_absent(grade)).then(|| doubt(cause, advice))
    }

    fn for_teammates(&self, grade: &Grade) -> Option<Hold> {
        if let Some(group) = self.unknown_group.filter(|_| seems_absent(grade)) {
            let cause = format!("they may be in a group such as `{group}`, which shares one grade");
            return Some(doubt(&cause, "Add a column `group` to the roster"));
        }
        if !grade.student.submission.sent.is_empty() || !has_gaps(grade) {
            return None;
        }
        let unread = grade.student.member?.unread_teams.as_ref();
        if let Some(heading) = unread.filter(|_| !grade.has_handed_in) {
            let cause = format!("the roster's column `{heading}` may name teams, but is not read");
            return Some(doubt(&cause, "If it does, head it `group`"));
        }
        let own = team_key(grade.student.group());
        if own.is_empty() {
            let cause = "others handed in work in teams, but the roster gives them no team";
            return (!grade.has_handed_in && !self.groups_with_work.is_empty())
                .then(|| doubt(cause, "If they have one, fill it in"));
        }
        let may_be_theirs = |other: &String| {
            // One letter or digit is all that sets `A` apart from `B`, or `lab11` from `lab12`.
            let is_word = own.len() > 3 && own.chars().all(char::is_alphabetic);
            let is_misspelt = is_word && strsim::damerau_levenshtein(&own, other) == 1;
            own == *other || is_misspelt
        };
        let cause = "a teammate handed in work under their own name, or a team has a like name";
        let advice = "If that is the team's work, add a row like `TEAM,submission,,NAME,`";
        let is_in_doubt = self.groups_with_work.iter().any(may_be_theirs);
        is_in_doubt.then(|| doubt(cause, advice))
    }

    fn for_mention(&self, grade: &Grade) -> Option<Hold> {
        let path = self.mentions.get(&*grade.person.id)?;
        let cause = format!("they handed in nothing, but {path} names them");
        Some(doubt(&cause, "If it is their work too, set their total"))
    }

    fn for_wrong_download(&self, grade: &Grade) -> Option<Hold> {
        let is_idle = |section| self.idle_sections.contains(&section);
        let cause = "most of their class or section has none of the assigned work";
        (has_no_work(grade) && has_gaps(grade) && sections(grade).any(is_idle))
            .then(|| doubt(cause, "Check the download, the roster and --assigned"))
    }

    /// Whether new work that may be theirs has come under another name.
    fn may_have_new_work(&self, student: &Student) -> bool {
        let could_own_it = !student.has_handed_in() || student.is_in_doubt;
        let misfiled = self.misfiled.get(&*student.person.id);
        self.new_senders.iter().any(|sender| {
            let id = sender.upload_id().unwrap_or_default();
            let has_theirs = misfiled.is_some_and(|path| path.starts_with(&format!("{id}/")));
            (sender.is_unowned && could_own_it) || has_theirs || student.rival_uploads.contains(&id)
        })
    }
}

/// Whether nothing that they sent could be an answer to an assigned exercise.
fn has_no_work(grade: &Grade) -> bool {
    let versions = grade.exercises.iter().flat_map(|mark| &mark.versions);
    let mut files = versions.filter_map(|scored| scored.version.file);
    !files.any(|file| file.is_work) && grade.student.submission.unexplained().next().is_none()
}

/// The whole class, and their section of it.
fn sections<'a>(grade: &Grade<'a>) -> impl Iterator<Item = Option<&'a str>> + use<'a> {
    let own = grade.student.member.map(|member| &*member.section);
    let own = own.filter(|section| !section.is_empty());
    [None].into_iter().chain(own.map(Some))
}

fn idle_sections<'a>(grades: &[Grade<'a>]) -> BTreeSet<Option<&'a str>> {
    let mut idle: BTreeSet<_> = grades.iter().flat_map(sections).collect();
    idle.retain(|section| {
        let is_in_it = |grade: &&Grade| sections(grade).any(|own| own == *section);
        let members = grades.iter().filter(is_in_it);
        let without_work = members.clone().filter(|grade| has_no_work(grade)).count();
        // One student with no work says nothing about the download.
        without_work > (members.count() / 2).max(1)
    });
    idle
}

/// A partner may be named only in the name of a file, or in a comment at its top.
fn mentions<'a>(grades: &[Grade<'a>]) -> BTreeMap<&'a str, String> {
    let mut absent: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for grade in grades.iter().filter(|grade| seems_absent(grade)) {
        let ids = grade.person.own_ids().into_iter().map(|id| folded(&id));
        for name in ids.chain(grade.person.names()) {
            if name.len() > 1 && !is_small_number(&name) {
                absent.entry(name).or_default().push(&grade.person.id);
            }
        }
    }
    let mut paths = BTreeMap::new();
    for grade in grades.iter().filter(|grade| !grade.student.is_unowned) {
        let sent = grade.student.submission.sent.iter();
        let mut texts: Vec<(&str, &str)> = sent.map(|file| (&*file.path, &*file.path)).collect();
        for mark in &grade.exercises {
            for file in mark.versions[0].version.files() {
                let lines = file.source.text().lines();
                let header = lines.take_while(|line| !line.contains("fn "));
                let own = header.filter(|line| !mark.task.stub.text().contains(line));
                texts.extend(own.map(|line| (&*file.path, line)));
            }
        }
        for (path, text) in texts {
            for id in phrases(text)
                .iter()
                .filter_map(|name| absent.get(name))
                .flatten()
            {
                let path = || format!("{}/{path}", grade.student.work_id());
                paths.entry(*id).or_insert_with(path);
            }
        }
    }
    paths
}

/// The same for `Team 1`, `group 01` and `1`.
fn team_key(name: &str) -> String {
    let name = folded(name).replace("team", "").replace("group", "");
    name.trim_start_matches('0').to_string()
}

/// Where a folder or a file in one upload is named after someone else, that path, by both their ids.
fn misfiled<'a>(students: &[&'a Student]) -> BTreeMap<&'a str, String> {
    let mut by_name: BTreeMap<String, Vec<&Student>> = BTreeMap::new();
    for student in students {
        let Person {
            id,
            login,
            name,
            student_number,
            ..
        } = &student.person;
        for name in [id, login, name, student_number] {
            if !name.is_empty() && !is_small_number(name) {
                by_name.entry(plain_id(name)).or_default().push(student);
            }
        }
    }
    let mut paths = BTreeMap::new();
    for holder in students {
        let Some(id) = holder.upload_id() else {
            continue;
        };
        let is_sharing = |other: &&Student| {
            other.upload_id() == Some(id) || (holder.team.is_some() && other.team == holder.team)
        };
        for file in &holder.submission.sent {
            let names = file.senders_in_path();
            let named = names.filter_map(|name| by_name.get(&plain_id(&name)));
            for owner in named
                .filter(|named| !named.iter().any(is_sharing))
                .flatten()
            {
                for student in [holder, owner] {
                    let path = || format!("{id}/{}", file.path);
                    paths.entry(&*student.person.id).or_insert_with(path);
                }
            }
        }
    }
    paths
}

/// A score or a file that was chosen for other work is not known to be meant.
fn hold_outdated_overrides(
    grade: &mut Grade,
    overrides: &Overrides,
    history: &History,
    class: &Class,
) {
    let student = grade.student;
    for rule in overrides.rules.iter().filter(|rule| rule.names(student)) {
        let role = rule.choice.as_ref().map(|choice| &choice.role);
        let is_for_any_work = role == Some(&Role::NoAnswer) || rule.target == Target::Everyone;
        let is_outdated = !is_for_any_work
            && (class.may_have_new_work(student) || history.is_outdated(rule, grade));
        grade.outdated.insert(history::row_key(rule), is_outdated);
        let cause = format!(
            "work may have been handed in again since line {} of {FILE} was written, or the \
             maximum changed",
            rule.line
        );
        if is_outdated && (rule.score.is_some() || role.is_some()) {
            let advice = "Delete that line, or reword its reason to keep it";
            let hold = hold(&cause, advice, None);
            // A correction and its helpers come from one line.
            if !grade.holds.contains(&hold) {
                grade.holds.push(hold);
            }
        } else if is_outdated {
            grade.notes.push(cause);
        }
    }
}

/// Gives each [`doubt`] an id, and drops those whose id is in the overrides. An id stands for
/// these students with these files, so an old row never dismisses a new doubt.
fn dismiss(book: &mut Gradebook, overrides: &Overrides, history: &History) {
    let mut rows = BTreeMap::new();
    for rule in &overrides.rules {
        if let Target::Hold(id) = &rule.target {
            rows.insert(id, rule.line);
        }
    }
    let mut doubts: BTreeMap<Hold, Vec<(usize, String)>> = BTreeMap::new();
    for (index, grade) in book.students.iter_mut().enumerate() {
        let is_doubt = |hold: &mut Hold| hold.row.as_deref() == Some(HOLD);
        for hold in grade.holds.extract_if(.., is_doubt) {
            let mut evidence = vec![&*grade.person.id, &hold.cause];
            evidence.extend(grade.student.submission.sent.iter().map(SentFile::identity));
            let evidence = packing::sha256(evidence.join("\n").as_bytes());
            doubts.entry(hold).or_default().push((index, evidence));
        }
    }
    let mut unused = rows.clone();
    for (hold, students) in doubts {
        let all: String = students.iter().map(|(_, evidence)| &**evidence).collect();
        let shared_id = packing::sha256(all.as_bytes())[..8].to_string();
        for (index, evidence) in students {
            let grade = &mut book.students[index];
            // A row still counts for a student after others who shared it were settled otherwise.
            let last_id = history.hold_id(grade.person, &evidence);
            let id = last_id
                .filter(|id| rows.contains_key(id))
                .unwrap_or(&shared_id);
            if !rows.contains_key(id) {
                let row = Some(overrides::row_text(&format!("{HOLD}{id}"), "", ""));
                grade.holds.push(Hold {
                    row,
                    ..hold.clone()
                });
            }
            unused.remove(id);
            grade.hold_ids.insert(evidence, id.clone());
        }
    }
    for line in unused.values() {
        let note = format!("line {line} of {FILE} fits no hold now, so it can be deleted");
        book.notes.push(note);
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
