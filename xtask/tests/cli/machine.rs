//! A fault of the machine is never the student's.

use std::fs;

use rstest::rstest;
use testkit::{Checkout, Finished, files_under};

use crate::command;

const COUNT: &str = "exercises/06_count_rooks.rs";

fn check(checkout: &Checkout) -> Finished {
    Finished::of(command(checkout, "check 6").env("QUEENS_CACHE", checkout.path("cache")))
}

#[rstest]
#[case::cut_in_half(|bytes: &mut Vec<u8>| bytes.truncate(bytes.len() / 2))]
#[case::zeroed(|bytes: &mut Vec<u8>| bytes.fill(0))]
fn a_damaged_cache_changes_no_verdict(#[case] damage: fn(&mut Vec<u8>)) {
    let checkout = Checkout::fresh();
    assert_eq!(check(checkout.solve("06_count_rooks")).status, 0);
    let damage_the_cache = |is_chosen: &dyn Fn(&str) -> bool| {
        let cache = checkout.path("cache");
        for name in files_under(&cache)
            .into_iter()
            .filter(|name| is_chosen(name))
        {
            let mut bytes = fs::read(cache.join(&name)).unwrap();
            damage(&mut bytes);
            fs::write(cache.join(&name), bytes).unwrap();
        }
    };
    damage_the_cache(&|name| !name.ends_with("inventory") && !name.starts_with("answer-keys"));
    assert_eq!(check(&checkout).status, 0);

    damage_the_cache(&|name| name.starts_with("answer-keys"));
    checkout.write(
        COUNT,
        "pub fn count_rooks(n: usize) -> u64 { (1..=n.min(7) as u64).product() }",
    );
    check(&checkout).assert_says(1, "count_rooks(8) said 5040");
}

#[cfg(unix)]
#[rstest]
#[case::once("!marked", 0)]
#[case::every_time("true", 2)]
fn a_test_that_is_killed_is_run_again_and_never_blamed(#[case] when: &str, #[case] status: i32) {
    let checkout = Checkout::fresh();
    let mark = checkout.path("was killed");
    let code = format!(
        "unsafe extern \"C\" {{ safe fn raise(signal: i32) -> i32; }}
        pub fn count_rooks(n: usize) -> u64 {{
            let marked = n != 3 || std::fs::File::create_new({mark:?}).is_err();
            if {when} {{ raise(9); }}
            (1..=n as u64).product()
        }}"
    );
    let finished = Finished::of(&mut command(checkout.write(COUNT, code), "check 6"));
    assert_eq!(finished.status, status, "{finished:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_linker_is_no_compile_error_and_is_not_remembered() {
    let checkout = Checkout::fresh();
    assert_eq!(check(checkout.solve("06_count_rooks")).status, 0);
    let mut without_tools = command(checkout.edit(COUNT, "return 1", "return (1)"), "check 6");
    let finished = Finished::of(
        without_tools
            .env("PATH", checkout.path("no tools"))
            .env("QUEENS_CACHE", checkout.path("cache")),
    );
    assert_eq!(finished.status, 2, "{finished:?}");
    assert!(finished.stderr.contains("linker"), "{finished:?}");
    assert_eq!(check(&checkout).status, 0);
}

#[test]
fn a_link_error_of_the_students_own_is_theirs() {
    let checkout = Checkout::fresh();
    let code = "unsafe extern \"C\" { safe fn no_such_symbol() -> u64; }
        pub fn count_rooks(_: usize) -> u64 { no_such_symbol() }";
    Finished::of(&mut command(checkout.write(COUNT, code), "check 6"))
        .assert_says(1, "does not compile");
}
