//! A student's names and ids, however people and spreadsheets spell them.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// Who someone is. What is not known is empty.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Person {
    /// Unique in the class, and the same in every download.
    pub id: String,
    pub name: String,
    pub email: String,
    pub student_number: String,
    pub login: String,
    pub canvas_id: String,
    /// Their participant number in this Moodle assignment.
    pub moodle_id: String,
}

impl Person {
    /// Their name, or their id if no name is known.
    pub fn label(&self) -> &str {
        if self.name.is_empty() {
            &self.id
        } else {
            &self.name
        }
    }

    /// The number that a school's systems are likeliest to know them by.
    pub fn school_id(&self) -> &str {
        if self.student_number.is_empty() && self.lms_ids().is_empty() {
            &self.id
        } else {
            &self.student_number
        }
    }

    /// Their numbers in Canvas and Moodle.
    pub fn lms_ids(&self) -> Vec<String> {
        let ids = [("canvas", &self.canvas_id), ("moodle", &self.moodle_id)];
        let known = ids.into_iter().filter(|(_, id)| !id.is_empty());
        known.map(|(system, id)| format!("{system} {id}")).collect()
    }

    /// Their other ids, each as a [`plain_id`].
    pub fn own_ids(&self) -> Vec<String> {
        let mailbox = self.email.split('@').next().unwrap_or_default();
        let ids = [
            &self.id,
            &self.student_number,
            &self.login,
            &self.email,
            mailbox,
        ];
        ids.map(plain_id).to_vec()
    }

    /// Their [`folded`] name, starting from each of its words: "First Last" is also "Last, First".
    pub fn names(&self) -> Vec<String> {
        let words: Vec<_> = self.name.split([' ', ',']).map(folded).collect();
        let from = |start: usize| words[start..].concat() + &words[..start].concat();
        (0..words.len()).map(from).collect()
    }

    /// Whether `word` is one of their ids, or their name.
    pub fn answers_to(&self, word: &str) -> bool {
        let mut ids = self.own_ids();
        ids.extend([plain_id(&self.canvas_id), plain_id(&self.moodle_id)]);
        let is_among = |keys: Vec<String>, key: String| !key.is_empty() && keys.contains(&key);
        is_among(ids, plain_id(word)) || is_among(self.names(), folded(word))
    }

    /// Their index among the `people` of another run, where their id may have been different.
    pub fn position_in(&self, people: &[&Person]) -> Option<usize> {
        let known = self.fields().into_iter().enumerate();
        known
            .filter(|(_, value)| !value.is_empty())
            .find_map(|(field, value)| {
                people
                    .iter()
                    .position(|other| other.fields()[field] == value)
            })
    }

    /// The surest first.
    fn fields(&self) -> [&String; 7] {
        let Person {
            id,
            name,
            email,
            student_number,
            login,
            canvas_id,
            moodle_id,
        } = self;
        [id, canvas_id, moodle_id, student_number, login, email, name]
    }

    /// The same person, with all that a roster's `member` says of them but the id.
    pub fn completed_by(&self, member: &Person) -> Person {
        let either = |listed: &str, own: &str| if listed.is_empty() { own } else { listed }.into();
        Person {
            id: self.id.clone(),
            name: either(&member.name, &self.name),
            email: either(&member.email, &self.email),
            student_number: either(&member.student_number, &self.student_number),
            login: either(&member.login, &self.login),
            canvas_id: either(&member.canvas_id, &self.canvas_id),
            moodle_id: either(&member.moodle_id, &self.moodle_id),
        }
    }
}

/// Only the letters and digits of `text`, in lower case and without accents.
pub fn folded(text: &str) -> String {
    let letters = text.nfkd().filter(|symbol| symbol.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Each run of words in `text` that is short enough to be a name or an id, [`folded`].
pub fn phrases(text: &str) -> Vec<String> {
    let text: String = text.nfc().collect();
    let words = text.split(|symbol: char| !symbol.is_alphanumeric());
    let words: Vec<String> = words.filter(|word| !word.is_empty()).map(folded).collect();
    let runs = (1..=5).flat_map(|length| words.windows(length));
    runs.map(|run| plain_id(&run.concat())).collect()
}

/// An id in the form in which ids are compared. A spreadsheet drops the zeros in front of a
/// number, and macOS stores an accent apart from its letter.
pub fn plain_id(id: &str) -> String {
    let id = without_decimals(id).trim_start_matches('0');
    id.to_lowercase().nfc().collect()
}

/// An id as it was before a spreadsheet took it for a number, and saved `101` as `101.0`.
pub fn without_decimals(id: &str) -> &str {
    match id.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if whole.parse::<u64>().is_ok() => whole,
        _ => id,
    }
}

/// Such a number is more often that of a week, an attempt or a copy than of a student.
pub fn is_small_number(word: &str) -> bool {
    word.parse::<u8>().is_ok()
}

/// A browser names a second download `x (1)`, and GitHub names a second repository `x-1`.
pub fn without_copy_number(id: &str) -> &str {
    let in_brackets = id.strip_suffix(')').and_then(|id| id.rsplit_once(" ("));
    match in_brackets.or(id.rsplit_once('-')) {
        Some((stem, number)) if is_small_number(number) => stem,
        _ => id,
    }
}
