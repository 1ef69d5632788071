//! `env!` in a submission. It has a process to itself, because it sets a variable.

#![cfg(target_os = "linux")]

use course::{Course, Source, Work};
use grader::report::Status;
use grader::{Grader, Sandbox};

#[test]
fn the_compiler_does_not_see_the_instructors_variables() {
    // SAFETY: this is the only test here, so no other thread reads the environment.
    unsafe { std::env::set_var("GRADEBOOK_TOKEN", "secret") };
    let text = r#"pub fn count_rooks(n: usize) -> u64 {
        assert_eq!(env!("GRADEBOOK_TOKEN"), "secret");
        (1..=n as u64).product()
    }"#;
    let work = Work::new(Source::Text(text.to_string()), Source::Missing);
    let status = |grader: &Grader| {
        let exercise = grader.course().exercise("06_count_rooks").unwrap();
        let report = grader.grade(exercise, &work);
        report.unwrap().status
    };

    let grader = Grader::new(Course::load(testkit::workspace()).unwrap()).unwrap();
    assert_eq!(status(&grader), Status::Passed);
    let sandbox = Sandbox::find(grader.course()).unwrap();
    assert_eq!(status(&grader.sandboxed(sandbox)), Status::Error);
}
