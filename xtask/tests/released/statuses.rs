//! Every command and flag, with its exit status.

use rstest::rstest;

use crate::{released_course, xtask};

#[rstest]
#[case(0, &[
    "", "help", "--help", "-h", "--version", "help check", "check help", "check -h", "list",
    "list solvers", "lesson", "lesson 6", "hint 6", "reset 6 helpers",
    "check --solutions", "check all --solutions --format=junit", "check 6 --exercises solutions",
    "check --format github --solutions",
])]
#[case(1, &["check", "check 1 6", "check part2 --format json", "check --exercises exercises"])]
#[case(2, &[
    "nothing", "check 99", "check --format yaml", "check --exercises", "check -x",
    "check --exercises exercises --solutions", "hint 1 6", "reset",
])]
fn everyday_commands(#[case] status: i32, #[case] lines: &[&str]) {
    assert_statuses(status, lines);
}

#[rstest]
#[case(0, &[
    "watch --help", "try 1 Q./.Q 0", "try 1 --Q/Q--/--- 1", "try 1 -- -Q 0", "try 6 4",
    "try 20 Q./.Q [0]", "trace 6 3 --html trace.html", "test 6", "submit", "submit other.zip",
    "growth --help",
])]
#[case(2, &[
    "watch 99 --poll", "try", "try 1 Q./.x", "test 1 6", "submit other.txt", "growth",
    "growth 6 --budget -1", "growth 6 --up-to 1",
])]
fn students_tools(#[case] status: i32, #[case] lines: &[&str]) {
    assert_statuses(status, lines);
}

#[test]
fn growth_takes_its_flags() {
    let checkout = released_course();
    checkout.solve("06_count_rooks");
    let finished = xtask(
        &checkout,
        "growth 6 --budget 0.5 --up-to=3 --chart calls --format csv",
    );
    assert_eq!(finished.status, 0, "{finished:#?}");
    let start = "function,whose,n,board_calls,cpu_ms,status\ncount_rooks,yours,1,";
    assert!(finished.stdout.starts_with(start), "{finished:#?}");
}

#[rstest]
#[case(0, &[
    "solve 8", "solve 4 --rooks --count --threads 2", "solve 5 --all --unique",
    "play 4 --dot four.dot", "play 4 --format text --patience 0",
    "labeling --sizes 4..=6,8 --strategy leftfirst --strategy midfirst-ff --budget 0.5",
    "labeling --sizes 4 --chart nodes --format svg",
])]
#[case(1, &["play 4 --moves 0,0"])]
#[case(2, &[
    "solve", "solve -1", "solve 8 9", "solve 8 --count --all", "solve 8 --threads 0", "play 65",
    "play 4 --moves 9,9", "play 4 --patience -1", "labeling --sizes 0", "labeling --budget 0",
    "labeling --mine", "labeling 8",
])]
fn labs(#[case] status: i32, #[case] lines: &[&str]) {
    assert_statuses(status, lines);
}

#[rstest]
#[case(0, &[
    "diff --exercises solutions", "diff 6 --exercises solutions -yw --width 80 --colour never",
    "handout students 6 --lab growth,solve", "handout --gradescope autograder.zip threats",
    "grade solutions --out out --no-sandbox --fresh --assigned 1,6 --points 1=2,6=0.5 --title T",
])]
#[case(1, &["diff", "diff 6 --side-by-side --ignore-style --text-only --color=always"])]
#[case(2, &[
    "diff 99", "diff --width 10", "handout", "handout a.zip --gradescope --lab solve",
    "grade solutions", "grade --out out", "grade nowhere --out out", "verify --update --mutants",
])]
fn instructors_tools(#[case] status: i32, #[case] lines: &[&str]) {
    assert_statuses(status, lines);
}

#[track_caller]
fn assert_statuses(status: i32, lines: &[&str]) {
    let checkout = released_course();
    for line in lines {
        let finished = xtask(&checkout, line);
        assert_eq!(finished.status, status, "{line}: {finished:#?}");
    }
}
