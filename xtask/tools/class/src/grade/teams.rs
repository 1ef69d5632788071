//! Work that was handed in for a group.

use std::collections::BTreeMap;

use super::roster::Member;
use super::student::{Student, names};
use crate::intake::Person;
use crate::spelling::folded;

/// Gives each member of one of the roster's groups the submission that is the group's.
pub fn share_out(students: Vec<Student>, members: &[Member]) -> Vec<Student> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, member) in members.iter().enumerate() {
        groups.entry(folded(&member.group)).or_default().push(index);
    }
    groups.remove("");
    let mut shared = Vec::new();
    for mut student in students {
        let person = student.submission.person.clone();
        let representative = canvas_representative(&person, members);
        let known_as = [&person.name, &person.id].into_iter();
        let mut known_as = known_as.chain(representative.map(|member| &member.group));
        let Some(group) = known_as.find_map(|name| groups.remove(&folded(name))) else {
            if representative.is_some() {
                student.submission.team = Some(person.name.clone());
            }
            shared.push(student);
            continue;
        };
        for index in group {
            let mut teammate = student.clone();
            teammate.member = Some(index);
            teammate.submission.person = members[index].person.clone();
            teammate.submission.team = Some(members[index].group.clone());
            shared.push(teammate);
        }
    }
    shared
}

/// Canvas names a group's work after the group, and gives it the id of one member.
fn canvas_representative<'a>(found: &Person, members: &'a [Member]) -> Option<&'a Member> {
    members.iter().find(|Member { person, .. }| {
        !found.canvas_id.is_empty()
            && person.canvas_id == found.canvas_id
            && !names(person).contains(&folded(&found.name))
    })
}

/// Why someone who seems to have handed in nothing may be in a group that did, if they may.
pub fn doubt_about_the_absent(students: &[Student], has_worksheet: bool) -> Option<String> {
    let in_canvas = students.iter().find(|student| {
        student.submission.team.is_some()
            && student.group.is_empty()
            && !student.submission.person.canvas_id.is_empty()
    });
    if let Some(student) = in_canvas {
        return Some(format!(
            "may be in a group such as `{}`, whose grade Canvas gives to all its members. If they \
             are in none, set their total to 0. A `group` column in the roster settles it for everyone",
            student.work_id()
        ));
    }
    // A worksheet lists everyone, so what fits none of its rows may be a team's.
    let is_unpaired = |student: &&Student| has_worksheet && student.member.is_none();
    let in_moodle = students.iter().find(is_unpaired)?;
    Some(format!(
        "may be in a team such as `{}`, which fits no row. Give a new worksheet, with its column Group",
        in_moodle.id()
    ))
}
