//! Holds for rows of the overrides that may not do what was meant, and the rows that dismiss a
//! hold.

use std::collections::{BTreeMap, BTreeSet};

use term::text::some_of;

use super::class::Class;
use crate::grade::gradebook::{Grade, Gradebook, Hold, Mark};
use crate::grade::history::{self, History};
use crate::grade::overrides::{self, FILE, HOLD, Overrides, Rule, TOTAL, Target};
use crate::intake::{File, Role, SentFile};

/// Points that the instructor wrote down, and that are not in the score.
pub fn for_unapplied_points(grade: &Grade, overrides: &Overrides) -> Vec<Hold> {
    let mut holds = BTreeSet::new();
    let rules = || (overrides.rules.iter()).filter(|rule| rule.names(grade.student));
    for cell in overrides.unread.iter().filter(|cell| cell.may_be_points) {
        if rules().any(|rule| rule.line == cell.line) {
            let cause = format!("{FILE} may have points for them under `{}`", cell.heading);
            let advice = "Head that column `adjust`, or start its heading with `note`";
            holds.insert(Hold::new(&cause, advice, None));
        }
    }
    if !overrides.unused_files.is_empty() {
        let cause = format!("nothing reads {}", some_of(&overrides.unused_files));
        let advice = format!("Put its rows in {FILE}, or add a row that names it, or move it away");
        holds.insert(Hold::doubt(&cause, &advice));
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
            holds.insert(Hold::new(&cause, "Keep one, or reword its reason", None));
        }
    }
    let has_points = |rule: &Rule| rule.exercise != TOTAL && rule.score.or(rule.adjust).is_some();
    if rules().any(Rule::sets_total)
        && !overrides.has_own_total(grade.student)
        && rules().any(|rule| rule.is_personal() && has_points(rule))
    {
        let cause = "their team's total would replace their own points in an exercise";
        holds.insert(Hold::new(cause, "Give them a total of their own", None));
    }
    let is_cut = |mark: &Mark| mark.decisions.unlimited_score(mark.earned) > mark.score;
    if grade.decisions.unlimited_score(grade.earned) > grade.score
        || grade.exercises.iter().any(is_cut)
    {
        let advice = "Enter extra credit in the gradebook yourself";
        holds.insert(Hold::doubt("a bonus is cut off at the maximum", advice));
    }
    holds.into_iter().collect()
}

/// Attachments often have one name, so saving the second replaces the first.
pub fn for_shared_correction(grade: &Grade, overrides: &Overrides) -> Option<Hold> {
    let is_shared = |file: &&File| {
        let adds_it = |rule: &&Rule| {
            let mut choices = rule.choice.iter();
            choices.any(|choice| choice.added.is_some() && choice.matches(&file.path))
        };
        let mut rules = overrides.rules.iter().filter(adds_it);
        let first = rules.next();
        first.is_some_and(|first| rules.any(|other| other.target != first.target))
    };
    let mut files = grade
        .open_marks()
        .flat_map(|mark| mark.versions[0].version.files());
    let path = &files.find(is_shared)?.path;
    let cause = format!("the correction {path} counts for several students");
    Some(Hold::doubt(
        &cause,
        "Save each one's files in a folder of their own",
    ))
}

/// A score or a file that was chosen for other work is not known to be meant.
pub fn hold_outdated_overrides(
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
            let hold = Hold::new(&cause, advice, None);
            // A correction and its helpers come from one line.
            if !grade.holds.contains(&hold) {
                grade.holds.push(hold);
            }
        } else if is_outdated {
            grade.notes.push(cause);
        }
    }
}

/// Gives each [doubt](Hold::doubt) an id, and drops those whose id is in the overrides. An id
/// stands for these students with these files, so an old row never dismisses a new doubt.
pub fn dismiss(book: &mut Gradebook, overrides: &Overrides, history: &History) {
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
