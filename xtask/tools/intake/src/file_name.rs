//! Recognises a course file under the names that people and systems give it.

use course::Source;

/// A file to take from each submission.
#[derive(Clone, Debug)]
pub struct Wanted {
    /// Its name in the course, such as `01_rows.rs`.
    pub name: String,
    /// What it holds before the student touches it.
    pub stub: Source,
}

impl Wanted {
    /// Whether `name` is this file's, perhaps renamed: `01_Rows-2.RS`, `1 rows (1).rs.txt`,
    /// `final_01_rows.rs` or `rows.rs`.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        let (Some(found), Some(own)) = (words(name), words(&self.name)) else {
            return false;
        };
        let is_number = |word: &&String| word.bytes().all(|byte| byte.is_ascii_digit());
        let title = Vec::from_iter(own.iter().skip_while(is_number).cloned());
        let is_bare_title = (found.strip_prefix(&title[..]))
            .is_some_and(|rest| rest.iter().all(|word| is_number(&word)));
        is_bare_title || found.windows(own.len()).any(|run| run == own)
    }
}

/// The words in the name of a Rust file: lower case, and numbers without leading zeros.
pub(crate) fn words(name: &str) -> Option<Vec<String>> {
    let name = name.to_lowercase();
    let (stem, after) = name.split_once(".rs")?;
    // Notepad adds `.txt`, and Canvas puts its `-1` before the last ending.
    let is_rust = matches!(after, "" | ".rs") || after.ends_with(".txt");
    let words = stem.split(|symbol: char| !symbol.is_alphanumeric());
    let words = words.map(|word| word.trim_start_matches('0').to_string());
    is_rust.then(|| words.filter(|word| !word.is_empty()).collect())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("03_diagonals.rs", true)]
    #[case("03_Diagonals.RS", true)]
    #[case("03_diagonals-2.rs", true)]
    #[case("03_diagonals-3f2b8c1e-0000-4000-8000-0123456789ab.rs", true)]
    #[case("03_diagonals (1).rs.txt", true)]
    #[case("my 3-diagonals.rs", true)]
    #[case("diagonals-1.rs", true)]
    #[case("04_antidiagonals.rs", false)]
    #[case("04_anti_diagonals.rs", false)]
    #[case("13_diagonals.rs", false)]
    #[case("03_diagonals.rs.bak", false)]
    #[case("03_diagonals.rs~", false)]
    #[case("03_diagonals.pdf", false)]
    fn renamed_files_are_recognised(#[case] name: &str, #[case] expected: bool) {
        let wanted = Wanted {
            name: "03_diagonals.rs".to_string(),
            stub: Source::Missing,
        };
        assert_eq!(wanted.answers_to(name), expected);
    }
}
