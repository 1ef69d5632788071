//! Tries a student's own tests on right threat functions, and on wrong ones.

use anyhow::Result;
use course::{Exercise, Work, syntax};
use grader::message::Message;
use grader::{Build, Grader, Profile, Recipe};
use oracle::{Line, Variation};
use term::text::counted;

/// What the tests in `work` are worth. `None` if they cannot be judged, as when the
/// exercise is not about threats or a test never ends.
pub fn judge(grader: &Grader, exercise: &Exercise, work: &Work) -> Result<Option<Message>> {
    let Some(line) = exercise
        .functions
        .iter()
        .find_map(|function| function.kind.line())
    else {
        return Ok(None);
    };
    let text = with_variations(exercise, line, work.exercise.text());
    let edited = work.with_text(&exercise.file_name(), text);
    let recipe = Recipe::new(exercise, &edited, Profile::UnitTests);
    let Build::Built(program) = grader.build(recipe)? else {
        return Ok(None);
    };
    let time = grader.course().limits.time();
    let right = program.run_unit_tests(None, time)?;
    if !right.is_complete() {
        return Ok(None);
    }
    let sound = right.passed();
    let mut missed = Vec::new();
    for (index, variation) in Variation::all(line).into_iter().enumerate() {
        let wrong = program.run_unit_tests(Some(index), time)?;
        let passed = wrong.passed();
        if sound.iter().all(|test| passed.contains(test)) {
            missed.push(variation);
        }
    }
    Ok(Some(message(line, &right.failed(), &missed)))
}

/// The student's file, with its own threat functions renamed and others in their place.
fn with_variations(exercise: &Exercise, line: Line, source: &str) -> String {
    let direction = Line::ALL.iter().take_while(|&&other| other != line).count();
    let (definitions, tokens) = (syntax::functions(source), syntax::tokens(source));
    let mut insertions = Vec::new();
    let mut added = String::new();
    for function in exercise
        .functions
        .iter()
        .filter(|function| function.is_threat())
    {
        let names = function.signature.parameter_names();
        let square = match (&names[1..], line) {
            ([row, column], _) => format!("Some(({row}, {column}))"),
            ([row], Line::Row) => format!("Some(({row}, 0))"),
            ([column], _) => format!("Some((0, {column}))"),
            _ => "None".to_string(),
        };
        let own = definitions
            .iter()
            .filter(|definition| definition.is_top_level);
        for definition in own.filter(|definition| definition.name == function.name()) {
            let mut rest = tokens
                .iter()
                .filter(|token| token.start >= definition.start);
            let name = rest.find(|token| token.text == definition.name);
            insertions.extend(name.map(|token| (token.end(), "_of_the_student".to_string())));
        }
        added += &format!(
            "\n#[track_caller] pub {} {{ harness::variations::answer({direction}, {}, {square}) }}",
            function.signature, names[0]
        );
    }
    syntax::with_insertions(source, insertions) + &added
}

fn message(line: Line, unsound: &[&str], missed: &[Variation]) -> Message {
    let all = Variation::all(line).len();
    let message = Message::new(format!(
        "Your tests were also run on {all} wrong functions. They catch {} of {}.",
        all - missed.len(),
        counted(all, "mistake")
    ));
    if let Some(name) = unsound.first() {
        return message
            .note(format!(
                "`{name}` fails even with a right function, so the mistake is in that test."
            ))
            .help("Draw that test's board. What should the function return for it?");
    }
    let message = message.note("With a right function, all your tests pass.");
    match missed.first() {
        Some(&variation) => message.help(nudge(variation, line)),
        None => message,
    }
}

fn nudge(variation: Variation, line: Line) -> String {
    let name = line.name();
    let mistake = match variation {
        Variation::CountsOnePiece => "treats one piece as a threat".to_string(),
        Variation::TakesTheCrossingLine => format!("looks across the {name}, not along it"),
        Variation::SkipsTheLastSquare => format!("never looks at the last square of the {name}"),
        Variation::WantsExactlyTwo => "treats three pieces as no threat".to_string(),
        Variation::SeesOnlyNeighbours => "sees only pieces that are side by side".to_string(),
        Variation::StartsAtTheSquare => "looks only from the given square downwards".to_string(),
        Variation::AsksOnlyTheFirstLine => {
            format!("should check the whole board, but checks only {name} 0")
        }
        Variation::AsksOnlyFromTheTopRow => {
            format!("should check the whole board, but checks a {name} only if it touches row 0")
        }
    };
    format!("Your tests do not catch a function that {mistake}. Which board would catch it?")
}
