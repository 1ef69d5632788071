//! Pairs submissions with the rows of a roster. A doubtful pair is reported, never made.

use std::collections::{BTreeMap, BTreeSet};

use term::text::some_of;

use super::roster::{Member, Roster};
use super::student::{Student, names, own_ids, plain_id};
use super::teams;
use crate::intake::{Person, Submission};
use crate::spelling::{folded, without_copy_number};

/// The words by which a rule knows a person.
type Keys = fn(&Person) -> Vec<String>;

/// A submission's keys and a member's, the surest rule first.
const RULES: [(Keys, Keys); 5] = [
    (system_ids, system_ids),
    (own_ids, own_ids),
    (names, names),
    (id_endings, own_ids),
    (folded_id, names),
];

pub fn students(submissions: Vec<Submission>, roster: Option<&Roster>) -> Vec<Student> {
    let mut students: Vec<_> = submissions.into_iter().map(Student::new).collect();
    let Some(roster @ Roster { members, .. }) = roster else {
        return students;
    };
    students = teams::share_out(students, members);
    let mut doubtful = BTreeSet::new();
    for rule in RULES {
        pair(&mut students, members, rule, &mut doubtful);
    }
    hold_second_submissions(&mut students, members);
    for student in &mut students {
        match student.member {
            Some(index) => complete(student, &members[index]),
            None if student.is_in_doubt => {}
            None => student
                .submission
                .notes
                .push("not on the roster".to_string()),
        }
    }
    let taken: BTreeSet<_> = students.iter().filter_map(|it| it.member).collect();
    let ids: BTreeSet<_> = students.iter().map(|it| it.id().to_string()).collect();
    let about_teams = teams::doubt_about_the_absent(&students, roster.worksheet.is_some());
    for index in (0..members.len()).filter(|index| !taken.contains(index)) {
        let member = &members[index];
        let mut submission = Submission {
            person: member.person.clone(),
            ..Submission::default()
        };
        if ids.contains(&submission.person.id) {
            submission.person.id += " (roster)";
        }
        let mut absent = Student {
            has_handed_in: false,
            member: Some(index),
            ..Student::new(submission)
        };
        complete(&mut absent, member);
        if doubtful.contains(&index) {
            absent.hold("a submission that could not be paired may be theirs");
        } else if let Some(reason) = &about_teams {
            absent.hold(reason);
        } else if member.standing.has_work {
            absent.hold(
                "the roster shows work or a grade for them, but the download has nothing. \
                 Download again, or set their total",
            );
        }
        students.push(absent);
    }
    students
}

/// Pairs those who, by this rule, fit each other and nobody else.
fn pair(
    students: &mut [Student],
    members: &[Member],
    (student_keys, member_keys): (Keys, Keys),
    doubtful: &mut BTreeSet<usize>,
) {
    let taken: BTreeSet<_> = students
        .iter()
        .filter_map(|student| student.member)
        .collect();
    let mut by_key: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for index in (0..members.len()).filter(|index| !taken.contains(index)) {
        for key in member_keys(&members[index].person) {
            by_key.entry(key).or_default().push(index);
        }
    }
    by_key.remove("");
    let fits = |student: &Student| {
        let person = &student.submission.person;
        let keys = student_keys(person);
        let found = keys.iter().filter_map(|key| by_key.get(key)).flatten();
        let found = found.filter(|&&index| may_be(person, &members[index]));
        let distinct: BTreeSet<usize> = found.copied().collect();
        distinct.into_iter().collect::<Vec<_>>()
    };
    let open = students
        .iter_mut()
        .filter(|it| it.member.is_none() && !it.is_in_doubt);
    let open: Vec<_> = open.map(|student| (fits(student), student)).collect();
    let mut claims = vec![0; members.len()];
    for &index in open.iter().flat_map(|(fits, _)| fits) {
        claims[index] += 1;
    }
    for (fits, student) in open {
        match fits[..] {
            [] => {}
            [index] if claims[index] == 1 => student.member = Some(index),
            _ => {
                let lines = fits.iter().map(|&it| members[it].row.line.to_string());
                student.hold(format!(
                    "it is ambiguous whose this is: see line {} of the roster. Name the \
                     submission after an id there",
                    some_of(&lines.collect::<Vec<_>>())
                ));
                doubtful.extend(fits);
            }
        }
    }
}

