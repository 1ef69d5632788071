//! A remembered verdict is never stale.

use std::fs::{self, File};
use std::path::Path;

use rstest::rstest;
use testkit::{Checkout, Finished};

use crate::{command, report};

#[rstest]
#[case::the_file("exercises/06_count_rooks.rs", "return crate", "return!crate")]
#[case::helpers("exercises/helpers.rs", "{ 1 }", "{ 2 }")]
#[case::the_tests("tests/06_count_rooks.rs", "(3, 6)", "(3, 7)")]
#[case::the_given_library("exercises/given/src/board.rs", "self.size\n    }", "0        \n    }")]
#[case::the_limits("xtask/course/manifest.toml", "megabytes = 128", "megabytes = 0  ")]
fn a_change_of_the_same_size_and_time_is_seen(
    #[case] name: &str,
    #[case] old: &str,
    #[case] new: &str,
) {
    let checkout = Checkout::solved();
    checkout.write("exercises/helpers.rs", "pub fn one() -> u64 { 1 }");
    checkout.edit(
        "exercises/06_count_rooks.rs",
        "return 1",
        "return crate::helpers::one()",
    );
    assert_eq!(report(&checkout, "6")["status"], "passed");

    let before = fs::metadata(checkout.path(name)).unwrap();
    let file = File::options()
        .write(true)
        .open(checkout.edit(name, old, new).path(name))
        .unwrap();
    file.set_modified(before.modified().unwrap()).unwrap();
    assert_eq!(file.metadata().unwrap().len(), before.len());
    assert_eq!(Finished::of(&mut command(&checkout, "check 6")).status, 1);
}

/// Otherwise these tests would pass on stored verdicts, and grade nothing.
#[test]
fn a_new_copy_of_the_course_has_no_verdict_yet() {
    let verdicts = |checkout: &Checkout| {
        let check = command(checkout, "check 6");
        let cache = check.get_envs().find(|(name, _)| *name == "QUEENS_CACHE");
        let folder = Path::new(cache.unwrap().1.unwrap()).join("verdicts");
        fs::read_dir(folder).map_or(0, Iterator::count)
    };
    let first = Checkout::solved();
    assert_eq!(report(&first, "6")["status"], "passed");
    assert_eq!(verdicts(&first), 1);
    assert_eq!(verdicts(&Checkout::solved()), 0);
}

#[test]
fn a_verdict_that_hangs_on_the_outside_world_is_not_kept() {
    let checkout = Checkout::fresh();
    let switch = checkout.path("switch");
    let body =
        format!("std::fs::exists({switch:?}).unwrap() as u64 * (1..=n as u64).product::<u64>()");
    assert_eq!(
        report(checkout.fill("06_count_rooks", &body), "6")["status"],
        "failed"
    );
    assert_eq!(
        report(checkout.write("switch", ""), "6")["status"],
        "passed"
    );
}

#[test]
fn an_exercise_with_a_crate_starts_cargo_only_once() {
    let checkout = Checkout::solved();
    let check = |cargo: &str| {
        checkout.edit(
            "exercises/15_rules.rs",
            "//!",
            &format!("//! In {:?}.", checkout.root()),
        );
        let mut check = crate::command(&checkout, "check 15");
        testkit::Finished::of(check.env("CARGO", cargo)).assert_says(0, "15_rules passed");
    };
    check(env!("CARGO"));
    check("no-cargo");
}
