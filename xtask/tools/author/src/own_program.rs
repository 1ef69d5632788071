//! The `main.rs` that a student starts from.

use course::{Course, Exercise, MAIN, Source, syntax};

/// The course's own, unless there is none or it calls an exercise that is `withheld`.
pub fn stub(course: &Course, withheld: &[Exercise]) -> String {
    match course.stubs_dir().source(MAIN) {
        Source::Text(own)
            if !withheld
                .iter()
                .any(|exercise| syntax::mentions(&own, exercise.name())) =>
        {
            own
        }
        _ => include_str!("../templates/main.rs").to_string(),
    }
}
