//! Reads `solutions/catalogue/`: wrong programs and correct styles, as changes to a solution.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, bail, ensure};
use course::{Course, Exercise, Function, Source, Work, syntax};
use serde::Deserialize;

use crate::mistakes::Mistake;

/// For each `$word`, its text in each direction.
type Words = BTreeMap<String, BTreeMap<String, String>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Page {
    #[serde(default)]
    mistake: Vec<MistakeEntry>,
    #[serde(default)]
    style: Vec<ProgramsEntry>,
    #[serde(default)]
    compile_error: Vec<CompileErrorEntry>,
    #[serde(default)]
    words: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MistakeEntry {
    id: String,
    says: String,
    asks: String,
    #[serde(default)]
    never_removes: bool,
    program: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProgramsEntry {
    id: String,
    program: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CompileErrorEntry {
    id: String,
    program: Vec<Change>,
    #[serde(default)]
    near_miss: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    #[serde(rename = "in")]
    functions: Vec<String>,
    #[serde(default)]
    edits: Vec<[String; 2]>,
    body: Option<String>,
    add: Option<String>,
    helpers: Option<String>,
}

/// An answer to one exercise.
pub struct Program<'a> {
    /// The id of its mistake or style.
    pub id: String,
    /// What it answers.
    pub exercise: &'a Exercise,
    /// Its files.
    pub work: Work,
}

/// A program with one mistake. The mistake has no fingerprints yet.
pub struct Wrong<'a> {
    /// The program.
    pub program: Program<'a>,
    /// Its mistake.
    pub mistake: Mistake,
}

/// A change that cannot be made to the solution as it is now.
pub struct Unfit<'a> {
    /// The id of its entry.
    pub id: String,
    /// Whose solution it does not fit.
    pub exercise: &'a Exercise,
    /// Which file it is in, and what is wrong.
    pub fault: String,
}

/// The catalogue's programs.
#[derive(Default)]
pub struct Catalogue<'a> {
    /// Those with a mistake.
    pub wrong: Vec<Wrong<'a>>,
    /// Those in a correct style.
    pub right: Vec<Program<'a>>,
    /// Those with a known compile error.
    pub uncompilable: Vec<Program<'a>>,
    /// These do not compile either, but for another reason than their id names.
    pub near_misses: Vec<Program<'a>>,
    /// The changes that made no program.
    pub unfit: Vec<Unfit<'a>>,
    /// Each mistake, even if its program no longer fits the solution.
    all_mistakes: Vec<(&'a Exercise, Mistake)>,
}

impl<'a> Catalogue<'a> {
    /// The programs for these exercises.
    pub fn read(course: &'a Course, exercises: &[&Exercise]) -> Result<Catalogue<'a>> {
        let dir = fs::read_dir(course.solutions_dir()?.join("catalogue"));
        let mut paths: Vec<_> = dir
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
        paths.sort();
        let mut catalogue = Catalogue::default();
        for path in paths {
            let page = toml::from_str(&files::read_text(&path)?).map_err(anyhow::Error::from);
            page.and_then(|page| catalogue.add(course, page, &course.shown(&path)))
                .with_context(|| format!("in {}", course.shown(&path)))?;
        }
        let is_wanted = |own: &Exercise| exercises.iter().any(|exercise| exercise.id == own.id);
        catalogue
            .wrong
            .retain(|wrong| is_wanted(wrong.program.exercise));
        catalogue.unfit.retain(|unfit| is_wanted(unfit.exercise));
        for programs in [
            &mut catalogue.right,
            &mut catalogue.uncompilable,
            &mut catalogue.near_misses,
        ] {
            programs.retain(|program| is_wanted(program.exercise));
        }
        Ok(catalogue)
    }

    /// The mistakes of one exercise, each once.
    pub fn mistakes(&self, exercise: &Exercise) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        for (other, mistake) in &self.all_mistakes {
            if other.id == exercise.id && !mistakes.contains(mistake) {
                mistakes.push(mistake.clone());
            }
        }
        mistakes
    }

