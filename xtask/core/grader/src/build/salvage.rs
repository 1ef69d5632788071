//! Makes a program of the functions that compile, when others of the file do not.

use std::collections::BTreeSet;

use anyhow::Result;
use course::syntax::{self, Definition, Token};
use course::{Exercise, Work};
use supervisor::Cancel;

use super::compile::{Built, CompileFailure, CompileOutcome, compile};
use super::recipe::Recipe;
use crate::environment::Environment;

/// An error of syntax can hide others, so one build may not show every broken function.
const MOST_BUILDS: usize = 3;

/// Which functions of a file cannot be graded.
#[derive(Default)]
pub(crate) struct Damage {
    /// Those with an error in them.
    pub(crate) broken: BTreeSet<String>,
    /// Those that call a broken one, however indirectly, each with the name of that one.
    pub(crate) blocked: Vec<(String, String)>,
}

impl Damage {
    pub(crate) fn spares(&self, function: &str) -> bool {
        !self.broken.contains(function) && self.blocked.iter().all(|(name, _)| name != function)
    }
}

/// What is left of a file that does not compile.
pub(crate) struct Salvage {
    pub(crate) damage: Damage,
    /// The work without what is damaged, each line where it was. `None` if that leaves nothing to grade.
    pub(crate) rest: Option<(Work, Built)>,
}

/// `None` if an error lies outside every function, or the file cannot be divided safely.
pub(crate) fn salvage(
    environment: &Environment,
    recipe: &Recipe,
    failure: &CompileFailure,
    cancel: &Cancel,
) -> Result<Option<Salvage>> {
    let (exercise, work) = (recipe.exercise, recipe.work);
    let mut damage = Damage::default();
    let mut newly_broken = broken_functions(failure, work);
    for _ in 0..MOST_BUILDS {
        let Some(names) = newly_broken.filter(|names| names.iter().all(|name| damage.spares(name)))
        else {
            break;
        };
        damage.broken.extend(names);
        if !block_callers(&mut damage, exercise, work) {
            break;
        }
        if !exercise
            .functions
            .iter()
            .any(|function| damage.spares(function.name()))
        {
            return Ok(Some(Salvage { damage, rest: None }));
        }
        let rest = without(&damage, exercise, work);
        match compile(
            environment,
            &Recipe {
                work: &rest,
                ..*recipe
            },
            cancel,
        )? {
            CompileOutcome::Built(built) => {
                return Ok(Some(Salvage {
                    damage,
                    rest: Some((rest, built)),
                }));
            }
            CompileOutcome::Failed(failure) => newly_broken = broken_functions(&failure, &rest),
        }
    }
    Ok(None)
}

fn top_level(source: &str) -> impl Iterator<Item = Definition<'_>> {
    syntax::functions(source)
        .into_iter()
        .filter(|function| function.is_top_level)
}

fn broken_functions(failure: &CompileFailure, work: &Work) -> Option<Vec<String>> {
    let mut names = Vec::new();
    if let CompileFailure::Errors { signatures, .. } = failure {
        names.extend(
            signatures
                .iter()
                .map(|(function, _)| function.name().to_string()),
        );
    }
    for error in failure.errors() {
        let span = error.primary_span()?;
        let source = work.text_of(&span.site.file);
        if !syntax::has_paired_brackets(source) {
            return None;
        }
        let function =
            top_level(source).find(|function| function.extent().contains(&span.bytes.start))?;
        names.push(function.name.to_string());
    }
    (!names.is_empty()).then_some(names)
}

