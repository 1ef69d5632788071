//! Someone who gets a grade.

use crate::intake::{Person, Submission};
use crate::spelling::{folded, without_decimals};

#[derive(Clone)]
pub struct Student {
    pub submission: Submission,
    pub has_handed_in: bool,
    /// The id in the download, which for a member of a group is the group's.
    pub handed_in_as: String,
    /// Their index among the roster's members.
    pub member: Option<usize>,
    /// Their group, as the roster names it.
    pub group: String,
    /// Whether their score waits on the instructor. A note says why.
    pub is_in_doubt: bool,
}

impl Student {
    pub fn new(submission: Submission) -> Student {
        Student {
            handed_in_as: submission.person.id.clone(),
            submission,
            has_handed_in: true,
            member: None,
            group: String::new(),
            is_in_doubt: false,
        }
    }

    /// Their id in `grades.csv`.
    pub fn id(&self) -> &str {
        &self.submission.person.id
    }

    /// Names their work. It is the same for all of a team.
    pub fn work_id(&self) -> &str {
        self.submission.team.as_deref().unwrap_or(self.id())
    }

    pub fn hold(&mut self, reason: impl Into<String>) {
        self.is_in_doubt = true;
        self.submission.notes.push(reason.into());
    }

    /// Whether `word` is one of their ids, or their name.
    pub fn answers_to(&self, word: &str) -> bool {
        let person = &self.submission.person;
        let more = [&person.canvas_id, &person.moodle_id].map(|id| plain_id(id));
        let ids = [own_ids(person), more.to_vec()].concat();
        let is_among = |keys: Vec<String>, key: String| !key.is_empty() && keys.contains(&key);
        is_among(ids, plain_id(word)) || is_among(names(person), folded(word))
    }

    /// Whether `word` is their team's name or id.
    pub fn is_in_team(&self, word: &str) -> bool {
        let team = self
            .submission
            .team
            .iter()
            .flat_map(|name| [name, &self.handed_in_as]);
        let mut names = team.chain([&self.group]).map(|name| folded(name));
        names.any(|name| !name.is_empty() && name == folded(word))
    }
}

pub fn own_ids(person: &Person) -> Vec<String> {
    let mailbox = person.email.split('@').next().unwrap_or_default();
    let (number, login) = (&person.student_number, &person.login);
    let ids = [&person.id, number, login, &person.email, mailbox];
    ids.map(plain_id).to_vec()
}

/// A spreadsheet drops the zeros in front of a number.
pub fn plain_id(id: &str) -> String {
    without_decimals(id).trim_start_matches('0').to_lowercase()
}

/// The name, starting from each of its words: "First Last" is also "Last, First".
pub fn names(person: &Person) -> Vec<String> {
    let words: Vec<_> = person.name.split([' ', ',']).map(folded).collect();
    let from = |start: usize| words[start..].concat() + &words[..start].concat();
    (0..words.len()).map(from).collect()
}