    fn add(&mut self, course: &'a Course, page: Page, file: &str) -> Result<()> {
        let mut fits = |change: &Change, program: &mut Program<'a>, function| {
            let Err(error) = change.apply(program, function, &page.words) else {
                return true;
            };
            let fault = format!(
                "{file}: {error}. Edit that entry to fit solutions/{}, or delete it",
                program.exercise.file_name()
            );
            self.unfit.push(Unfit {
                id: program.id.clone(),
                exercise: program.exercise,
                fault,
            });
            false
        };
        let solution = |id: &str, exercise| -> Result<Program> {
            let read = course.work(&course.solutions_dir()?, exercise);
            let (id, work) = (id.to_string(), Work::new(read.exercise, read.helpers));
            Ok(Program { id, exercise, work })
        };
        for entry in &page.mistake {
            for (change, exercise, function) in targets(course, &entry.program)? {
                let mut program = solution(&entry.id, exercise)?;
                let mistake = Mistake {
                    id: entry.id.clone(),
                    function: function.name().to_string(),
                    says: expand(&entry.says, function, &page.words),
                    asks: expand(&entry.asks, function, &page.words),
                    never_removes: entry.never_removes,
                    fingerprints: Vec::new(),
                    symptoms: Vec::new(),
                };
                self.all_mistakes.push((exercise, mistake.clone()));
                if fits(change, &mut program, function) {
                    self.wrong.push(Wrong { program, mistake });
                }
            }
        }
        for entry in &page.compile_error {
            for (changes, programs) in [
                (&entry.program, &mut self.uncompilable),
                (&entry.near_miss, &mut self.near_misses),
            ] {
                for (change, exercise, function) in targets(course, changes)? {
                    let mut program = solution(&entry.id, exercise)?;
                    if fits(change, &mut program, function) {
                        programs.push(program);
                    }
                }
            }
        }
        for entry in &page.style {
            let (mut programs, mut spoilt) = (BTreeMap::new(), Vec::new());
            for (change, exercise, function) in targets(course, &entry.program)? {
                let program = programs
                    .entry(&exercise.id)
                    .or_insert(solution(&entry.id, exercise)?);
                if !fits(change, program, function) {
                    spoilt.push(&exercise.id);
                }
            }
            programs.retain(|id, _| !spoilt.contains(id));
            self.right.extend(programs.into_values());
        }
        Ok(())
    }
}

/// Each change with each function that it is made in.
fn targets<'a, 'c>(
    course: &'a Course,
    changes: &'c [Change],
) -> Result<Vec<(&'c Change, &'a Exercise, &'a Function)>> {
    let mut targets = Vec::new();
    for change in changes {
        for pattern in &change.functions {
            let before = targets.len();
            for exercise in &course.exercises {
                for function in &exercise.functions {
                    let name = expand(pattern, function, &Words::new());
                    let qualified = format!("{}::{}", exercise.id, function.name());
                    if name == function.name() || name == qualified {
                        targets.push((change, exercise, function));
                    }
                }
            }
            ensure!(
                targets.len() > before,
                "the manifest has no function {pattern}"
            );
        }
    }
    Ok(targets)
}

impl Change {
    fn apply(&self, program: &mut Program, function: &Function, words: &Words) -> Result<()> {
        let (id, name) = (&program.id, function.name());
        let expand = |text: &String| expand(text, function, words);
        let mut text = program.work.exercise.text().to_string();
        if let Some(body) = &self.body {
            let mut defined = syntax::functions(&text).into_iter();
            let place = defined
                .find(|other| other.is_top_level && other.name == name)
                .and_then(|found| found.body)
                .with_context(|| format!("{id}: the solution has no function {name}"))?;
            text.replace_range(place, &format!("{{\n{}\n}}", expand(body).trim_end()));
        }
        for [old, new] in &self.edits {
            match text.matches(&expand(old)).count() {
                1 => text = text.replace(&expand(old), &expand(new)),
                times => bail!(
                    "{id}, in {name}: `{old}` must be in the solution once, not {times} times"
                ),
            }
        }
        text.extend(self.add.iter().map(expand));
        program.work.exercise = Source::Text(text);
        if let Some(helpers) = &self.helpers {
            program.work.helpers = Source::Text(expand(helpers));
        }
        Ok(())
    }
}

/// Fills in `$line` and the page's own `$words` for a threat function's direction.
fn expand(text: &str, function: &Function, words: &Words) -> String {
    let mut text = text.to_string();
    let Some(line) = function.kind.line() else {
        return text;
    };
    for (word, by_direction) in words {
        if let Some(meaning) = by_direction.get(line.name()) {
            text = text.replace(&format!("${word}"), meaning);
        }
    }
    text.replace("$line", line.name())
}
