//! Tries a student's own tests on right threat functions, and on wrong ones.

use anyhow::Result;
use course::{Exercise, Work, syntax};
use grader::message::Message;
use grader::{Build, Cancel, Grader, Profile, Recipe};
use oracle::{Line, Variation};
use term::text::{counted, listed};

/// What the tests in `work` are worth. `None` if they cannot be judged, as when the
/// exercise is not about threats or a test never ends.
pub fn judge(grader: &Grader, exercise: &Exercise, work: &Work) -> Result<Option<Message>> {
    let Some(line) = exercise.functions.iter().find_map(|it| it.kind.line()) else {
        return Ok(None);
    };
    let text = with_variations(exercise, line, work.exercise.text());
    let edited = work.with_text(&exercise.file_name(), text);
    let cancel = Cancel::default();
    let recipe = Recipe::new(exercise, &edited, Profile::UnitTests);
    let Build::Built(program) = grader.build(recipe, &cancel)? else {
        return Ok(None);
    };
    let time = grader.course().limits.time();
    let right = program.run_unit_tests(None, time, &cancel)?;
    if !right.is_complete() {
        return Ok(None);
    }
    let sound = right.passed();
    let mut missed = Vec::new();
    for (index, variation) in Variation::all(line).into_iter().enumerate() {
        let wrong = program.run_unit_tests(Some(index), time, &cancel)?;
        let passed = wrong.passed();
        if sound.iter().all(|test| passed.contains(test)) {
            missed.push(variation);
        }
    }
    Ok(Some(message(line, &right.failed(), &missed)))
}

/// The student's file, with its own threat functions renamed and others in their place.
fn with_variations(exercise: &Exercise, line: Line, source: &str) -> String {
    let direction = Line::ALL.iter().take_while(|&&it| it != line).count();
    let (definitions, tokens) = (syntax::functions(source), syntax::tokens(source));
    let mut insertions = Vec::new();
    let mut added = String::new();
    for function in exercise.functions.iter().filter(|it| it.is_threat()) {
        let names = function.signature.parameter_names();
        let square = match (&names[1..], line) {
            ([row, column], _) => format!("Some(({row}, {column}))"),
            ([row], Line::Row) => format!("Some(({row}, 0))"),
            ([column], _) => format!("Some((0, {column}))"),
            _ => "None".to_string(),
        };
        let own = definitions.iter().filter(|it| it.is_top_level);
        for definition in own.filter(|it| it.name == function.name()) {
            let mut rest = tokens.iter().filter(|it| it.start >= definition.start);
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
    let caught = all - missed.len();
    let mut message = Message::new(format!(
        "Tried on wrong versions of the exercise, your tests catch {caught} of {}.",
        counted(all, "mistake")
    ));
    if !unsound.is_empty() {
        let names = listed(unsound.iter().map(|name| format!("`{name}`")));
        let (fails, expects) = match unsound {
            [_] => (
                "fails",
                "it expects a wrong answer, or has a slip of its own",
            ),
            _ => (
                "fail",
                "each expects a wrong answer, or has a slip of its own",
            ),
        };
        return message
            .note(format!(
                "{names} {fails} even with right threat functions, so {expects}"
            ))
            .help("draw that test's board. What does the comment above the function say of it?");
    }
    message =
        message.note("with right threat functions in the place of your own, all your tests pass");
    match missed.first() {
        Some(&variation) => message.help(nudge(variation, line)),
        None => message,
    }
}

fn nudge(variation: Variation, line: Line) -> String {
    let name = line.name();
    let (mistake, question) = match variation {
        Variation::CountsOnePiece => (
            "calls a single piece a threat".to_string(),
            "What is the most that a safe line can hold?",
        ),
        Variation::TakesTheCrossingLine => (
            format!("looks across the {name} instead of along it"),
            "On which board would the two directions disagree?",
        ),
        Variation::SkipsTheLastSquare => (
            format!("never looks at the {name}'s last square"),
            "Does any of your boards need that square?",
        ),
        Variation::WantsExactlyTwo => (
            "wants exactly two pieces".to_string(),
            "What other numbers make a threat?",
        ),
        Variation::SeesOnlyNeighbours => (
            "sees only pieces that touch".to_string(),
            "How far apart do your pieces stand?",
        ),
        Variation::StartsAtTheSquare => (
            "looks only from the given square downwards".to_string(),
            "Where on the line are the squares that you ask about?",
        ),
        Variation::AsksOnlyTheFirstLine => (
            format!("answers for the whole board from {name} 0 alone"),
            "Do you test the second function, and where is the threat on its board?",
        ),
        Variation::AsksOnlyFromTheTopRow => (
            format!("searches the whole board, but only each {name} that touches the top row"),
            "Do you test the second function, and where is the threat on its board?",
        ),
    };
    format!("one that got away {mistake}. {question}")
}
