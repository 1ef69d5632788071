//! Recognises a course file under the names that people and systems give it.

use course::{Course, Source, syntax};

/// What may stand before a bare number, as in `ex5.rs`.
const WORDS_FOR_EXERCISE: [&str; 9] = [
    "e", "ex", "exercise", "p", "prob", "problem", "q", "question", "task",
];

/// A file to take from each submission.
#[derive(Clone, Debug)]
pub struct Wanted {
    /// Its name in the course, such as `01_rows.rs`.
    pub name: String,
    /// What it holds before the student touches it.
    pub stub: Source,
}

impl Wanted {
    /// The file of `course` that has this name.
    pub fn new(course: &Course, name: String) -> Wanted {
        let stub = Source::read(&course.stubs_dir().join(&name));
        Wanted { name, stub }
    }

    /// Whether `name` has this file's title: `06_Count_Rooks-2.RS`, `6 count rooks (1).rs.txt`,
    /// `final_06_count_rooks.rs` or `CountRooks.rs`.
    pub(super) fn answers_to(&self, name: &str) -> bool {
        let Some(found) = words(name) else {
            return false;
        };
        let (number, title) = self.number_and_title();
        let after_title = |start: usize| {
            let end = (start..=found.len()).find(|&end| found[start..end].concat() == title);
            end.map(|end| &found[end..])
        };
        let follows_number =
            |at: usize| Some(&found[at]) == number.as_ref() && after_title(at + 1).is_some();
        after_title(0).is_some_and(|rest| rest.iter().all(|word| is_number(word)))
            || (0..found.len()).any(follows_number)
            || (number.is_none() && found.contains(&title))
    }

    /// Whether `name` is no more than this file's number: `5.rs`, `ex5.rs` or `Exercise_05-1.rs`.
    pub(super) fn is_numbered_like(&self, name: &str) -> bool {
        let found = words(name).unwrap_or_default().into_iter();
        let mut rest = found.skip_while(|word| WORDS_FOR_EXERCISE.contains(&&**word));
        let (number, _) = self.number_and_title();
        number.is_some() && rest.next() == number && rest.all(|word| is_number(&word))
    }

    /// Whether this file is graded on one of these functions.
    pub(super) fn has_one_of(&self, functions: &[&str]) -> bool {
        public_functions(&self.stub)
            .iter()
            .any(|own| functions.contains(own))
    }

    /// The title's words are run together, so that it does not matter what parts them.
    fn number_and_title(&self) -> (Option<String>, String) {
        let mut words = words(&self.name).unwrap_or_default().into_iter().peekable();
        (words.next_if(|word| is_number(word)), words.collect())
    }
}

pub(super) fn public_functions(source: &Source) -> Vec<&str> {
    let functions = syntax::functions(source.text()).into_iter();
    functions
        .filter(|function| function.is_public)
        .map(|function| function.name)
        .collect()
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words in the name of a Rust file: lower case, and numbers without leading zeros.
pub(super) fn words(name: &str) -> Option<Vec<String>> {
    let name = name.to_lowercase();
    let (stem, after) = name.split_once(".rs")?;
    // Notepad adds `.txt`, and Canvas puts its `-1` before the last ending.
    let is_rust = matches!(after, "" | ".rs") || after.ends_with(".txt");
    let symbols: Vec<_> = stem.chars().collect();
    let kind = |symbol: &char| (symbol.is_alphabetic(), symbol.is_ascii_digit());
    let runs = symbols.chunk_by(|a, b| kind(a) == kind(b));
    let words = runs.filter(|run| run[0].is_alphanumeric());
    let words = words.map(|run| run.iter().skip_while(|&&it| it == '0').collect::<String>());
    is_rust.then(|| words.filter(|word| !word.is_empty()).collect())
}

#[cfg(test)]
mod tests;
