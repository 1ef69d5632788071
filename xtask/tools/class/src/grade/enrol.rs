//! Pairs submissions with the rows of a roster. A doubtful pair is reported, never made.

use std::collections::{BTreeMap, BTreeSet};

use term::text::some_of;

use super::roster::{Member, Roster};
use super::spelling::{folded, without_decimals};
use crate::intake::{Person, Submission};

/// Someone who gets a grade.
pub struct Student {
    pub submission: Submission,
    pub has_handed_in: bool,
    /// The id in the download, which for a member of a group is the group's.
    pub handed_in_as: String,
    /// Their index among the roster's members.
    pub member: Option<usize>,
    /// Whether a submission that could not be paired may be theirs.
    pub is_in_doubt: bool,
}

impl Student {
    /// Whether `word` is one of their ids, or their name.
    pub fn answers_to(&self, word: &str) -> bool {
        let person = &self.submission.person;
        let more = [&person.canvas_id, &person.moodle_id, &self.handed_in_as];
        let ids = [own_ids(person), more.map(|id| plain_id(id)).to_vec()].concat();
        let is_among = |keys: Vec<String>, key: String| !key.is_empty() && keys.contains(&key);
        is_among(ids, plain_id(word)) || is_among(names(person), folded(word))
    }
}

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
    let student = |submission: Submission| Student {
        handed_in_as: submission.person.id.clone(),
        submission,
        has_handed_in: true,
        member: None,
        is_in_doubt: false,
    };
    let mut students: Vec<_> = submissions.into_iter().map(student).collect();
    let Some(Roster { members, .. }) = roster else {
        return students;
    };
    students = share_out_groups(students, members);
    let mut doubtful = BTreeSet::new();
    for rule in RULES {
        pair(&mut students, members, rule, &mut doubtful);
    }
    for student in &mut students {
        let submission = &mut student.submission;
        match student.member {
            Some(index) => complete(&mut submission.person, &members[index].person),
            None if student.is_in_doubt => {}
            None => submission.notes.push("not on the roster".to_string()),
        }
    }
    let taken: BTreeSet<_> = students
        .iter()
        .filter_map(|student| student.member)
        .collect();
    let ids: BTreeSet<_> = students
        .iter()
        .map(|it| it.submission.person.id.clone())
        .collect();
    for index in (0..members.len()).filter(|index| !taken.contains(index)) {
        let mut submission = Submission {
            person: members[index].person.clone(),
            ..Submission::default()
        };
        if ids.contains(&submission.person.id) {
            submission.person.id += " (roster)";
        }
        students.push(Student {
            handed_in_as: submission.person.id.clone(),
            submission,
            has_handed_in: false,
            member: Some(index),
            is_in_doubt: doubtful.contains(&index),
        });
    }
    students
}

/// Gives each member of a group the submission that bears the group's name.
fn share_out_groups(students: Vec<Student>, members: &[Member]) -> Vec<Student> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, member) in members.iter().enumerate() {
        groups.entry(folded(&member.group)).or_default().push(index);
    }
    groups.remove("");
    let mut shared = Vec::new();
    for student in students {
        let Person { id, name, .. } = &student.submission.person;
        let Some(group) = [name, id].iter().find_map(|it| groups.remove(&folded(it))) else {
            shared.push(student);
            continue;
        };
        for index in group {
            let mut submission = student.submission.clone();
            submission.person = members[index].person.clone();
            submission.notes.push(format!("handed in as `{id}`"));
            shared.push(Student {
                submission,
                handed_in_as: id.clone(),
                member: Some(index),
                ..student
            });
        }
    }
    shared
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
        let found = found.filter(|&&index| may_be(person, &members[index].person));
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
                student.submission.notes.push(format!(
                    "it is ambiguous whose this is: see line {} of the roster. Name the \
                     submission after an id there",
                    some_of(&lines.collect::<Vec<_>>())
                ));
                student.is_in_doubt = true;
                doubtful.extend(fits);
            }
        }
    }
}

/// False if something that both have sets them apart.
fn may_be(found: &Person, member: &Person) -> bool {
    let agree = |a: &str, b: &str| a.is_empty() || b.is_empty() || a == b;
    // Moodle numbers a team's folder too, and that number can be some participant's.
    let is_a_team = !found.moodle_id.is_empty()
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

fn own_ids(person: &Person) -> Vec<String> {
    let mailbox = person.email.split('@').next().unwrap_or_default();
    let (number, login) = (&person.student_number, &person.login);
    let ids = [&person.id, number, login, &person.email, mailbox];
    ids.map(plain_id).to_vec()
}

/// A spreadsheet drops the zeros in front of a number.
fn plain_id(id: &str) -> String {
    without_decimals(id).trim_start_matches('0').to_lowercase()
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

/// The name, starting from each of its words: "First Last" is also "Last, First".
fn names(person: &Person) -> Vec<String> {
    let words: Vec<_> = person.name.split([' ', ',']).map(folded).collect();
    let from = |start: usize| words[start..].concat() + &words[..start].concat();
    (0..words.len()).map(from).collect()
}

/// Adds what the roster knows. The id stays the submission's.
fn complete(person: &mut Person, member: &Person) {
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