/// False if something that is no plain function, such as a macro or a method, may call a damaged one.
fn block_callers(damage: &mut Damage, exercise: &Exercise, work: &Work) -> bool {
    let sources: Vec<&str> = work
        .file_names(exercise)
        .iter()
        .map(|name| work.text_of(name))
        .collect();
    let mut causes: Vec<(String, String)> = damage
        .broken
        .iter()
        .map(|name| (name.clone(), name.clone()))
        .collect();
    damage.blocked.clear();
    while let Some((callee, cause)) = causes.pop() {
        for source in &sources {
            let (tokens, functions): (_, Vec<_>) =
                (syntax::tokens(source), top_level(source).collect());
            for (index, token) in tokens.iter().enumerate() {
                if token.text != callee || follows_a_dot(&tokens, index) {
                    continue;
                }
                match functions
                    .iter()
                    .find(|function| function.extent().contains(&token.start))
                {
                    Some(caller)
                        if damage.spares(caller.name) && !is_variable(&tokens, index, caller) =>
                    {
                        damage
                            .blocked
                            .push((caller.name.to_string(), cause.clone()));
                        causes.push((caller.name.to_string(), cause.clone()));
                    }
                    None if !is_plain_import(&tokens, index)
                        && !is_in_tests(source, token.start) =>
                    {
                        return false;
                    }
                    _ => {}
                }
            }
        }
    }
    true
}

fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

/// Whether it names a method or a field, as in `.count()` but not in `0..count()`.
fn follows_a_dot(tokens: &[Token], index: usize) -> bool {
    matches!(&tokens[..index], [.., before, dot] if dot.text == "." && before.text != ".")
}

/// Whether it is not called, and a `let` in `function` has given that name to a variable.
fn is_variable(tokens: &[Token], index: usize, function: &Definition) -> bool {
    let is_declared_at = |at: usize| {
        tokens[at].text == tokens[index].text
            && matches!(text_at(tokens, at - 1), "let" | "mut")
            // Until its `let` ends, the name is still the function's.
            && (at == index || tokens[at..index].iter().any(|token| token.text == ";"))
    };
    let first = tokens.partition_point(|token| token.start <= function.start);
    text_at(tokens, index + 1) != "(" && (first..=index).any(is_declared_at)
}

/// Whether it is in a `use` that keeps its name, under which its callers are found.
fn is_plain_import(tokens: &[Token], index: usize) -> bool {
    let mut statement = tokens[..index]
        .iter()
        .rev()
        .take_while(|token| token.text != ";");
    statement.any(|token| token.text == "use") && text_at(tokens, index + 1) != "as"
}

/// Whether this byte is in a module that only the student's own tests compile.
fn is_in_tests(source: &str, byte: usize) -> bool {
    let tokens = syntax::tokens(source);
    (0..tokens.len()).any(|index| {
        let words: Vec<&str> = tokens[index..]
            .iter()
            .take(6)
            .map(|token| token.text)
            .collect();
        words == ["cfg", "(", "test", ")", "]", "mod"]
            && syntax::closing(&tokens, index + 7)
                .is_some_and(|close| (tokens[index].start..tokens[close].start).contains(&byte))
    })
}

/// Nothing that is graded calls what this puts in the place of a damaged function.
fn without(damage: &Damage, exercise: &Exercise, work: &Work) -> Work {
    let mut rest = work.clone();
    for name in work.file_names(exercise) {
        let source = work.text_of(&name);
        let is_graded = |function: &str| {
            name == exercise.file_name()
                && exercise
                    .functions
                    .iter()
                    .any(|graded| graded.name() == function)
        };
        let mut text = source.to_string();
        let damaged: Vec<Definition> = top_level(source)
            .filter(|function| !damage.spares(function.name))
            .collect();
        for function in damaged.iter().rev() {
            let kept_name = if is_graded(function.name) {
                format!("damaged_{}", function.start)
            } else {
                function.name.to_string()
            };
            let line_breaks = "\n".repeat(source[function.extent()].matches('\n').count());
            text.replace_range(
                function.extent(),
                &format!("pub fn {kept_name}() {{{line_breaks}}}"),
            );
        }
        for function in exercise
            .functions
            .iter()
            .filter(|function| is_graded(function.name()) && !damage.spares(function.name()))
        {
            text += &format!("\npub {} {{ unreachable!() }}", function.signature);
        }
        rest = rest.with_text(&name, text);
    }
    rest
}