/// An unpaired submission may fit a row that another has taken. Either could be the one to count.
fn hold_second_submissions(students: &mut [Student], members: &[Member]) {
    for second in 0..students.len() {
        if students[second].member.is_some() || students[second].is_in_doubt {
            continue;
        }
        let mut person = students[second].submission.person.clone();
        person.id = without_copy_number(&person.id).to_string();
        let has_its_row = |other: &Student| {
            other
                .member
                .is_some_and(|row| fits_any_rule(&person, &members[row]))
        };
        let Some(first) = students.iter().position(has_its_row) else {
            continue;
        };
        // A team's work goes under its members' ids, which their own folders may have too.
        if students[first].id() == students[second].id() {
            students[second].submission.person.id += " (own)";
        }
        let reason = format!(
            "`{}` and `{}` fit one row of the roster. Take the one that does not count out of the download",
            students[first].handed_in_as, students[second].handed_in_as
        );
        students[first].hold(&reason);
        students[second].hold(reason);
    }
}

fn fits_any_rule(person: &Person, member: &Member) -> bool {
    let fits = |(student_keys, member_keys): &(Keys, Keys)| {
        let known = member_keys(&member.person);
        student_keys(person)
            .iter()
            .any(|key| !key.is_empty() && known.contains(key))
    };
    may_be(person, member) && RULES.iter().any(fits)
}

/// False if something that both have sets them apart.
fn may_be(found: &Person, member: &Member) -> bool {
    // Under blind marking a folder is `Participant_17`, even if the worksheet has names.
    let is_blind = folded(&found.id) == folded(&member.standing.participant);
    let member = &member.person;
    let agree = |a: &str, b: &str| a.is_empty() || b.is_empty() || a == b;
    // Moodle numbers a team's folder too, and that number can be some participant's.
    let is_a_team = !is_blind
        && !found.moodle_id.is_empty()
        && !member.moodle_id.is_empty()
        && !folded(&found.name).contains(&folded(&member.name));
    agree(&found.canvas_id, &member.canvas_id)
        && agree(&found.moodle_id, &member.moodle_id)
        && !is_a_team
}

fn system_ids(person: &Person) -> Vec<String> {
    let ids = [("canvas", &person.canvas_id), ("moodle", &person.moodle_id)];
    let known = ids.into_iter().filter(|(_, id)| !id.is_empty());
    known.map(|(system, id)| format!("{system} {id}")).collect()
}

/// GitHub names a clone `assignment-login`, and a login may have dashes of its own.
fn id_endings(person: &Person) -> Vec<String> {
    // The number that Canvas or Moodle adds is nobody's student number.
    if !system_ids(person).is_empty() {
        return Vec::new();
    }
    let id = &person.id;
    let endings = id.match_indices(['-', '_']).map(|(at, _)| &id[at + 1..]);

    endings.map(plain_id).collect()
}

fn folded_id(person: &Person) -> Vec<String> {
    vec![folded(&person.id)]
}

/// Adds what the roster knows. The id stays the submission's.
fn complete(student: &mut Student, member: &Member) {
    student.group.clone_from(&member.group);
    student.submission.is_late |= member.standing.is_late;
    if member.standing.is_excused {
        student.hold("Canvas has them as excused. To replace that, set their total");
    }
    let (person, member) = (&mut student.submission.person, &member.person);
    for (field, known) in [
        (&mut person.name, &member.name),
        (&mut person.email, &member.email),
        (&mut person.student_number, &member.student_number),
        (&mut person.login, &member.login),
        (&mut person.canvas_id, &member.canvas_id),
        (&mut person.moodle_id, &member.moodle_id),
    ] {
        if !known.is_empty() {
            field.clone_from(known);
        }
    }
}
