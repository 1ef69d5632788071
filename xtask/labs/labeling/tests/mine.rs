//! `--mine`, on copies of the course.

use testkit::{Checkout, Finished};

fn labeling(checkout: &Checkout, arguments: &str) -> Finished {
    let mut command = checkout.command(env!("CARGO_BIN_EXE_queens-labeling"));
    Finished::of(command.arg("labeling").args(arguments.split(' ')))
}

/// The CSV's lines, each as its fields without the time.
#[track_caller]
fn untimed(checkout: &Checkout, arguments: &str) -> Vec<Vec<String>> {
    let finished = labeling(checkout, &format!("{arguments} --format csv"));
    assert_eq!(finished.status, 0, "{finished:#?}");
    let fields = |line: &str| {
        let mut fields: Vec<_> = line.split(',').map(String::from).collect();
        assert!(fields.remove(2).parse::<f64>().unwrap() > 0.0);
        fields
    };
    finished.stdout.lines().skip(1).map(fields).collect()
}

#[test]
fn the_solutions_agree_with_the_built_in_engine() {
    let checkout = Checkout::solved();
    // A fault in a file that the four do not use is no obstacle.
    checkout.write("exercises/01_rows.rs", "not Rust");
    checkout.write("exercises/helpers.rs", "not Rust");
    let sizes = "--sizes 1..=9,12 --budget 60";
    let mine = untimed(&checkout, &format!("--mine {sizes}"));
    assert_eq!(mine.len(), 40);
    assert_eq!(mine, untimed(&checkout, sizes));
}

#[test]
fn a_search_past_its_budget_keeps_its_nodes() {
    let arguments = "--mine --sizes 200 --strategy leftfirst --budget 0.01";
    let lines = untimed(&Checkout::solved(), arguments);
    assert!(lines[0][2].parse::<u64>().unwrap() > 0);
    assert_eq!(lines[0][3], "past budget");
}

#[test]
fn unfinished_and_wrong_exercises_are_named() {
    let checkout = Checkout::fresh();
    checkout.solve("11_propagate").solve("14_label");
    checkout.fill("12_middle_first", "items.to_vec()");
    let finished = labeling(&checkout, "--mine");
    assert_eq!((finished.status, &*finished.stdout), (2, ""));
    let message = finished.stderr.split_whitespace().collect::<Vec<_>>();
    let message = message.join(" ");
    assert!(
        message.contains("so 12_middle_first and 13_first_fail must pass")
            && message.contains("cargo xtask check 12"),
        "{message}"
    );
}

#[test]
fn a_panic_that_the_tests_missed_is_traced_to_its_line() {
    let checkout = Checkout::solved();
    let helper = "pub fn fuss(n: usize) { assert!(n != 31, \"unlucky\"); }";
    checkout.write("exercises/helpers.rs", helper).edit(
        "exercises/11_propagate.rs",
        "-> Option<Vec<Vec<usize>>> {",
        "-> Option<Vec<Vec<usize>>> { crate::helpers::fuss(domains.len());",
    );
    let finished = labeling(&checkout, "--mine --sizes 31 --strategy midfirst-ff");
    assert_eq!(finished.status, 2);
    for part in ["for 31 queens", "exercises/helpers.rs:1", "unlucky"] {
        assert!(finished.stderr.contains(part), "{}", finished.stderr);
    }
}

#[test]
fn the_nodes_in_the_lesson_are_true() {
    let checkout = Checkout::fresh();
    let lesson = checkout.read("COURSE.md").replace(',', "");
    let lines = untimed(&checkout, "--sizes 8,20,22,23 --budget 60");
    assert_eq!(lines.len(), 16);
    for size in lines.chunks(4) {
        let nodes: Vec<_> = size.iter().map(|fields| &*fields[2]).collect();
        let row = format!("| {} | {} |", size[0][0], nodes.join(" | "));
        assert!(lesson.contains(&row), "{row}");
    }
}
