//! What Canvas and Moodle put in front of the name of a student's file.

use super::submission::{Origin, Person};

/// A name at the top of a download, taken apart.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Prefixed {
    pub(super) person: Person,
    pub(super) origin: Option<Origin>,
    pub(super) is_late: bool,
    pub(super) upload: u64,
    /// The name that the student gave it. Empty for a folder that the system made.
    pub(super) rest: String,
}

fn is_number(word: &str) -> bool {
    !word.starts_with(['0', '+']) && word.parse::<u64>().is_ok()
}

/// `NAME[_LATE]_USER_UPLOAD_FILE`, or `[LATE_]anon_ID_UPLOAD_FILE` under anonymous grading.
/// Typed text and links have `text.html` or `link.html` in the place of `UPLOAD_FILE`.
pub(super) fn canvas(file_name: &str, known_users: &[&str]) -> Option<Prefixed> {
    let words: Vec<_> = file_name.split('_').collect();
    let anonymous = match words[..] {
        ["anon", ..] => Some(1),
        ["LATE", "anon", ..] => Some(2),
        _ => None,
    };
    let may_be_the_user = |index: usize| {
        let is_followed = match words[index + 1..] {
            ["text.html" | "link.html"] => true,
            [upload, _, ..] => is_number(upload),
            _ => false,
        };
        is_followed && (is_number(words[index]) || anonymous == Some(index))
    };
    // Our own file names start with a number, and a group's name may end in one.
    let mut user = (1..words.len()).find(|&index| may_be_the_user(index))?;
    let has_rival = anonymous.is_none() && may_be_the_user(user + 1);
    if has_rival && is_part_of_the_name(&words[user - 1..], known_users) {
        user += 1;
    }
    let (is_late, name) = match &words[..user] {
        ["LATE", name @ ..] => (true, name),
        [name @ .., late] if !name.is_empty() && late.eq_ignore_ascii_case("late") => (true, name),
        name => (false, name),
    };
    let upload = words[user + 1].parse().ok();
    let mut person = Person {
        id: format!("{}_{}", name.join("_"), words[user]),
        ..Person::default()
    };
    if anonymous != Some(user) {
        person.name = name.join("_");
        person.canvas_id = words[user].to_string();
    }
    Some(Prefixed {
        person,
        origin: upload.map(|_| Origin::Canvas(file_name.to_string())),
        is_late,
        upload: upload.unwrap_or_default(),
        rest: words[user + 1 + usize::from(upload.is_some())..].join("_"),
    })
}

/// Whether the first of three numbers in a row belongs to a name, as in `team_1_101_9001_work.zip`.
/// `words` start just before them.
fn is_part_of_the_name(words: &[&str], known_users: &[&str]) -> bool {
    let [before, first, second, third, ..] = words else {
        return false;
    };
    let number = |word: &str| word.parse().unwrap_or(0_u64);
    match (known_users.contains(first), known_users.contains(second)) {
        _ if *before == "LATE" => false,
        (true, false) => false,
        (false, true) => true,
        // A class has few groups, and a Canvas site has more uploads than users.
        _ => number(first) < 100 && number(second) < number(third),
    }
}

/// `Full Name_N_assignsubmission_PLUGIN`, and in a flat download `_FILE` after that.
pub(super) fn moodle(name: &str) -> Option<Prefixed> {
    let (prefix, plugin) = name.split_once("_assignsubmission_")?;
    let numbered = prefix.rsplit_once('_').filter(|(_, n)| is_number(n));
    let (name, number) = numbered.unwrap_or((prefix, ""));
    Some(Prefixed {
        person: Person {
            id: prefix.to_string(),
            name: name.to_string(),
            moodle_id: number.to_string(),
            ..Person::default()
        },
        origin: numbered.map(|_| Origin::Moodle(prefix.to_string())),
        rest: plugin.split_once('_').unwrap_or_default().1.to_string(),
        ..Prefixed::default()
    })
}

#[cfg(test)]
mod tests;
