//! A handout, built and used as a student would.

use std::path::Path;
use std::process::Command;

use testkit::{Checkout, Finished};

use crate::{OUT, handout, out};

fn cargo(checkout: &Checkout, target: &Path, words: &str) -> Command {
    let mut cargo = checkout.command(env!("CARGO"));
    cargo.current_dir(checkout.path(OUT)).args(words.split(' '));
    cargo
        .env_remove("QUEENS_WORKSPACE")
        .env("CARGO_TARGET_DIR", target);
    cargo
}

#[test]
fn a_later_part_alone_builds_and_gives_the_kits_own_verdicts() {
    let checkout = Checkout::fresh();
    handout(&checkout, &["solvers"]);
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("handout");
    let run = |words| Finished::of(&mut cargo(&checkout, &target, words));

    checkout.solve("07_find_queens").solve("08_count_queens");
    checkout.edit(
        "exercises/08_count_queens.rs",
        "board.remove(row, column);",
        "",
    );
    for name in [
        "exercises/07_find_queens.rs",
        "exercises/08_count_queens.rs",
    ] {
        checkout.write(&out(name), checkout.read(name));
    }
    let verdicts = run("--locked xtask check --format json").json();
    let states = verdicts["exercises"].as_array().unwrap().iter();
    let states: Vec<_> = states.map(|exercise| &exercise["status"]).collect();
    assert_eq!(states, ["todo", "todo", "passed", "failed"]);

    let course = course::Course::load(checkout.root()).unwrap();
    let solvers = course.select(&["solvers".into()]).unwrap();
    let grader = grader::Grader::new(course.clone()).unwrap();
    let grader = grader.without_cache().unwrap();
    let own = grader
        .grade_folder(&course.exercises_dir(), &solvers)
        .unwrap();
    assert_eq!(
        verdicts,
        serde_json::from_str::<serde_json::Value>(&grader::view::json::document(&own)).unwrap()
    );

    assert_eq!(run("xtask hint 8").status, 0);
    assert!(
        run("xtask reset 8")
            .stdout
            .contains("is a fresh stub again")
    );
    for (command, reason) in [
        ("xtask check --solutions", "has no solutions"),
        ("xtask diff", "is for instructors"),
        ("xtask solve 8", "is a lab that this handout leaves out"),
        ("xtask check threats", "no exercise of the part `threats`"),
    ] {
        run(command).assert_refused(reason);
    }
    let help = run("xtask check --help").stdout;
    assert!(
        !["check 3", "threats", "--solutions", "--student"]
            .iter()
            .any(|word| help.contains(word)),
        "{help}"
    );
    let help = run("xtask --help").stdout;
    assert!(
        help.contains("submit") && !help.contains("instructors"),
        "{help}"
    );
}

#[test]
fn plain_cargo_commands_are_about_the_students_work() {
    let checkout = Checkout::solved();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("own program");
    let run = |words| Finished::of(&mut cargo(&checkout, &target, words));
    handout(&checkout, &["threats"]);
    run("run").assert_says(0, "Your exercises compile");

    handout(&checkout, &["threats", "solvers"]);
    for file in testkit::files_under(&checkout.path(&out("tests"))) {
        let name = format!("exercises/{file}");
        checkout.write(&out(&name), checkout.read(&name));
    }
    run("run").assert_says(0, "Ways to place 8 queens: 92");
    run("test").assert_says(0, "does NOT grade you");

    let columns = out("exercises/02_columns.rs");
    checkout.edit(&columns, ">= 2", ">= 9");
    assert!(!run("run").stdout.contains("queens: 92"));
    let wrong = checkout.read(&columns);
    checkout.write(&columns, format!("{wrong}#[test] fn mine() {{ panic!() }}"));
    run("test").assert_says(101, "columns::mine ... FAILED");
    checkout.write(&columns, wrong + "fn broken() -> bool {}");
    assert!(run("check").stderr.contains("02_columns.rs"));
}

#[test]
#[ignore = "builds every crate of a handout from cold"]
fn an_offline_handout_needs_no_network_and_no_downloaded_crate() {
    let checkout = Checkout::fresh();
    handout(&checkout, &["all", "--offline"]);
    let run = |words| {
        let mut cargo = cargo(&checkout, &checkout.path("target"), words);
        cargo.env_remove("QUEENS_CACHE");
        cargo.env("CARGO_HOME", checkout.path("empty home"));
        Finished::of(cargo.env("CARGO_NET_OFFLINE", "true"))
    };
    // This is what an editor runs, on every crate, `exercises` among them.
    let checked = run("check --workspace --all-targets --offline --locked");
    assert_eq!(checked.status, 0, "{checked:#?}");
    assert!(!checked.stderr.contains("warning"), "{}", checked.stderr);

    let verdicts = run("xtask check all --format json").json();
    let mut exercises = verdicts["exercises"].as_array().unwrap().iter();
    assert!(
        exercises.all(|exercise| exercise["status"] == "todo"),
        "{verdicts:#}"
    );
    for command in ["xtask submit", "xtask watch --help"] {
        let finished = run(command);
        assert_eq!(finished.status, 0, "{finished:#?}");
    }
    assert!(run("test").stdout.contains("does NOT grade you"));
}
