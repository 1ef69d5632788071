//! Recognises the course's files, under the names that people and systems give them.

use std::collections::BTreeSet;

use course::{Course, Exercise, HELPERS, Source, syntax};

use super::folder;

/// The folders that a copy of the course has besides the students' own files and the kit.
const GIVEN_FOLDERS: [&str; 3] = ["docs", "solutions", "tests"];
const GIVEN_FILES: [&str; 3] = ["COURSE.md", "LICENSE", "README.md"];

/// What may stand before a bare number, as in `ex5.rs`.
const WORDS_FOR_EXERCISE: [&str; 9] = [
    "e", "ex", "exercise", "p", "prob", "problem", "q", "question", "task",
];

#[derive(Default)]
pub struct CourseFiles {
    /// The files to take from each submission. `helpers.rs` is the last.
    pub assigned: Vec<CourseFile>,
    pub(super) unassigned: Vec<CourseFile>,
    /// The name and the text of each file that is not the student's to write.
    pub(super) given: BTreeSet<(String, String)>,
}

impl CourseFiles {
    pub fn new(course: &Course, assigned: &[&Exercise]) -> CourseFiles {
        let file = |name: String, functions| CourseFile {
            stub: course.stubs_dir().source(&name),
            name,
            functions,
        };
        let of_exercise = |exercise: &Exercise| {
            let functions = exercise.functions_to_write();
            let names = functions.map(|function| function.name().to_string());
            file(exercise.file_name(), names.collect())
        };
        let is_assigned = |id: &str| assigned.iter().any(|exercise| exercise.id == id);
        let unassigned = course
            .exercises
            .iter()
            .filter(|exercise| !is_assigned(&exercise.id));
        let assigned = assigned.iter().copied().map(of_exercise);
        CourseFiles {
            assigned: assigned
                .chain([file(HELPERS.to_string(), Vec::new())])
                .collect(),
            unassigned: unassigned.map(of_exercise).collect(),
            given: given_files(course),
        }
    }

    pub(super) fn is_given(&self, name: &str, text: &str) -> bool {
        self.given.contains(&(name.to_string(), text.to_string()))
    }

    /// Whether `name` is that of an exercise which this copy of the course lacks. A student's
    /// handout can have more parts than an autograder.
    pub(super) fn is_withheld(&self, name: &str) -> bool {
        let number = name.split_once('_').unwrap_or_default().0;
        let is_named_so = number.len() == 2 && is_number(number) && name.ends_with(".rs");
        is_named_so && !self.all().any(|file| file.name.starts_with(number))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &CourseFile> + Clone {
        self.assigned.iter().chain(&self.unassigned)
    }
}

fn given_files(course: &Course) -> BTreeSet<(String, String)> {
    let mut paths = GIVEN_FILES.map(|name| course.root.join(name)).to_vec();
    for folder in GIVEN_FOLDERS.map(|name| course.root.join(name)) {
        let entries = folder::list(&folder, &[]).unwrap_or_default();
        paths.extend(entries.iter().map(|entry| folder.join(&entry.path)));
    }
    let mut given = BTreeSet::new();
    for path in paths {
        if let (Some(name), Ok(text)) = (path.file_name(), files::read_text(&path)) {
            given.insert((name.to_string_lossy().into_owned(), text));
        }
    }
    given
}

/// A file that students write.
pub struct CourseFile {
    /// Such as `01_rows.rs`.
    pub name: String,
    pub stub: Source,
    /// The names of the functions that it is graded on.
    pub functions: Vec<String>,
}

impl CourseFile {
    /// Whether `name` has this file's title: `06_Count_Rooks-2.RS`, `6 count rooks (1).rs.txt`,
    /// `final_06_count_rooks.rs` or `CountRooks.rs`.
    pub(super) fn has_title(&self, name: &str) -> bool {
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

    /// Whether `code` has a `pub fn` that this file is graded on.
    pub(super) fn is_answered_in(&self, code: &str) -> bool {
        let is_graded = |function: &syntax::Definition| {
            function.is_public && self.functions.iter().any(|name| name == function.name)
        };
        self.functions.iter().any(|name| code.contains(name))
            && syntax::functions(code).iter().any(is_graded)
    }

    /// Whether `code` is the stub. Comments and strings aside, since an author may reword them.
    pub(super) fn is_untouched(&self, code: &str) -> bool {
        fn words(code: &str) -> impl Iterator<Item = &str> {
            let texts = syntax::tokens(code).into_iter().map(|token| token.text);
            texts.filter(|text| !text.starts_with('"'))
        }
        words(code).eq(words(self.stub.text()))
    }

    /// The title's words are run together, so that it does not matter what parts them.
    fn number_and_title(&self) -> (Option<String>, String) {
        let mut words = words(&self.name).unwrap_or_default().into_iter().peekable();
        (words.next_if(|word| is_number(word)), words.collect())
    }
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
    let words = words.map(|run| {
        run.iter()
            .skip_while(|&&digit| digit == '0')
            .collect::<String>()
    });
    is_rust.then(|| words.filter(|word| !word.is_empty()).collect())
}

#[cfg(test)]
mod tests;
