//! What Canvas and Moodle put in front of the name of a student's file.

use crate::Person;

/// A name at the top of a download, taken apart.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Prefixed {
    pub(crate) person: Person,
    pub(crate) is_late: bool,
    pub(crate) upload: u64,
    /// The name that the student gave it. Empty for a folder that the system made.
    pub(crate) rest: String,
}

fn is_number(word: &str) -> bool {
    !word.starts_with(['0', '+']) && word.parse::<u64>().is_ok()
}

/// `NAME[_LATE]_USER_UPLOAD_FILE`, or `[LATE_]anon_ID_UPLOAD_FILE` under anonymous grading.
/// Typed text and links have `text.html` or `link.html` in the place of `UPLOAD_FILE`.
pub(crate) fn canvas(name: &str) -> Option<Prefixed> {
    let words = Vec::from_iter(name.split('_'));
    let anonymous = match words[..] {
        ["anon", ..] => Some(1),
        ["LATE", "anon", ..] => Some(2),
        _ => None,
    };
    // The leftmost pair of numbers, because our own file names start with one too.
    let user = (1..words.len()).find(|&index| {
        let is_followed = match words[index + 1..] {
            ["text.html" | "link.html"] => true,
            [upload, _, ..] => is_number(upload),
            _ => false,
        };
        is_followed && (is_number(words[index]) || anonymous == Some(index))
    })?;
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
        is_late,
        upload: upload.unwrap_or_default(),
        rest: words[user + 1 + usize::from(upload.is_some())..].join("_"),
    })
}

/// `Full Name_N_assignsubmission_PLUGIN`, and in a flat download `_FILE` after that.
pub(crate) fn moodle(name: &str) -> Option<Prefixed> {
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
        rest: plugin.split_once('_').unwrap_or_default().1.to_string(),
        ..Prefixed::default()
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("aa_12_345_01_rows.rs", Some(("aa_12", false, 345, "01_rows.rs")))]
    #[case("aa_12_345_10_more.rs", Some(("aa_12", false, 345, "10_more.rs")))]
    #[case("a_é_LATE_12_345_my work.zip", Some(("a_é_12", true, 345, "my work.zip")))]
    #[case("aa_12_text.html", Some(("aa_12", false, 0, "text.html")))]
    #[case("LATE_anon_x7Yq2_345_a.rs", Some(("anon_x7Yq2", true, 345, "a.rs")))]
    #[case("student_17.zip", None)]
    #[case("student_17_01_rows.rs", None)]
    fn canvas_names(#[case] name: &str, #[case] expected: Option<(&str, bool, u64, &str)>) {
        let found = canvas(name);
        let found = found.as_ref();
        let found = found.map(|it| (&*it.person.id, it.is_late, it.upload, &*it.rest));
        assert_eq!(found, expected);
    }

    #[rstest]
    #[case("Student É_17_assignsubmission_file", "17", "")]
    #[case("Student É_17_assignsubmission_file_", "17", "")]
    #[case("Student É_17_assignsubmission_file_01_rows.rs", "17", "01_rows.rs")]
    #[case("Default group_assignsubmission_file", "", "")]
    fn moodle_names(#[case] name: &str, #[case] number: &str, #[case] rest: &str) {
        let found = moodle(name).unwrap();
        assert_eq!((&*found.person.moodle_id, &*found.rest), (number, rest));
    }
}
