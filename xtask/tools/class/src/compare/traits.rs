//! What an answer's approach is made of: how it repeats, what it keeps, and what it calls.
//!
//! Nothing here knows an algorithm or an exercise. Answers with like traits are one approach.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use course::{Exercise, Work};
use files::Cache;
use grader::Grader;
use grader::recording::{DebugValue, Recording, Shape};

use super::code::{Code, Symbol};

/// Each trait in words, with its weight. They are compared as a vector.
pub type Traits = BTreeMap<String, f64>;

/// What a run shows outweighs any one word of the code, which has the weight 1.
const RUN_WEIGHT: f64 = 3.0;
/// Large enough for a search to go back, and small enough to be recorded whole.
const RECORDED_SIZE: usize = 4;
/// A kind of value that changes this many times less often than another is a mere by-product.
const RARELY: usize = 4;
/// Raise the number when what is read from a run changes.
const CACHE_KIND: &str = "traits-1";

/// The loops and the library functions that the code uses.
pub fn of_code(exercise: &Exercise, code: &[Code]) -> Traits {
    let mut traits = Traits::new();
    for code in code {
        for pair in code.words.windows(2) {
            let (text, next) = (code.text(&pair[0]), code.text(&pair[1]));
            let is_a_call = next == "(" && text.len() > 2 && text.starts_with(char::is_lowercase);
            if ["<<", "<<=", "|=", "^", "^=", "&="].contains(&text) {
                traits.insert("bit operations".to_string(), RUN_WEIGHT);
            } else if matches!(pair[0].symbol, Symbol::Fixed(_))
                && !["let", "mut", "return", "match"].contains(&text)
                && !exercise.has_function(text)
                && (is_a_call || ["for", "while", "loop"].contains(&text))
            {
                traits.insert(format!("`{text}`"), 1.0);
            }
        }
    }
    traits
}

/// What one small call of each function shows.
pub fn of_run(grader: &Grader, exercise: &Exercise, work: &Work) -> Result<Traits> {
    let (cache, key) = (
        Cache::open()?,
        grader.cache_key(exercise, work, &work.exercise)?,
    );
    if let Some(bytes) = cache.read(CACHE_KIND, key) {
        return Ok(serde_json::from_slice(&bytes)?);
    }
    let tests = grader.answer_key(exercise)?;
    let traits = grader.with_recorder(exercise, work, |recorder| {
        let mut traits = Traits::new();
        for function in exercise.functions_to_write() {
            let own = grader::tests_of(function, &tests);
            let calls = own.filter_map(|test| marking::call_at(test, 0));
            let call =
                calls.min_by_key(|(arguments, _)| marking::size(arguments).abs_diff(RECORDED_SIZE));
            if let Some((arguments, _)) = call
                && let Some((run, _)) = recorder.record(function, &arguments)?
            {
                for name in of_recording(&run) {
                    traits.insert(name.to_string(), RUN_WEIGHT);
                }
            }
        }
        Ok(traits)
    })?;
    let traits = traits.unwrap_or_default();
    cache.write(CACHE_KIND, key, &serde_json::to_vec(&traits)?);
    Ok(traits)
}

fn of_recording(run: &Recording) -> Vec<&'static str> {
    let recurses = (0..run.calls.len()).any(|call| run.recursive_parent(call).is_some());
    let mut traits = vec![if run.has_threads {
        "threads"
    } else if recurses {
        "recursion"
    } else if run.turns.is_empty() {
        "no loop"
    } else {
        "no recursion"
    }];

    // The values that each variable takes, by their text.
    let mut variables: BTreeMap<_, BTreeMap<&str, &DebugValue>> = BTreeMap::new();
    for step in &run.steps {
        for variable in &step.variables {
            let name = (&step.probe.function.name, &variable.name);
            let values = variables.entry(name).or_default();
            values.insert(&variable.value.text, &variable.value);
        }
    }
    let changing = variables.values().filter(|values| values.len() > 1);
    let kinds = changing.filter_map(|values| {
        let kind = kind_of(&values.values().copied().collect::<Vec<_>>())?;
        Some((kind, values.len()))
    });
    let kinds: Vec<_> = kinds.collect();
    let most = kinds.iter().map(|(_, count)| *count).max().unwrap_or(0);
    let main = kinds.iter().filter(|(_, count)| count * RARELY >= most);
    traits.extend(main.map(|(kind, _)| kind));
    traits
}

/// What a variable with these values holds, unless that is a single number or the like.
fn kind_of(values: &[&DebugValue]) -> Option<&'static str> {
    let mut lists = Vec::new();
    for value in values {
        match &value.shape {
            Shape::Board(_) => return Some("a Board"),
            Shape::Set(_) => return Some("sets or flags"),
            Shape::List(items) => lists.push(items),
            _ => {}
        }
    }
    let contents = lists.iter().map(|items| {
        let mut texts: Vec<_> = items.iter().map(|item| &item.text).collect();
        texts.sort();
        texts
    });
    let is_only_reordered = contents.collect::<BTreeSet<_>>().len() == 1;
    let has_one_length = lists.iter().all(|items| items.len() == lists[0].len());
    let item = lists.iter().find_map(|items| items.first())?;
    Some(match &item.shape {
        _ if ["true", "false"].contains(&&*item.text) => "sets or flags",
        _ if is_only_reordered => "a list that is reordered",
        Shape::List(_) if has_one_length => "a grid",
        Shape::List(_) | Shape::Board(_) => "a list of lists or boards",
        _ => "a list",
    })
}

/// The cosine of the angle between two vectors: 1 for the same traits, and 0 for none in common.
pub fn similarity(a: &Traits, b: &Traits) -> f64 {
    let dot = |a: &Traits, b: &Traits| -> f64 {
        let products = a
            .iter()
            .filter_map(|(name, weight)| Some(weight * b.get(name)?));
        products.sum()
    };
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(f64::MIN_POSITIVE)
}
